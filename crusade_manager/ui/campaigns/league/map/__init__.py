"""The Map tab, and choosing on the map what a game is fought for."""
