"""Gives each household its state in each wave."""
