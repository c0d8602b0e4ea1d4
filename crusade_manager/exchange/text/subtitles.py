"""A line such as "Orks, 200 points" under a title, whose faction is also the name of a type."""

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import spelled_alike
from crusade_manager.exchange.naming import find_type
from crusade_manager.exchange.readings import ListReading
from crusade_manager.exchange.text.headings import SMALLEST_LIST, UnitLine
from crusade_manager.exchange.text.labelled_values import read_title


def is_subtitle(
    first: UnitLine,
    units: list[UnitLine],
    reading: ListReading,
    edition: Edition,
    catalogue: Catalogue,
) -> bool:
    """Whether the first line that names a type gives the list's faction, and is no unit.

    `units` are those that are left once the headings are out, and may lack `first`.
    """
    (line, row), found = first, ListReading()
    others = [other for place, other in units if place is not line]
    try:
        rest = read_title(found, line.text, edition, catalogue)
    except Refusal:
        return False
    if rest or row.items or not (found.faction and others):
        return False
    points = found.limit or found.stated or 0
    is_heading = len(others) == len(units)
    if points and not is_heading:
        return points >= SMALLEST_LIST
    types = filter(None, (find_type(catalogue, other.type.text) for other in others))
    homes = filter(None, map(edition.rules.factions_of, types))
    if not all(found.faction in factions for factions in homes):
        return False
    if is_heading:
        # Among several headings, its points are those of its own section.
        is_alone = sum(remark.code == "heading" for remark in reading.remarks) == 1
        return is_alone and reading.limit is None and (found.limit or 0) >= SMALLEST_LIST
    return not line.bullet and spelled_alike(row.type.text, catalogue[found.faction].name)
