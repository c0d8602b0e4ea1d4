"""Another builder's text read as a roster. The text does not say which lines are models."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.errors import at
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.exchange.rosters.selections import Roster, RosterProfile, Selection, roster_of
from crusade_manager.exchange.rosters.text_layouts import (
    COUNT,
    LOADOUT,
    PRICE,
    OutlineLine,
    UnitLines,
    outline_of,
)
from crusade_manager.exchange.rosters.words import (
    has_keyword,
    has_main_noun,
    is_plural,
    main_stems,
    names_gear,
    stems,
)

_REFERENCE = re.compile(r"[A-Z][a-z]{2,3}\d{1,3}: ")
_COMMA = re.compile(r", (?![^(]*\))")
_CONTENTS = re.compile(r"(.*?) \((.*)\)")
_OTHER_COSTS = re.compile(r" \[[^\[\]]*\d ?CP]")


def read_roster_text(text: str) -> Roster:
    """The roster in a text for which `is_builders_text` holds."""
    outline = outline_of(text)
    units = []
    for unit in outline.units:
        with at(f"line {unit.number}"):
            units.append((unit.army, _unit(unit)))
    others = [("", Selection(name=line[:200])) for line in outline.others]
    roster = roster_of(outline.title[:200], [*units, *others])
    if outline.unindented:
        doubt = "No line shows whose gear is whose, so models are told by name. Check the counts."
        return replace(roster, doubts=(doubt,))
    return roster


def _counted(text: str, pattern: re.Pattern[str] = COUNT) -> tuple[int | None, str]:
    """The count that a text starts with, if it has one, and the rest."""
    if found := pattern.match(text):
        return fields.whole_number(found[1], 1, MAX_COUNT), text[found.end() :]
    return None, text


def _unpriced(text: str) -> str:
    return _OTHER_COSTS.sub("", PRICE.sub("", text))


def _parts(text: str) -> tuple[int | None, str, str]:
    """A line's count, its name, and what follows its colon. Prices are dropped."""
    head, _, rest = _unpriced(text).partition(":")
    count, name = _counted(head.strip())
    return count, name[:200], rest.strip()


def _unit(unit: UnitLines) -> Selection:
    """A unit's lines as a selection, with a doubt if they do not describe its stated number."""
    text, categories = unit.line.text, [unit.heading]
    if reference := _REFERENCE.match(text):
        text = text[reference.end() :]
        if reference[0].startswith("Char"):
            categories.append("Character")
    stated, name, inline = _parts(text)
    beside = _all_selections(_inline_lines(inline), name, name)
    below = _regrouped(_all_selections(unit.line.below, name, name))
    children = (*beside, *below)
    squad = Selection(name=name, type="unit", categories=tuple(categories), children=children)
    found = _figures(children)
    if stated is None:
        # With gear of its own it may be a figure, even if there are models in it.
        has_gear = any(child.profiles for child in children)
        return replace(squad, profiles=(RosterProfile(name, "figure"),)) if has_gear else squad
    if not found:
        gear = (*_times(beside, stated), *below)
        return replace(squad, children=(_model(name, stated, gear),))
    if found < stated:
        doubt = f"{name} has {stated} models, but describes {found}. The rest are added, unarmed."
        return replace(squad, children=(*children, _model(name, stated - found)), doubts=(doubt,))
    if found > stated:
        doubt = f"{name} is said to have {stated} models, but describes {found}. All are kept."
        return replace(squad, doubts=(doubt,))
    return squad


def _model(name: str, number: int, gear: Sequence[Selection] = ()) -> Selection:
    return Selection(name=name, type="model", number=number, children=tuple(gear))


def _inline_lines(text: str) -> list[OutlineLine]:
    """What follows a colon, as if each item had a line of its own."""
    if LOADOUT.match(text):
        return [OutlineLine(part) for part in re.split(r", (?=\d+ with )", text)]
    return [OutlineLine(item) for item in _COMMA.split(text) if item]


def _figures(selections: Sequence[Selection]) -> int:
    """How many figures these selections hold, at any depth."""
    return sum((s.number if s.type == "model" else 0) + _figures(s.children) for s in selections)


def _times(selections: Sequence[Selection], number: int) -> list[Selection]:
    """One figure's selections as the totals for `number` figures."""
    return [
        replace(s, number=s.number * number, children=tuple(_times(s.children, number)))
        for s in selections
    ]


def _all_selections(lines: Sequence[OutlineLine], unit: str, model: str) -> list[Selection]:
    return [selection for line in lines for selection in _selections(line, unit, model)]


def _selections(line: OutlineLine, unit: str, model: str) -> Iterator[Selection]:
    """What a line within a unit stands for. A loadout's figures are named after `model`."""
    count, gear = _counted(line.text, LOADOUT)
    if count:
        yield _model(model, count, [*_times(_gear(gear), count), *_gear_below(line)])
        return
    count, name, inline = _parts(line.text)
    if inline and has_keyword(name, "label") and not count:
        yield Selection(name=f"{name}: {inline}"[:200])
        yield from _all_selections(line.below, unit, model)
    elif _is_model(line, unit):
        yield from _models(line, unit)
    elif any(_is_model(below, unit) for below in line.below):
        yield from _all_selections(line.below, unit, model)
    else:
        yield from _line_gear(line)


