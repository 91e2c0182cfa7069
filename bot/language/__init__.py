"""Words in, orders out: the one reader of every game's orders and edits. docs/contributing/reader.md explains it."""
