"""BattleScribe and New Recruit rosters: the models in one, and what each carries."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_COUNT, MAX_UNITS
from crusade_manager.core.names import keys_of
from crusade_manager.exchange.files import MAX_DEPTH
from crusade_manager.exchange.readings import Mention

MAX_TAGS = 100_000
MAX_SELECTIONS = 10 * MAX_UNITS
_FIGURE_PROFILES = re.compile(r"unit|model|profile|operative|vehicle", re.IGNORECASE)
_GEAR_PROFILES = re.compile(r"weapon|wargear|equipment", re.IGNORECASE)
_PAIR = re.compile(r"(\w+) (?:and|&) (\w+) (grenades|bombs)", re.IGNORECASE)


class Model(Struct, frozen=True, kw_only=True):
    """Like figures from one selection."""

    name: str
    own_name: str
    count: int
    upgrades: tuple[Mention, ...]
    """What one of them has."""
    unit: str
    army: str
    categories: tuple[str, ...]
    notes: str


class Roster(Struct, frozen=True):
    name: str
    models: tuple[Model, ...]
    settings: tuple[str, ...]
    """The names of the selections that hold no model."""


def read_roster(text: str) -> Roster:
    """The roster in a .ros file. The order of elements and unknown attributes do not matter."""
    root = _parsed(text)
    models: list[Model] = []
    settings = []
    for force in root.findall(".//{*}force"):
        for selection in _children(force):
            with at(_name(selection)):
                found = _models(selection, selection, _name(force, "catalogueName"))
            models += found
            settings += [] if found else [_name(selection)]
    if not models:
        raise Refusal("the roster holds no models")
    if len(models) > MAX_UNITS:
        raise Refusal(f"a list holds at most {MAX_UNITS:,} units")
    return Roster(_name(root), tuple(models), tuple(settings))


def _parsed(text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    if text.count("<") > MAX_TAGS or text.count("=") > 5 * MAX_TAGS:
        raise Refusal(f"too large for a roster: the limit is {MAX_TAGS:,} tags")
    if text.count("<selection ") > MAX_SELECTIONS:
        raise Refusal(f"too large for a roster: the limit is {MAX_SELECTIONS:,} selections")
    try:
        root: Element = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        raise Refusal(f"not valid XML ({str(error).partition(':')[0]})", f"line {line}") from None
    except DefusedXmlException:
        raise Refusal("a roster may not hold a DOCTYPE or entities") from None
    if (tag := root.tag.rpartition("}")[2]) != "roster":
        raise Refusal(f"not a BattleScribe roster: it holds <{tag[:40]}>, not <roster>")
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise Refusal(f"the roster is nested more than {MAX_DEPTH} deep")
    return root


def _name(element: Element, attribute: str = "name") -> str:
    return " ".join(element.get(attribute, "").split())[:200]


def _children(element: Element) -> list[Element]:
    return [child for child in element.findall("{*}selections/{*}selection") if _number(child)]


def _number(selection: Element) -> int:
    with at(_name(selection)), at("number"):
        return fields.whole_number(selection.get("number") or 1, 0, MAX_COUNT)


def _profiles(selection: Element, kinds: re.Pattern[str]) -> list[str]:
    """The names of a selection's own profiles of certain kinds."""
    return [
        _name(profile)
        for profile in selection.findall("{*}profiles/{*}profile")
        if kinds.search(profile.get("typeName") or profile.get("profileTypeName") or "")
    ]


def _has_own_profile(selection: Element) -> bool:
    """Whether it has a figure's profile under its very name, as a character does."""
    own = keys_of(_name(selection))[0]
    return any(keys_of(name)[0] == own for name in _profiles(selection, _FIGURE_PROFILES))


def _holds_figures(selection: Element) -> bool:
    if selection.get("type") in ("model", "unit"):
        return True
    is_gear = bool(_profiles(selection, _GEAR_PROFILES))
    return (_has_own_profile(selection) and not is_gear) or any(
        map(_holds_figures, _children(selection))
    )


def _models(selection: Element, unit: Element, army: str) -> list[Model]:
    """The models in a selection, and the selection itself if it is one."""
    children = _children(selection)
    members = [child for child in children if _holds_figures(child)]
    upgrades = [m for child in children if child not in members for m in _upgrades(child)]
    unit = selection if selection.get("type") == "unit" else unit
    inner = [model for member in members for model in _models(member, unit, army)]
    own = set(keys_of(_name(selection)))
    leads_them = _has_own_profile(selection) and not any(own & set(keys_of(m.name)) for m in inner)
    alone = not inner and (
        _holds_figures(selection) or bool(_profiles(selection, _FIGURE_PROFILES))
    )
    if selection.get("type") == "model" or leads_them or alone:
        categories = (*selection.findall("{*}categories/*"), *unit.findall("{*}categories/*"))
        model = Model(
            name=_name(selection),
            own_name=_name(selection, "customName"),
            count=_number(selection),
            upgrades=(),
            unit=_name(unit),
            army=army,
            categories=tuple(dict.fromkeys(map(_name, categories))),
            notes=(selection.findtext("{*}customNotes") or "").strip()[: fields.MAX_TEXT],
        )
        return [*_dealt([model], upgrades, shared=False), *inner]
    if len(inner) == 1 and not inner[0].own_name:
        inner = [replace(inner[0], own_name=_name(selection, "customName"))]
    return _dealt(inner, upgrades, shared=True) if inner else []


def _upgrades(selection: Element) -> Iterator[Mention]:
    """An upgrade and those within it. One that only groups weapons gives just the weapons."""
    inner = [mention for child in _children(selection) for mention in _upgrades(child)]
    name, number = _name(selection), _number(selection)
    gear = bool(_profiles(selection, _GEAR_PROFILES))
    if pair := _PAIR.fullmatch(name):
        yield from (Mention(f"{kind} {pair[3]}", number) for kind in (pair[1], pair[2]))
    elif gear or not any(mention.gear for mention in inner):
        yield Mention(name, number, gear=gear)
    yield from inner


def _dealt(models: list[Model], upgrades: list[Mention], shared: bool) -> list[Model]:
    """The models with upgrades, whose numbers are totals, dealt out. Unlike figures part company.

    A squad's one choice of "grenades" or of a chapter is `shared` by all of its figures.
    """
    if not upgrades:
        return models
    if sum(model.count for model in models) > 10 * MAX_COUNT:
        raise Refusal(f"a unit holds at most {10 * MAX_COUNT:,} models")
    figures = [
        (number, list(m.upgrades)) for number, m in enumerate(models) for _ in range(m.count)
    ]
    turn = 0
    for upgrade in upgrades:
        each, spare = divmod(upgrade.count, len(figures))
        if upgrade.count == 1 and (not upgrade.gear or (shared and upgrade.text.endswith("s"))):
            each, spare = 1, 0
        for position, (_, carried) in enumerate(reversed(figures)):
            if count := each + ((position - turn) % len(figures) < spare):
                carried.append(replace(upgrade, count=count))
        turn += spare
    groups = Counter((number, tuple(carried)) for number, carried in figures)
    return [replace(models[n], count=count, upgrades=had) for (n, had), count in groups.items()]
