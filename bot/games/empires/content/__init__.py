"""Star maps as people make them: in TOML, or painted and then corrected on a sheet."""
