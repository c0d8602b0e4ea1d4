"""Battles in the library: storing, playing, reporting and forecasting them."""
