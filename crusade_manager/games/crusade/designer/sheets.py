"""A force on paper: the roster, the cards, the quick reference, the glossary, the markers."""

from collections.abc import Iterable, Iterator

from crusade_manager.core import career_sheet
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.sheet_parts import (
    NO_OMISSIONS,
    Omissions,
    in_lines,
    numbered_boxes,
    who_has,
)
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Break,
    Card,
    Cards,
    Cell,
    Column,
    Definitions,
    Heading,
    Markers,
    Paragraph,
    Sheet,
    Span,
    Table,
    Text,
)
from crusade_manager.core.words import counted, first_problems, times
from crusade_manager.games.crusade.designer.design import MARKERS, AttackLine, reminder_of
from crusade_manager.games.crusade.designer.entries import Term
from crusade_manager.games.crusade.designer.models import AnyDesign, DesignedModel, model_of, price

_ESTIMATES = "* An estimate: the rulebook gives no troop lists and no prices."
_PLAYING_CARDS = "One action plays up to a psy card for each level, and each card once a turn."


def roster(
    design: AnyDesign, catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS
) -> Sheet:
    """The whole force in one table, with its problems and the rules that it uses."""
    models = _models(design, catalogue, army, omitted)
    priced = price(design, catalogue, army)
    blocks: list[Block] = [Paragraph(army.notes)] if army.notes else []
    if models:
        move, protection = models[0][1].shown.stats[:2]
        columns = (
            Column("Model and attacks", 6.2),
            Column("Dice", 3.6),
            Column(move.label, 1.4, "centre"),
            Column(protection.label, 2.4 if models[0][1].shown.protection else 1.7, "centre"),
            Column("Abilities and effects", 6),
            Column("Hits", 2.2),
            Column("Points", 1.5, "right"),
        )
        blocks.append(Table(columns, tuple(_rows(catalogue, *pair) for pair in models)))
    if any(model.is_estimate for _, model in models):
        blocks.append(Paragraph((Text(_ESTIMATES, "quiet"),)))
    if any(unit.career != NO_CAREER for unit in army.units):
        blocks.append(Paragraph((Text(career_sheet.ESTIMATES, "quiet"),)))
    problems = [p.message for p in priced.problems if p.code not in omitted.problems]
    if messages := first_problems(problems):
        blocks += (Heading("Problems"), *map(Paragraph, messages))
    if terms := _rules_used(design, catalogue, models):
        blocks += (Heading("Rules in this force"), Definitions(terms))
    return Sheet(
        title=army.name,
        subtitle=" · ".join(
            [
                _subtitle(design, catalogue, army),
                counted(priced.figures, "model"),
                *omitted.remark(army),
            ]
        ),
        corner=f"{priced.total} / {army.limit} points",
        blocks=tuple(blocks),
        fills_page=True,
    )


def _rules_used(
    design: AnyDesign, catalogue: Catalogue, models: list[tuple[Unit, DesignedModel]]
) -> tuple[tuple[str, str], ...]:
    """Each rule in use, with who has it."""
    names = {unit.key: unit.name or model.loadout.troop.name for unit, model in models}
    bearers: dict[tuple[str, str], set[int]] = {}
    for unit, model in models:
        for term in (*_definitions(_explained(catalogue, model)), *_psychic(design, model)):
            bearers.setdefault(term, set()).add(unit.key)
    return tuple(sorted((n, text + who_has(names, keys)) for (n, text), keys in bearers.items()))


def _psychic(design: AnyDesign, model: DesignedModel) -> tuple[tuple[str, str], ...]:
    """How a psyker uses its cards. Nothing for any other model."""
    return (
        (("Using a power", f"{_PLAYING_CARDS} {design.cards}"),) if model.loadout.troop.psy else ()
    )


def _rows(catalogue: Catalogue, unit: Unit, model: DesignedModel) -> tuple[tuple[Cell, ...], ...]:
    """A unit's rows in the roster: one for the model, and one for each attack."""
    loadout, shown = model.loadout, model.shown
    name: tuple[Span, ...] = (Text(_title(unit, model), "bold"),)
    if unit.name:
        name += (Text(loadout.troop.name, "quiet"),)
    if unit.count > 1:
        name += (Text(f"{model.price}\xa0each", "quiet"),)
    spare = _named_gear(unit, model, loadout.weapons)
    has = (*loadout.abilities, *loadout.equipment, *spare, *loadout.cards)
    traits: tuple[Span, ...] = (Text(", ".join((*shown.badges, *(e.name for e in has)))),)
    if unit.notes:
        traits += (Break(), Text(unit.notes, "quiet"))
    move, protection = (stat.value for stat in shown.stats[:2])
    points = (Text(_points(model, unit.count), "bold"),)
    by_model = [*_group_hits(unit, model)]
    each = "\xa0each" if unit.count > 1 else ""
    hits: Cell = f"{shown.hits}{each}" if by_model else (_hit_boxes(model),)
    head = (name, "", move, shown.protection or protection, traits, hits, points)
    attacks: Iterable[tuple[Cell, ...]] = (
        (line.name, line.roll.drawn, "", "", _remarks(catalogue, line))
        for line in model.attack_lines
    )
    lines = (*by_model, *career_sheet.career_lines(unit.career))
    return (head, *attacks, *((line,) for line in lines))


