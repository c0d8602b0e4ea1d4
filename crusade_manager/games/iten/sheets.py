"""A retinue on paper."""

from crusade_manager.core.game import Layout

LAYOUTS: dict[str, Layout] = {}
