"""The rules of Hex Duel, by the numbers of its rulebook."""
