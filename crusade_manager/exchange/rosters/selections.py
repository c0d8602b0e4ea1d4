"""A roster's tree of selections, whatever file it came from, and the models that it holds."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_UNITS, check_units
from crusade_manager.core.words import counted
from crusade_manager.exchange.rosters.models import (
    RosterModel,
    Upgrade,
    UpgradeKind,
    with_upgrades_dealt,
)
from crusade_manager.exchange.rosters.words import (
    has_keyword,
    has_main_noun,
    is_plural,
    main_stems,
    names_gear,
    split_count,
    stems,
)

MAX_SELECTIONS = 10 * MAX_UNITS
_PAIR = re.compile(r"(\w+) (?:and|&) (\w+) (grenades?|bombs?)", re.IGNORECASE)
_FIRING_MODE = re.compile(r"^\W+ |(?: \(| \[| - |, ).*")


class RosterProfile(Struct, frozen=True):
    """The name of a block of stats in a roster, and whether it is a figure's or some gear's."""

    name: str
    kind: Literal["figure"] | UpgradeKind


class Selection(Struct, frozen=True, kw_only=True):
    """A unit, a model or an upgrade."""

    name: str
    type: str = "upgrade"
    """As the roster has it, which need not be what it is: troopers may be upgrades."""
    number: int = 1
    """The total, among all the figures of the selection that holds it."""
    own_name: str = ""
    profiles: tuple[RosterProfile, ...] = ()
    categories: tuple[str, ...] = ()
    notes: str = ""
    children: tuple["Selection", ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def figure_profiles(self) -> list[RosterProfile]:
        return [profile for profile in self.profiles if profile.kind == "figure"]

    @property
    def gear_profiles(self) -> list[RosterProfile]:
        return [profile for profile in self.profiles if profile.kind != "figure"]


class Roster(Struct, frozen=True):
    """The models of another builder's list, whichever file or text they came from."""

    name: str
    models: tuple[RosterModel, ...]
    settings: tuple[str, ...]
    """The names of the selections that hold no model."""
    doubts: tuple[str, ...] = ()


def roster_of(name: str, selections: Sequence[tuple[str, Selection]]) -> Roster:
    """The roster that these outermost selections make. Each comes with its army's name."""
    models: list[RosterModel] = []
    settings = []
    for army, selection in selections:
        is_setting = any(has_keyword(category, "settings") for category in selection.categories)
        if selection.figure_profiles or (not is_setting and _holds_figures(selection, None)):
            with at(selection.name):
                models += _models(selection, selection, army, carried=False)
        else:
            settings.append(selection.name)
        check_units(len(models))
    if not models:
        raise Refusal("the roster holds no models")
    return Roster(name, tuple(models), tuple(settings))


def _holds_figures(selection: Selection, parent: Selection | None) -> bool:
    """Whether a selection is a figure, or has one anywhere within it."""
    return _is_figure(selection, parent) or any(
        _holds_figures(child, selection) for child in selection.children
    )


def _is_figure(selection: Selection, parent: Selection | None) -> bool:
    """Whether it is a model or a unit, even as an upgrade. A weapon filed as a unit is neither."""
    if selection.type in ("model", "unit"):
        is_carried = selection.type == "unit" and parent is not None and parent.type == "model"
        is_gear = bool(selection.gear_profiles) and not selection.figure_profiles
        return not (is_carried and is_gear and not selection.children)
    name = main_stems(selection.name)
    named_for_profile = any(set(name) & set(main_stems(p.name)) for p in selection.figure_profiles)
    if parent is None:
        return bool(selection.figure_profiles)
    if parent.type == "model":
        # A profile under the model's name is that model's: when wounded, or with a jump pack.
        own = set(main_stems(parent.name))
        return named_for_profile and not all(
            own <= set(main_stems(profile.name)) for profile in selection.figure_profiles
        )
    armed = any(_upgrade_kind(child) == "weapon" for child in selection.children)
    if selection.figure_profiles:
        return named_for_profile or armed
    if selection.gear_profiles or not armed:
        return False
    has_loadout = " w/" in selection.name.lower() and not names_gear(selection.name)
    return has_loadout or any(name == main_stems(p.name) for p in parent.figure_profiles)


def _models(selection: Selection, unit: Selection, army: str, carried: bool) -> list[RosterModel]:
    """The models in a selection, and the selection itself if it is one.

    One that is `carried` belongs to another model, as a tank's drones do.
    """
    unit = selection if selection.type == "unit" else unit
    members: list[Selection] = []
    upgrades: list[Upgrade] = []
    for child in selection.children:
        if _holds_figures(child, selection):
            members.append(child)
        else:
            upgrades += _upgrades(child)
    is_one, doubts = _is_itself_a_figure(selection, members, upgrades)
    inner = [model for m in members for model in _models(m, unit, army, carried or is_one)]
    unselected = _unselected_gear(selection)
    if is_one:
        model = _model(selection, unit, army, carried)
        upgrades += (replace(upgrade, count=model.count) for upgrade in unselected)
        models = [*with_upgrades_dealt([model], upgrades, squad=False), *inner]
    else:
        if len(inner) == 1 and not inner[0].own_name:
            inner = [replace(inner[0], own_name=selection.own_name)]
        upgrades += (replace(upgrade, shared=True) for upgrade in unselected)
        models = with_upgrades_dealt(inner, upgrades, squad=True)
    first = replace(models[0], doubts=(*selection.doubts, *doubts, *models[0].doubts))
    return [first, *models[1:]]


