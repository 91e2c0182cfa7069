"""One module a schema revision. A released one is never edited."""
