"""Hex Duel: two sides take turns to rotate, move and shoot on a long board of hexes."""
