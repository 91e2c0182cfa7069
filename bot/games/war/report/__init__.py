"""What players are told of a war: its statblocks, and what goes under a draft."""
