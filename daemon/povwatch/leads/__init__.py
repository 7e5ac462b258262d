"""Turns what the stages found into one short list per township."""
