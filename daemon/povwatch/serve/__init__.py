"""The daemon: a small scheduler that does its work in child processes."""
