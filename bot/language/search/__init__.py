"""From sentences to the cheapest reading of them that the rules allow."""
