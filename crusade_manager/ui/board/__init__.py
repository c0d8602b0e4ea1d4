"""The drawn board: a battle's view of it, and its editor."""
