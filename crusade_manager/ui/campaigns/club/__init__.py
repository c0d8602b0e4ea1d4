"""A league in a club: the copies for players, a player's side, and the organiser's inbox."""
