"""What the Resolver screen does, without its widgets."""
