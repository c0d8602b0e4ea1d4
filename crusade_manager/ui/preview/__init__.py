"""The preview from which every screen prints."""
