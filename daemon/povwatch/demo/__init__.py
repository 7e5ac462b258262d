"""A seeded synthetic county, written as the registry's own exports."""
