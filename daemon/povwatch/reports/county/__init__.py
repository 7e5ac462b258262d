"""County pages. Each module has `context(run)`, and a template of its own name."""
