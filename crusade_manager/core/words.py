"""Small pieces of English that messages and sheets share."""

import re
from collections.abc import Iterable, Sequence

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def signed(number: int) -> str:
    """A number with its sign, which may be a real minus: +2, +0 or −1."""
    return f"{number:+d}".replace("-", "−")


def points(number: int) -> str:
    """A price as a bare number, with a real minus sign."""
    return str(number).replace("-", "−")


def capital(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 figure", "2 figures"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def times(number: int, name: str) -> str:
    """A name with its count, if that is more than one: "2 × Bolt Pistol"."""
    return name if number == 1 else f"{number} × {name}"


def first_few(names: Sequence[str], most: int) -> list[str]:
    """Up to `most` of the names, and then "3 more" for any others."""
    if len(names) <= most:
        return [*names]
    return [*names[:most], f"{len(names) - most} more"]


def listed_briefly(names: Sequence[str], most: int) -> str:
    """Names as a sentence lists them, in up to `most` parts: "a, b and 3 more"."""
    return listed(names if len(names) <= most else first_few(names, most - 1))


def first_problems(messages: Sequence[str], most: int = 5) -> Sequence[str]:
    """The first few of a list's problems, and then a sentence that says how many more it has."""
    if len(messages) <= most + 1:
        return messages
    return [*messages[:most], f"There are {len(messages) - most} more problems."]


def day_in_words(day: str) -> str:
    """An ISO date as "5 January 2027". Any other text is left as it is."""
    found = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})", day)
    return f"{int(found[3])} {_MONTHS[int(found[2]) - 1]} {found[1]}" if found else day


def listed(names: Iterable[str], last: str = "and") -> str:
    """Names as a sentence lists them: "a, b and c"."""
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
