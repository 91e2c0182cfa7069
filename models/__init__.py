"""The tables and the database connection."""
