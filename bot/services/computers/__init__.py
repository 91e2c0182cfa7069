"""Computer players in real games: their seats, their moves and their advice."""
