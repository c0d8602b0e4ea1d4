"""The companion: a game on a real table, kept as marks on the figures' cards."""
