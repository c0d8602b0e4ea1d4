"""The Rules screen: every entry and ruling, and the player's own packs."""
