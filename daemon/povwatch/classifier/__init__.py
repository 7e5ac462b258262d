"""Learns the three states from the features."""
