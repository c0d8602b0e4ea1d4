"""What the writer and the reader of a post for a forum or a chat must agree on."""

from typing import Literal

Markup = Literal["plain", "markdown", "bbcode"]
MARKUPS: dict[Markup, str] = {"plain": "Plain text", "markdown": "Markdown", "bbcode": "BBCode"}

DETAIL = "»"
"""Starts a line that the app works out, such as stats. An import passes over it."""
TAG_BREAKER = "\u200b"
"""Follows each [ of a player's text in BBCode, which has no escape that all forums know."""
