"""What a GM can do, and the vote that a GM who plays needs for it."""
