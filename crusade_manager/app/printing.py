"""Lists and other sheets as a PDF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Layout
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.sheet_parts import NO_OMISSIONS, Omissions
from crusade_manager.core.sheets import Block, Cards, Paper, Picture, Printed, Sheet
from crusade_manager.core.words import listed
from crusade_manager.exchange.files import write_bytes

Photos = Callable[[Unit], bytes | None]
"""Gives the picture of a unit's miniature, if it has one."""
SLIPS = "slips"
"""Stands among the layouts for the slips of a league's games."""


class PrintChoices(Struct, frozen=True):
    """What goes into one PDF."""

    layouts: tuple[str, ...] = ("roster",)
    photos: bool = True
    notes: bool = True
    names: bool = True
    """Whether a list's sheets name its player."""
    player: str = ""
    """The player of each list that has none of its own."""


class ListToPrint(Struct, frozen=True):
    """A list, with what is said of it or left out of it on paper."""

    army: ArmyList
    omitted: Omissions = NO_OMISSIONS
    player: str = ""
    slip: Sheet | None = None
    """The slip of the league's game whose first side it is."""
    list_id: str = ""
    """Its id in the library, if it is a saved list."""
    remark: str = ""
    """A few words under its name, on every layout."""

    @property
    def is_left_out(self) -> bool:
        """Whether it has units, and all of them are omitted."""
        units = self.army.units
        return bool(units) and all(unit.key in self.omitted.units for unit in units)


def layouts_for(editions: Editions, armies: Sequence[ArmyList]) -> dict[str, str]:
    """The label of each layout that any of these lists can be printed in, by its key."""
    games = dict.fromkeys(army.game for army in armies)
    layouts = (editions[game].rules.layouts for game in games)
    return {key: layout.label for each in layouts for key, layout in each.items()}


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
    editions: Editions, armies: Sequence[ArmyList], key: str, photos: Photos | None
) -> Iterator[Sheet]:
    """Each list's sheet in a layout."""
    return chosen_sheets(editions, [*map(ListToPrint, armies)], PrintChoices((key,)), photos)


def chosen_sheets(
    editions: Editions, lists: Sequence[ListToPrint], choices: PrintChoices, photos: Photos | None
) -> Iterator[Sheet]:
    """Each list's own sheets together, and then one copy of those that serve a whole game.

    A layout that only some of the lists' games have is printed for those.
    """
    offered = layouts_for(editions, [each.army for each in lists])
    for key in choices.layouts:
        if key not in offered and not (key == SLIPS and any(each.slip for each in lists)):
            games = listed(
                dict.fromkeys(editions[each.army.game].game.name for each in lists), "or"
            )
            raise Refusal(f'there is no layout "{key}" for {games}: choose {listed(offered, "or")}')
    for_games: dict[tuple[str, str], Sheet] = {}
    for each in lists:
        if each.slip and SLIPS in choices.layouts:
            yield each.slip
        edition = editions[each.army.game]
        for key in dict.fromkeys(choices.layouts):
            if layout := edition.rules.layouts.get(key):
                edition.check_size(each.army)
                catalogue = edition.catalogue_for(each.army)
                if layout.same_for_all:
                    if (each.army.game, key) not in for_games:
                        for_games[each.army.game, key] = layout.sheet(catalogue, each.army)
                elif not each.is_left_out:
                    yield _own_sheet(layout, catalogue, each, choices, photos)
    yield from for_games.values()


def _own_sheet(
    layout: Layout,
    catalogue: Catalogue,
    each: ListToPrint,
    choices: PrintChoices,
    photos: Photos | None,
) -> Sheet:
    army = each.army
    if not choices.notes:
        army = army.without_notes()
    omitting = layout.omitting
    sheet = omitting(catalogue, army, each.omitted) if omitting else layout.sheet(catalogue, army)
    if choices.names and (player := " ".join((each.player or choices.player).split())):
        sheet = replace(sheet, subtitle=f"{sheet.subtitle} · Player: {player}")
    if each.remark:
        sheet = replace(sheet, subtitle=f"{sheet.subtitle} · {each.remark}")
    if photos and choices.photos:
        sheet = replace(sheet, blocks=tuple(_pictured(b, army, photos) for b in sheet.blocks))
    return sheet


def _pictured(block: Block, army: ArmyList, photos: Photos) -> Block:
    if not isinstance(block, Cards):
        return block
    cards = (
        replace(card, photo=photos(army.unit(card.unit)) or b"") if card.unit else card
        for card in block.cards
    )
    return replace(block, cards=tuple(cards))
