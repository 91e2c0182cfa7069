"""The islands: what one is, how one is generated, and how a hand-made one is read."""
