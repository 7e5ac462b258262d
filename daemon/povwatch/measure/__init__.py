"""Deprivation and poverty in each wave: the Alkire-Foster measures and income poverty."""
