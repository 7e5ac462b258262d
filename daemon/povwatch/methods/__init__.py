"""Pure numerics: arrays in, arrays out. Nothing here knows of DuckDB, files or settings."""
