"""A running game: its orders, its phases and its seats."""
