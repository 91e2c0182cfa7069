"""Computer players in real games: their seats, their timing and their moves."""
