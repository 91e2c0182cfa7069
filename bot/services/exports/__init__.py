"""Exports: writing them, verifying them, and continuing a game from one."""
