"""A web page that is too long to read through: its parts, and what is folded away in them."""

from msgspec import Struct

from crusade_manager.core.sheets import Block


class Foldout(Struct, frozen=True, kw_only=True):
    """Blocks that are hidden until their title is tapped."""

    title: str
    subtitle: str = ""
    corner: str = ""
    blocks: tuple[Block, ...]
    is_open: bool = False
    anchor: str = ""
    """The id by which the page's script finds it."""


class Part(Struct, frozen=True):
    """A part of the page, with a link in the bar at the top. Its name is one short word."""

    name: str
    items: tuple[Block | Foldout, ...]


class LongPage(Struct, frozen=True, kw_only=True):
    """A title, and the parts below it."""

    title: str
    subtitle: str
    parts: tuple[Part, ...]
    footer: str = ""
