"""The rules of MineWars, by the numbers of its rulebook."""
