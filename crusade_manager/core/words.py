"""Small pieces of English that messages and sheets share."""

from collections.abc import Iterable


def signed(number: int) -> str:
    """+2, +0 or −1, with a real minus sign."""
    return f"{number:+d}".replace("-", "−")


def points(number: int) -> str:
    """A price as a bare number, with a real minus sign."""
    return str(number).replace("-", "−")


def capital(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    """1 figure, 2 figures."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def times(number: int, name: str) -> str:
    """Bolter, or 2 × Bolter."""
    return name if number == 1 else f"{number} × {name}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """A, B and C."""
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
