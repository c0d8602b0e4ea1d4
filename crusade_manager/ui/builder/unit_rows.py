"""A list's units as rows, for the builder and for the previews of a list."""

from collections.abc import Iterator

from crusade_manager.core.lists import Unit
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.words import counted, points, times
from crusade_manager.ui.builder.shown_list import ShownList, price_text
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.rows import Row, heading


def unit_rows(shown_list: ShownList, photos: Thumbnails | None) -> Iterator[Row]:
    """A row for each unit, with its gear, its price and its photo. The bench comes last."""
    army, faulty = shown_list.army, {problem.unit for problem in shown_list.priced.problems}
    for unit, priced in zip(army.units, shown_list.priced.units, strict=True):
        yield _unit_row(unit, priced, photos, faulty=unit.key in faulty)
    if army.bench:
        bench = shown_list.bench
        total = counted(sum(priced.total for priced in bench), "pt")
        yield heading("Bench", f"{total}, not counted")
        for unit, priced in zip(army.bench, bench, strict=True):
            yield _unit_row(unit, priced, photos, benched=True)


def _unit_row(
    unit: Unit,
    priced: PricedUnit,
    photos: Thumbnails | None,
    faulty: bool = False,
    benched: bool = False,
) -> Row:
    kind = "" if priced.name == priced.type_name else priced.type_name
    members = ", ".join(filter(None, unit.members[: priced.count * len(priced.models)]))
    icon = "account-multiple" if priced.figures * priced.count > 1 else "account"
    price = price_text(points(priced.total), priced.estimate)
    return Row(
        unit.key,
        times(priced.count, priced.name),
        " · ".join(filter(None, (kind, priced.summary, members))) or "No gear",
        f"({price})" if benched else price,
        badges=("Benched",) if benched else priced.badges,
        icon="alert-circle" if faulty else icon if priced.figures else "truck",
        tone="bad" if faulty else "quiet",
        muted=benched,
        photo=photos.of_unit(unit) if photos else None,
    )
