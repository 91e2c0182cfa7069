"""The commands with which any game is played."""
