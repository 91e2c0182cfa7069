"""Posts, and their way from a transaction to their readers."""
