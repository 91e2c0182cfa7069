"""The Discord commands: one cog a game, and the ones every game shares."""
