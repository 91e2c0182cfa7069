"""The `warroom` command and the terminal table."""
