"""One description of a record's values, from which come its form, its flags and its checks.

A record is a flat msgspec struct whose attributes are annotated with `About`::

    grit: Annotated[int, About("Grit", low=2, high=6)] = 4

An attribute may be a bool, an int, a str, a Literal of strings or a tuple of strings, and an int
may be optional.
"""

import types
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.names import spelled_alike, unknown

Value = bool | int | str | tuple[str, ...] | None
Shape = Literal["flag", "number", "text", "choice", "choices", "texts"]
MAX_TEXT = 10_000
_R = TypeVar("_R", bound=Struct)


class About(Struct, frozen=True):
    """What a person needs to know to fill in one value."""

    label: str
    help: str = ""
    low: int = -99
    high: int = 99
    refers: tuple[str, ...] = ()
    """The value is the id of a catalogue entry of one of these kinds."""
    repeats: bool = False
    """In a tuple of choices, one may be taken several times."""
    labels: tuple[str, ...] = ()
    """What to show for each of a Literal's values, where their own spelling will not do."""
    group: str = ""
    """The heading under which a form shows it."""
    blank: str = ""
    """What a form shows when there is no value."""
    matters: Callable[[Any], object] | None = None
    """Whether it has any effect in a given record. A table to read leaves it out if not."""
    parse: Callable[[str], object] | None = None
    """Raises a Refusal for text that is not well formed."""


class Field(Struct, frozen=True):
    """One attribute of a record."""

    key: str
    shape: Shape
    about: About
    default: Value = None
    required: bool = False
    optional: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """(value, label) pairs. Empty when the choices come from a catalogue."""


@cache
def fields_of(record: type[Struct]) -> tuple[Field, ...]:
    """The fields of a record, in the order of its attributes."""
    hints = get_type_hints(record, include_extras=True)
    return tuple(_field(info, hints[info.name]) for info in msgspec.structs.fields(record))


def _field(info: msgspec.structs.FieldInfo, hint: Any) -> Field:
    about = About(info.name.replace("_", " ").capitalize())
    if get_origin(hint) is Annotated:
        hint, about = get_args(hint)[0], get_args(hint)[-1]
    optional = get_origin(hint) in (Union, types.UnionType)
    if optional:
        hint = next(arg for arg in get_args(hint) if arg is not type(None))
    many = get_origin(hint) is tuple
    if many:
        hint = get_args(hint)[0]
    values = get_args(hint) if get_origin(hint) is Literal else ()
    labels = about.labels or [value.replace("-", " ").capitalize() for value in values]
    shape: Shape
    if values or about.refers:
        shape = "choices" if many else "choice"
    elif hint is str:
        shape = "texts" if many else "text"
    else:
        shape = "flag" if hint is bool else "number"
    default = None if info.required else info.default
    choices = tuple(zip(values, labels, strict=True))
    return Field(info.name, shape, about, default, info.required, optional, choices)


def checked(field: Field, value: object) -> Value:
    """`value` as the field holds it, or a refusal that says what is wrong with it."""
    if value is None and field.optional:
        return None
    match field.shape:
        case "flag":
            return flag(value)
        case "number":
            return whole_number(value, field.about.low, field.about.high)
        case "text" | "choice":
            return _checked_text(field, value)
        case _:
            found = tuple(_checked_text(field, item) for item in items(value))
            if field.about.refers and "" in found:
                raise Refusal("one of its items is blank")
            return found


def _checked_text(field: Field, value: object) -> str:
    typed = text(value)
    if field.choices:
        if any(typed == choice for choice, _ in field.choices):
            return typed
        spellings = {spelling: pair[0] for pair in field.choices for spelling in pair}
        for spelling, choice in spellings.items():
            if spelled_alike(spelling, typed):
                return choice
        raise Refusal(unknown("choice", typed, spellings))
    if field.about.parse and (typed or field.required):
        field.about.parse(typed)
    return typed


def flag(value: object) -> bool:
    """A value as true or false, also when it is spelled as a word."""
    word = str(value).strip().casefold()
    if word in ("true", "yes", "1"):
        return True
    if word in ("false", "no", "0"):
        return False
    raise Refusal(f"expected true or false, not {_shown(value)}")


def whole_number(value: object, low: int, high: int) -> int:
    """A whole number within bounds, also when written as 3.0 or "3"."""
    number = None
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            number = float(value.replace("−", "-") if isinstance(value, str) else value)
    if number is None or not number.is_integer():
        raise Refusal(f"expected a whole number, not {_shown(value)}")
    if not low <= number <= high:
        raise Refusal(f"{_shown(value)} is out of range: it must be from {low} to {high}")
    return int(number)


def text(value: object) -> str:
    """A value as text. A number counts, since a figure may be called 47."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal(f"expected text in quotes, not {_shown(value)}")
    if len(str(value)) > MAX_TEXT:
        raise Refusal(f"text longer than {MAX_TEXT:,} characters")
    return str(value)


def items(value: object) -> tuple[object, ...]:
    """A list's items. A lone string counts as a list of one."""
    if isinstance(value, str):
        return (value,) if value.strip() else ()
    if not isinstance(value, list | tuple):
        raise Refusal(f"expected a list in [brackets], not {_shown(value)}")
    return tuple(value)


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value).lower()[:60]


def checked_values(fields: tuple[Field, ...], values: Mapping[str, object]) -> dict[str, Value]:
    """Each of `values` checked against its field. A key that names no field is refused."""
    by_key = {field.key: field for field in fields}
    result = {}
    for key, value in values.items():
        field = by_key.get(key.strip().lower().replace("-", "_"))
        if field is None:
            raise Refusal(unknown("key", key, list(by_key)))
        with at(key):
            result[field.key] = checked(field, value)
    return result


def build(record: type[_R], values: Mapping[str, object]) -> _R:
    """A record made from values that a person or a file gave."""
    fields = fields_of(record)
    result = checked_values(fields, values)
    for field in fields:
        if field.required and field.key not in result:
            raise Refusal(f'"{field.key}" is missing')
    return record(**result)
