"""Erasing a person: their Discord id, and every name under which they took part in a game."""
