"""Generators of the reference pages under `docs/`. Run them all with `make docs`."""