def cards(
    design: AnyDesign, catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS
) -> Sheet:
    """A card for each unit."""
    models = _models(design, catalogue, army, omitted)
    return Sheet(
        title=army.name,
        subtitle=" · ".join([_subtitle(design, catalogue, army), *omitted.remark(army)])
        + (" · * marks an estimate" if any(model.is_estimate for _, model in models) else ""),
        blocks=(Cards(tuple(_card(design, catalogue, *pair) for pair in models)),),
    )


def _card(design: AnyDesign, catalogue: Catalogue, unit: Unit, model: DesignedModel) -> Card:
    loadout = model.loadout
    attacks = tuple(
        (((Text(s.name, "bold"), Break(), *_remarks(catalogue, s)), s.roll.drawn),)
        for s in model.attack_lines
    )
    blocks: list[Paragraph | Table | Definitions] = [
        Table((Column("Attack", 3.4), Column("Dice", 1, "right")), attacks)
    ]
    if named := _named_gear(unit, model, loadout.gear):
        blocks.append(Paragraph(", ".join(item.name for item in named)))
    if terms := (*_definitions((*loadout.abilities, *loadout.cards)), *_psychic(design, model)):
        blocks.append(Definitions(terms, columns=1))
    blocks += career_sheet.career_blocks(unit.career)
    if unit.notes:
        blocks.append(Paragraph((Text(unit.notes, "quiet"),)))
    kind = (loadout.troop.name,) if unit.name else ()
    return Card(
        title=_title(unit, model),
        subtitle=" · ".join((*kind, *model.shown.badges)),
        corner=f"{_points(model, 1)} pts{' each' if unit.count > 1 else ''}",
        stats=tuple((stat.label, stat.value) for stat in model.shown.stats),
        blocks=tuple(blocks),
        footer=in_lines(_group_hits(unit, model)) or (Text("Hits", "quiet"), _hit_boxes(model)),
        unit=unit.key,
    )


def reference(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> Sheet:
    """The game's rules in brief, by section."""
    sections: dict[str, list[tuple[str, str]]] = {}
    for term in catalogue.all(Term):
        if term.section:
            name = term.name + ("*" if term.estimate else "")
            sections.setdefault(term.section, []).append((name, term.reminder))
    blocks: list[Block] = [Paragraph(design.key)]
    for section, terms in sections.items():
        blocks += (Heading(section), Definitions(tuple(terms)))
    note = "The glossary has the abilities and weapon effects."
    if any(term.estimate for term in catalogue.all(Term)):
        note = f"* Includes an estimate. {note}"
    blocks.append(Paragraph((Text(note, "quiet"),)))
    return Sheet(title=design.name, subtitle="Quick reference", blocks=tuple(blocks))


def glossary(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> Sheet:
    """Every weapon effect and ability of the catalogue."""
    blocks = (
        Heading("Weapon effects"),
        Definitions(_definitions(catalogue.all(design.effect))),
        Heading("Abilities"),
        Definitions(_definitions(catalogue.all(design.ability))),
    )
    return Sheet(title=design.name, subtitle="Glossary", blocks=blocks)


def markers(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> Sheet:
    counts = (*MARKERS.items(), *design.markers.items())
    return Sheet(title=design.name, subtitle="Markers", blocks=(Markers(counts),))


def _models(
    design: AnyDesign, catalogue: Catalogue, army: ArmyList, omitted: Omissions
) -> list[tuple[Unit, DesignedModel]]:
    units = (unit for unit in army.units if unit.key not in omitted.units)
    return [(unit, model_of(design, catalogue, army.faction, unit)) for unit in units]


def _subtitle(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> str:
    return f"{design.name} · {catalogue[army.faction].name}"


def _named_gear(unit: Unit, model: DesignedModel, gear: Iterable[Entry]) -> list[Entry]:
    """The gear that the player has named, and that none of the model's attacks shows."""
    attacks = " ".join(line.name for line in model.attack_lines)
    return [i for i in dict.fromkeys(gear) if i.id in unit.item_names and i.name not in attacks]


def _title(unit: Unit, model: DesignedModel) -> str:
    return times(unit.count, unit.name or model.loadout.troop.name)


def _points(model: DesignedModel, count: int) -> str:
    return f"{model.price * count}{'*' if model.is_estimate else ''}"


def _remarks(catalogue: Catalogue, line: AttackLine) -> tuple[Span, ...]:
    return (Text(line.remarks(catalogue), "quiet"),)


def _hit_boxes(model: DesignedModel) -> Boxes:
    """One model's boxes. One of no hits still needs a box to be crossed off."""
    return Boxes(max(model.shown.hits, 1))


def _group_hits(unit: Unit, model: DesignedModel) -> Iterator[tuple[Span, ...]]:
    """Lines of boxes, with each model's apart: after its name or else its number."""
    boxes, named = _hit_boxes(model), unit.named_members()
    yield from ((Text(name, "bold"), boxes) for name in named)
    if unit.count > 1 and (unnamed := unit.count - len(named)):
        each = Text(f"{counted(model.shown.hits, 'hit')} each:", "quiet")
        yield each, *numbered_boxes(boxes.count, unnamed)


def _explained(catalogue: Catalogue, model: DesignedModel) -> Iterator[Entry]:
    """The entries whose rules a model uses."""
    yield from (catalogue[entry.id] for entry in (*model.loadout.abilities, *model.loadout.cards))
    for line in model.attack_lines:
        yield from (catalogue[entry] for entry in (*line.terms, *line.effects))


def _definitions(entries: Iterable[Entry]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted({(entry.name, reminder_of(entry)) for entry in entries}))
