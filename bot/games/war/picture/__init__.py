"""The War Map and the Battle Maps, drawn."""
