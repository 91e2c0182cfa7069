"""What every game shares: the contract, dice, events, options and the order reader."""
