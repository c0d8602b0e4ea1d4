"""Lists and other sheets as a PDF."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.sheets import Block, Cards, Paper, Picture, Printed, Sheet
from crusade_manager.core.words import listed
from crusade_manager.exchange.files import write_bytes

Photos = Callable[[Unit], bytes | None]
"""Gives the picture of a unit's miniature, if it has one."""


def layouts_for(editions: Editions, armies: Sequence[ArmyList]) -> dict[str, str]:
    """The label of each layout that all of these lists can be printed in, by its key."""
    first, *others = (editions[army.game].rules.layouts for army in armies)
    return {key: layout.label for key, layout in first.items() if all(key in o for o in others)}


def print_lists(
    editions: Editions,
    armies: Sequence[ArmyList],
    layout: str,
    paper: Paper,
    photos: Photos | None = None,
) -> Printed:
    """One PDF of the lists, legal or not. They may be of different games."""
    return print_sheets(list_sheets(editions, armies, layout, photos), paper)


def print_sheets(sheets: Iterable[Sheet], paper: Paper) -> Printed:
    """One PDF of any sheets."""
    from crusade_manager.printing.pdf import render

    return render(sheets, paper)


def save_pdf(path: Path, printed: Printed) -> None:
    """Write a PDF to a file. Refuses to write over anything but a PDF."""
    if path.suffix.lower() != ".pdf" and path.is_file() and path.stat().st_size:
        raise Refusal("this file exists and is not a PDF: choose another name", str(path))
    write_bytes(path, printed.pdf)


def missing_notice(printed: Printed | Picture) -> str:
    """What to tell the user about characters that could not be printed, if there are any."""
    if not printed.missing:
        return ""
    named = ", ".join(f"{c if c.isprintable() else '?'} (U+{ord(c):04X})" for c in printed.missing)
    return f"These characters could not be printed, and show as crossed boxes: {named}"


def list_sheets(
    editions: Editions,
    armies: Sequence[ArmyList],
    key: str,
    photos: Photos | None,
    excused: Sequence[Collection[str]] = (),
) -> Iterator[Sheet]:
    """Each list's sheet in a layout. `excused` has, for each, the codes of problems to omit."""
    games_done: set[str] = set()
    for army, codes in zip_longest(armies, excused):
        edition = editions[army.game]
        layout = edition.rules.layouts.get(key)
        if layout is None:
            choices = listed(edition.rules.layouts, "or")
            raise Refusal(f'{edition.game.name} has no layout "{key}": choose {choices}')
        if layout.same_for_all and army.game in games_done:
            continue
        games_done.add(army.game)
        edition.check_size(army)
        catalogue, excusing = edition.catalogue_for(army), codes and layout.excusing
        sheet = excusing(catalogue, army, codes) if excusing else layout.sheet(catalogue, army)
        if photos:
            sheet = replace(sheet, blocks=tuple(_pictured(b, army, photos) for b in sheet.blocks))
        yield sheet


def _pictured(block: Block, army: ArmyList, photos: Photos) -> Block:
    if not isinstance(block, Cards):
        return block
    cards = (
        replace(card, photo=photos(army.unit(card.unit)) or b"") if card.unit else card
        for card in block.cards
    )
    return replace(block, cards=tuple(cards))
