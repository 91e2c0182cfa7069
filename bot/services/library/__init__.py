"""Everything between an upload and a running game. `names`, `supplies` and `files` need no database."""