def _is_model(line: OutlineLine, unit: str) -> bool:
    """Whether a line within this unit stands for figures, and not for gear."""
    count, name, inline = _parts(line.text)
    contents = [*_inline_lines(inline), *line.below]
    if count and contents and line.bullet not in ("", "."):
        return True
    if _is_named_as_model(name, unit):
        return True
    if names_gear(name) or has_keyword(name, "label") or name[:1].isdigit() or len(name) < 2:
        return False
    if " w/" in name:
        return True
    if contents:
        own = set(stems(name))
        return not any(own >= set(main_stems(_parts(item.text)[1])) for item in contents)
    # BattleScribe writes a squad's plain upgrades after its colon, and each model on a line.
    is_squad = has_main_noun(unit, "squad") or is_plural(unit)
    return line.bullet == "." and is_squad


def _is_named_as_model(name: str, unit: str) -> bool:
    """Whether it is named after its unit or for a rank. "Forgefiend claws" are not."""
    own = main_stems(name)
    if "," in name or has_keyword(name, "label"):
        return False
    if own == main_stems(unit) or has_main_noun(name, "rank"):
        return name.lower() != "leader"
    return own[-1] in main_stems(unit) and not names_gear(name)


def _models(line: OutlineLine, unit: str) -> Iterator[Selection]:
    """The model on a line, in as many parts as it has loadouts."""
    count, name, inline = _parts(line.text)
    number = count or 1
    lines = [*(_inline_lines(inline) if LOADOUT.match(inline) else ()), *line.below]
    loadouts = [below for below in lines if LOADOUT.match(below.text)]
    gear = [] if LOADOUT.match(inline) else _inline_gear(inline, number, line.bullet == ".")
    gear += [item for below in lines if not LOADOUT.match(below.text) for item in _line_gear(below)]
    parts = _all_selections(loadouts, unit, name)
    described = _figures(parts)
    doubts = []
    if described not in (0, number):
        doubts.append(f"There are said to be {number} of {name}, with loadouts for {described}.")
    if line.bullet and not (inline or lines or _is_named_as_model(name, unit)):
        doubts.append(f"{name} has no gear listed, but is counted as a model.")
    if parts:
        if described < number:
            parts.append(_model(name, number - described))
        yield Selection(name=name, type="group", children=(*parts, *gear), doubts=tuple(doubts))
    else:
        yield replace(_model(name, number, gear), doubts=tuple(doubts))


def _inline_gear(text: str, figures: int, totals: bool) -> list[Selection]:
    """The gear after a model's colon, as totals. New Recruit gives what one figure has."""
    items = [item for item in _COMMA.split(text) if item]
    counts = [_counted(item)[0] for item in items]
    totals = totals or (figures > 2 and all(count and not count % figures for count in counts))
    return [
        selection
        for item, count in zip(items, counts, strict=True)
        for selection in _times(_gear(item), 1 if totals and count else figures)
    ]


def _regrouped(children: list[Selection]) -> list[Selection]:
    """A unit's selections. If the indents were lost, a bare model has the gear that follows it."""
    result: list[Selection] = []
    bare = False
    for child in children:
        if bare and not _figures([child]):
            result[-1] = replace(result[-1], children=(*result[-1].children, child))
        else:
            bare = child.type == "model" and not child.children
            result.append(child)
    return result


def _gear_below(line: OutlineLine) -> list[Selection]:
    return [item for below in line.below for item in _line_gear(below)]


def _line_gear(line: OutlineLine) -> list[Selection]:
    """The upgrades on a line that is no model's, with those after its colon and beneath it."""
    count, name, inline = _parts(line.text)
    if inline and has_keyword(name, "label"):
        return [Selection(name=f"{name}: {inline}"[:200]), *_gear_below(line)]
    if inline or line.below:
        return [_upgrade(name, count or 1, [*_gear(inline), *_gear_below(line)])]
    if "(+" in line.text:  # An enhancement, with its price.
        return [Selection(name=name)]
    return _gear(_unpriced(line.text).removesuffix(":"))


def _gear(text: str) -> list[Selection]:
    """The upgrades in a list with commas. One may have its weapons in brackets."""
    gear = []
    for item in filter(None, _COMMA.split(PRICE.sub("", text))):
        count, name = _counted(item)
        found = _CONTENTS.fullmatch(name)
        if found and "(" not in found[2] and any(map(names_gear, found[2].split(", "))):
            gear.append(_upgrade(found[1], count or 1, _gear(found[2])))
        else:
            gear.append(_upgrade(name, count or 1, []))
    return gear


def _upgrade(name: str, number: int, contents: list[Selection]) -> Selection:
    name = name[:200]
    if contents or has_keyword(name, "label"):
        return Selection(name=name, number=number, children=tuple(contents))
    is_weapon = names_gear(name) and not has_main_noun(name, "protection")
    profile = RosterProfile(name, "weapon" if is_weapon else "gear")
    return Selection(name=name, number=number, profiles=(profile,))
