"""Turns the rows in force into households, and evaluates the settings' SQL on them."""
