"""A roster and cards to fill in by pencil."""

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.sheet_parts import WRITE_IN, blank_card, blank_roster
from crusade_manager.core.sheets import Boxes, Cards, Cell, Column, Sheet, Table, Text
from crusade_manager.games.crusade.designer.models import AnyDesign

_ATTACK_COLUMNS = (Column("Attack", 4), Column("Dice", 1.8, "centre"), Column("Effects", 4))
_ATTACK = (WRITE_IN,) * len(_ATTACK_COLUMNS)
_ABILITIES = (Text("Abilities", "quiet"),)


def roster(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> Sheet:
    """Room for eleven models, each with two attacks."""
    numbers = [
        Column(label, 1.3, "centre") for label in ("Points", "Move", design.protection, "Hits")
    ]
    rows: tuple[tuple[Cell, ...], ...] = (
        (WRITE_IN, *[WRITE_IN] * len(numbers), *_ATTACK, (Boxes(5),)),
        ("", *[""] * len(numbers), *_ATTACK, ""),
        ("", _ABILITIES),
    )
    columns = (Column("Model", 4.6), *numbers, *_ATTACK_COLUMNS, Column("Hits taken", 2.6))
    return blank_roster(
        design.name, ("Force", "Faction", "Player"), [Table(columns, (rows,) * 11, pencil=True)]
    )


def cards(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> Sheet:
    attacks = Table(_ATTACK_COLUMNS, ((_ATTACK, _ATTACK, (_ABILITIES,)),), pencil=True)
    stats = ("Move", design.protection, "Hits", "Melee")
    card = blank_card(stats, [attacks], (Boxes(5, "Hits taken"),))
    return Sheet(
        title=design.name, subtitle="Blank cards", blocks=(Cards((card,) * 8),), one_page=True
    )
