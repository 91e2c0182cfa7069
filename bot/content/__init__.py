"""Maps, rosters and lists: what kinds there are, and the tools for reading them from the files that people make."""
