"""One package a game, and the registry that lists them."""
