"""A league's page: its tabs, and the post-game page that covers them."""