def _is_itself_a_figure(
    selection: Selection, members: list[Selection], upgrades: list[Upgrade]
) -> tuple[bool, tuple[str, ...]]:
    """Whether a selection is itself a figure, beside any members, and any doubt of that."""
    name = selection.name
    character = any(has_keyword(category, "character") for category in selection.categories)
    squad = has_main_noun(name, "squad") or (is_plural(name) and not character)
    if not members:
        if squad and selection.type == "unit" and selection.number == 1 == split_count(name)[0]:
            return True, (f"The roster gives no models for {name}, so it is counted as one.",)
        return True, ()
    if squad or any(main_stems(member.name) == main_stems(name) for member in members):
        armed = any(upgrade.kind == "weapon" for upgrade in upgrades)
        return selection.type == "model" and armed and bool(selection.figure_profiles), ()
    if selection.type == "model":
        return True, ()
    own = set(main_stems(name))
    profiles = [set(main_stems(profile.name)) for profile in selection.figure_profiles]
    if not any(own <= profile or (character and own & profile) for profile in profiles):
        return False, ()
    arms = ("weapon", "gear") if character else ("weapon",)
    if not any(u.kind in arms and not has_main_noun(u.text, "grenade") for u in upgrades):
        return False, (f"{name} has no weapon of its own, so it is read as a squad's name.",)
    return True, () if character else (f"{name} is counted as a figure, beside those in it.",)


def _model(selection: Selection, unit: Selection, army: str, carried: bool) -> RosterModel:
    """A selection that is a figure as a model, as yet without upgrades."""
    each, name = split_count(selection.name)
    count, doubts = selection.number, []
    if each > 1:
        count *= each
        doubts.append(f'Read {selection.number} of "{selection.name}" as {count} figures.')
    if carried and selection.type == "unit" and not selection.figure_profiles:
        doubts.append(
            f"The roster has {name} as a unit, so it is counted as {counted(count, 'figure')}. "
            "It has no figure's profile: skip it if it is a weapon."
        )
    return RosterModel(
        name=name,
        own_name=selection.own_name,
        count=count,
        unit=unit.name,
        army=army,
        categories=selection.categories,
        unit_categories=() if carried else unit.categories,
        notes=selection.notes,
        doubts=tuple(doubts),
    )


def _upgrade_kind(selection: Selection) -> UpgradeKind:
    kinds = {profile.kind for profile in selection.profiles}
    return "weapon" if "weapon" in kinds else "gear" if "gear" in kinds else "other"


def _upgrades(selection: Selection) -> Iterator[Upgrade]:
    """An upgrade and those within it. One that only groups weapons gives just the weapons."""
    inner = [upgrade for child in selection.children for upgrade in _upgrades(child)]
    name, kind = selection.name, _upgrade_kind(selection)
    inner_gear = {main_stems(upgrade.text) for upgrade in inner if upgrade.kind != "other"}
    if selection.gear_profiles:
        groups = all(main_stems(p.name) in inner_gear for p in selection.gear_profiles)
    else:
        groups = any(set(gear) & set(stems(name)) for gear in inner_gear)
    if (sorts := _grenade_sorts(name)) and not groups:
        yield from (Upgrade(sort, selection.number, "weapon") for sort in sorts)
    elif not groups:
        yield Upgrade(name, selection.number, kind)
    yield from inner


def _grenade_sorts(name: str) -> list[str]:
    """The two names in one such as "Frag and Krak grenades", or else none."""
    pair = _PAIR.fullmatch(name)
    return [f"{pair[1]} {pair[3]}", f"{pair[2]} {pair[3]}"] if pair else []


def _unselected_gear(selection: Selection) -> list[Upgrade]:
    """The gear that a model or a squad has as a profile, with no selection to stand for it."""
    if not selection.gear_profiles:
        return []
    seen = {main_stems(name) for name in _names_within(selection)}
    gear = []
    for profile in selection.profiles:
        name = _FIRING_MODE.sub("", profile.name)
        if profile.kind != "figure" and main_stems(name) not in seen:
            seen.add(main_stems(name))
            gear.append(Upgrade(name, 1, profile.kind))
    return gear


def _names_within(selection: Selection) -> Iterator[str]:
    """The names of all the selections and gear profiles inside a selection."""
    for child in selection.children:
        yield child.name
        yield from (profile.name for profile in child.gear_profiles)
        yield from _grenade_sorts(child.name)
        yield from _names_within(child)
