"""Space Empires. The numbers in these modules are the rule numbers of its rulebook."""
