"""How far each household lies from the reference group, for the worse, over its last waves."""
