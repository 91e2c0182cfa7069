"""Messages between seats: sending them, the inbox, and their queue of the outbox."""
