"""A roster and squad cards to fill in by pencil."""

from crusade_manager.core.sheet_parts import WRITE_IN, blank_card, blank_roster, line_to_fill
from crusade_manager.core.sheets import Boxes, Cards, Cell, Definitions, Sheet, Table, Text
from crusade_manager.games.asc.sheets import CARD_COLUMNS, KEY, ROSTER_COLUMNS

_GAME = "Advanced Space Crusade"
_MODEL: tuple[Cell, ...] = ((Boxes(1),), *[WRITE_IN] * (len(CARD_COLUMNS) - 2), (Boxes(1),))
_POINTS = (Boxes(3, "Fate"), Boxes(20, "Psi"))
_SQUAD: tuple[tuple[Cell, ...], ...] = (
    (WRITE_IN, (Text("Squad and points", "quiet"),)),
    *[("", *_MODEL)] * 5,
)
_HERO: tuple[tuple[Cell, ...], ...] = ((WRITE_IN, *_MODEL), ("", _POINTS))

ROSTER = blank_roster(
    _GAME,
    ("Force", "Side", "Player"),
    (
        Table(ROSTER_COLUMNS, (*[_SQUAD] * 4, *[_HERO] * 3), pencil=True),
        Definitions((KEY,), columns=1),
    ),
)
_CARD = blank_card(
    (),
    [Table(CARD_COLUMNS, ((_MODEL,) * 5,), pencil=True)],
    (Text(line_to_fill("Counter", 8), "quiet"), *_POINTS),
)
CARDS = Sheet(title=_GAME, subtitle="Blank cards", blocks=(Cards((_CARD,) * 4, "squad"),))
