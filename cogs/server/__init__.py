"""What belongs to a server or a user, and not to one game."""
