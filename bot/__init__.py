"""Warroom. These modules are internal: the public surface is the Discord commands and the command line."""
