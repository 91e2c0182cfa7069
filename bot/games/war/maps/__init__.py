"""The War Map of numbered areas, and the hex Battle Maps."""
