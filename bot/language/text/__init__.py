"""From what was typed to sentences of nouns and verbs."""
