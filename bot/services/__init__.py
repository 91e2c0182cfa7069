"""Use cases. Each is one transaction, and none knows Discord or names a game."""
