"""Forecasts in the window: of a battle, and of a list in the builder."""
