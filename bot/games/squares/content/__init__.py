"""Boards and rosters: what they are, and how they are read."""
