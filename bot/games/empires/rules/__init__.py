"""The rules of Space Empires, by the sections of its rulebook."""
