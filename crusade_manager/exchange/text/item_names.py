"""A player's names for items as people read them: “Storm crossbow” (Bolter)."""

import re
from collections.abc import Mapping

from crusade_manager.exchange.toml_text import toml_value

PAIR = r"“(?P<own>[^“”]+)” \((?P<real>[\w'. -]+)\)"
"""The player's name and then the real one."""


def pair_text(real: str, own: str) -> str:
    """One name beside the real one, or "" if the two could not be read back."""
    text = f"“{own}” ({real})"
    return text if text.isprintable() and read_pairs(text) == {real: own} else ""


def pairs_text(names: Mapping[str, str]) -> str:
    """The player's names, given by the real ones. They are a TOML table if pairs will not do."""
    pairs = [pair_text(real, own) for real, own in names.items()]
    return ", ".join(pairs) if all(pairs) else toml_value(dict(names))


def read_pairs(text: str) -> dict[str, str]:
    """The player's names by the real ones, or none unless the text is nothing but pairs."""
    if re.sub(PAIR, "", text).strip(", "):
        return {}
    return {found["real"]: found["own"] for found in re.finditer(PAIR, text)}
