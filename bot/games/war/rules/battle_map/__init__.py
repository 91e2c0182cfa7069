"""Section 5: a battle on a Battle Map."""
