"""Maps that were painted as flat-coloured areas. Only `gallery` may be imported at start-up."""
