"""The order reader: text, then words, segments, phrases and clauses, and at last a game's orders."""
