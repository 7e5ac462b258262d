"""`povwatch evaluate`: the papers' model comparisons, on a workspace's published data."""
