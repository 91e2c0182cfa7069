"""Messages between seats: sending them, the inbox, and their lane of the outbox."""
