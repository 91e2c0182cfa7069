"""The readers of War Maps, unit tables and army lists. What is shipped goes through them too."""
