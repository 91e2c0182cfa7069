"""A server's results and ratings."""
