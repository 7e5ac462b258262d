"""One module per verb, each with a `command`. Heavy imports wait inside it, for `--help`."""
