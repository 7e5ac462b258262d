"""What `povwatch init` asks and writes."""
