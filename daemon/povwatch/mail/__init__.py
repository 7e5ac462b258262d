"""The outbox: what is mailed to whom, and its delivery."""
