"""The Battles screen."""
