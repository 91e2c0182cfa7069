"""War Maps, Battle Maps, unit tables and army lists: what they are, and how they are read."""
