"""A roster and cards to fill in by pencil."""

from crusade_manager.core.sheet_parts import WRITE_IN, blank_card, blank_roster
from crusade_manager.core.sheets import Boxes, Cards, Cell, Column, Sheet, Table, Text
from crusade_manager.games.iten import reference
from crusade_manager.games.iten.cards import CARD_COLUMNS
from crusade_manager.games.iten.sheet_rows import WEAPON_COLUMNS, damage_boxes

_FIGURE_STATS = ("Grit", "FV", "SV", "Speed", "Move", "Armour")
_VEHICLE_STATS = ("Move", "Armour", "Hard points", "Crew", "Passengers")
_WEAPON = (WRITE_IN,) * len(WEAPON_COLUMNS)
_DAMAGE = (Text("Damage", "bold"), *damage_boxes([Boxes(2, "Weapon")]))


def _table(
    noun: str, stats: tuple[str, ...], states: tuple[str, ...], last: Cell, units: int
) -> Table:
    """Three rows for each unit: two weapons, and then `last` across the table."""
    numbers = [Column(label, 1.2, "centre") for label in ("Points", *stats)]
    ticks = [Column(state, 1.2, "centre") for state in states]
    rows: tuple[tuple[Cell, ...], ...] = (
        (WRITE_IN, *[WRITE_IN] * len(numbers), *_WEAPON, *[(Boxes(1),)] * len(ticks)),
        ("", *[""] * len(numbers), *_WEAPON, *[""] * len(ticks)),
        ("", last),
    )
    columns = (Column(noun, 4.9), *numbers, *WEAPON_COLUMNS, *ticks)
    return Table(columns, (rows,) * units, pencil=True)


ROSTER = blank_roster(
    reference.SHEET.title,
    ("Retinue", "Faction", "Player"),
    (
        _table("Figure", _FIGURE_STATS, ("Down", "Out"), (Text("Gear and rules", "quiet"),), 9),
        _table("Vehicle", _VEHICLE_STATS, ("Out",), _DAMAGE, 1),
    ),
)
_FIGURE_CARD = blank_card(
    _FIGURE_STATS,
    [
        Table(
            CARD_COLUMNS,
            ((_WEAPON, _WEAPON, ((Text("Rules", "quiet"),),)),),
            pencil=True,
        )
    ],
    (Boxes(1, "Knocked down"), Boxes(1, "Out")),
)
_VEHICLE_CARD = blank_card(
    _VEHICLE_STATS, [Table(CARD_COLUMNS, ((_WEAPON, _WEAPON),), pencil=True)], _DAMAGE
)
CARDS = Sheet(
    title=reference.SHEET.title,
    subtitle="Blank cards",
    blocks=(Cards((*[_FIGURE_CARD] * 5, _VEHICLE_CARD, _FIGURE_CARD, _FIGURE_CARD)),),
    one_page=True,
)
