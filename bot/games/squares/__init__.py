"""Turn Based and Turn Spaced, which share a board, a turn and the ways to win."""
