"""Notes as a text or a cell holds them: just as they were typed, wherever that reads back."""

from crusade_manager.exchange.naming import quoted_if_odd, unquoted
from crusade_manager.exchange.toml_text import toml_value

_PLAIN = "\n\t\u200d"
"""The unprintables that need no escape. The last joins the parts of an emoji."""
_FENCE = '"""'


def read_note(text: str) -> str:
    """The note in a line or a cell. Quotes round it are its own, unless it has need of them."""
    text = text.strip()
    fenced = text.removeprefix(_FENCE).removesuffix(_FENCE)
    needs_fence = fenced != fenced.strip() and unquoted(f'"{fenced}"') != fenced
    if needs_fence and text == _FENCE + fenced + _FENCE:
        return fenced
    inner = unquoted(text)
    needs_quotes = quoted_if_odd(inner) != inner or inner.startswith(_FENCE)
    return inner if needs_quotes else text


def note_text(note: str) -> str:
    """The plainest text from which `read_note` gives this note."""
    if all(character.isprintable() or character in _PLAIN for character in note):
        for text in (note, f'"{note}"', _FENCE + note + _FENCE):
            if read_note(text) == note:
                return text
    return toml_value(note)


def note_lines(note: str) -> list[str]:
    """A line labelled "Notes:" for each line of a note."""
    if note.startswith("\n"):
        # A blank line is read only after one that says something.
        return [f"Notes: {toml_value(note)}"]
    return [f"Notes: {note_text(line)}".rstrip() for line in note.split("\n")] if note else []
