"""The ways to print a retinue."""

from crusade_manager.core.game import Layout
from crusade_manager.games.iten import blank_sheets, reference
from crusade_manager.games.iten.cards import cards
from crusade_manager.games.iten.roster_sheet import roster

LAYOUTS = {
    "roster": Layout("Roster", roster, omitting=roster),
    "cards": Layout("Cards", cards, omitting=cards),
    "reference": Layout("Quick reference", lambda *_: reference.SHEET, same_for_all=True),
    "blank-roster": Layout("Blank roster", lambda *_: blank_sheets.ROSTER, same_for_all=True),
    "blank-cards": Layout("Blank cards", lambda *_: blank_sheets.CARDS, same_for_all=True),
}
