"""Work that is done in other processes. Nothing here may import the database or Discord."""
