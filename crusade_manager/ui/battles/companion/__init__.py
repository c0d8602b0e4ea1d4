"""The companion's page: the cards of a game on a real table, and the attack that is picked."""
