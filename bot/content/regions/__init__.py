"""Region maps as people make them: a painting, a table or a TOML document, and the sheet that corrects any of them."""
