"""MineWars, by IyesGames: minesweeper for territory, in live rounds under fog."""
