"""Cuts histories into processes, and sorts them into types."""
