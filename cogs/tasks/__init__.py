"""What the bot does unasked: keeping time, and posting."""
