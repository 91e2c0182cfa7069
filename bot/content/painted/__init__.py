"""Maps that were painted as flat-coloured areas. Only `painting` and `gallery` may be imported at start-up."""
