"""The Pillow toolkit."""
