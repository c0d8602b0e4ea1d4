"""Campaigns in the library. `store` and `transfer` know no kind of campaign."""
