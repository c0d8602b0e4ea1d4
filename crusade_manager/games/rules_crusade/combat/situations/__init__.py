"""What the resolver and the command line can ask of Rules Crusade."""
