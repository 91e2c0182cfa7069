"""What the bot's host needs: backups, erasure, shards and health."""
