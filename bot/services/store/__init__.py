"""A stored game: reading it as a snapshot, and changing it in a transaction."""
