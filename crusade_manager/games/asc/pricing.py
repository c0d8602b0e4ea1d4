"""What a force costs, and the rules that it breaks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.item_names import as_named
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import (
    PricedList,
    PricedUnit,
    PriceLine,
    Problem,
    Stat,
    TextGrid,
    summary_of,
)
from crusade_manager.core.words import counted, listed, signed, times
from crusade_manager.games.asc import forces, wording
from crusade_manager.games.asc.catalogue import describe_card
from crusade_manager.games.asc.entries import SIDE_NAMES, Brood, ForceCard, Side
from crusade_manager.games.asc.loadout import Loadout, loadout_of
from crusade_manager.games.asc.profiles import Profile

_SHORTAGES: dict[forces.CounterSet, tuple[str, str]] = {
    "squad": ("too-many-squads", "squads and heroes"),
    "blip": ("too-many-bought-blips", "Tyranid blips bought"),
    "slave": ("too-many-mind-slaves", "mind slave squads and Hybrids"),
}


def price(catalogue: Catalogue, army: ArmyList) -> PricedList:
    """A list with each unit's price, and all the rules that it breaks."""
    side = forces.side_of(catalogue, army)
    units: list[PricedUnit] = []
    problems: list[Problem] = []
    taken: Counter[forces.CounterSet] = Counter()
    for unit, card, first in forces.numbered_units(catalogue, army):
        loadout = loadout_of(catalogue, card, unit.gear)
        units.append(_priced(catalogue, unit, loadout, first))
        problems += _unit_problems(catalogue, unit, loadout, side)
        taken[forces.SET_OF_ROLE[card.role]] += unit.count
    findings = (*_counter_problems(taken), *problems, *_list_problems(catalogue, army, side))
    return PricedList(limit=army.limit, units=tuple(units), findings=findings)


def wrong_side(card: ForceCard, side: Side) -> str:
    """Why `side` may not have the card, or nothing."""
    return "" if card.side == side else f"Only the {SIDE_NAMES[card.side]} may have it."


def _priced(catalogue: Catalogue, unit: Unit, loadout: Loadout, first: int) -> PricedUnit:
    card, profiles = loadout.card, loadout.profiles
    picks = [m.arms[0] for choice in loadout.choices for m in choice.chosen if m.arms]
    named = [i for i in loadout.arms if i in unit.item_names and i not in picks]
    shown = (catalogue[armament] for armament in ([*picks, *named] if picks else loadout.arms))
    return PricedUnit(
        key=unit.key,
        name=unit.name or card.name,
        type_name=card.name,
        count=unit.count,
        lines=(PriceLine(card.name, card.cost, card.is_estimate("cost")),),
        figures=max(len(profiles), 1),
        noun="blip" if card.role == "random-blip" else "figure",
        models=tuple(profile.name for profile in profiles),
        summary=summary_of(as_named(entry, unit.item_names) for entry in shown)
        or describe_card(catalogue, card),
        badges=_badges(forces.SET_OF_ROLE[card.role], first, unit.count),
        stats=tuple(_stats(profiles)),
        grids=_grids(profiles),
    )


def _badges(counter: forces.CounterSet, first: int, count: int) -> tuple[str, ...]:
    """The letters of the counters that a unit takes. A bought blip's is not known yet."""
    if counter == "blip":
        return ()
    noun, start = forces.COUNTER_NOUNS[counter], forces.letter(counter, first)
    end = forces.letter(counter, first + count - 1)
    return (f"{noun} {start}" if count == 1 else f"{noun}s {start}–{end}",)


def _stats(profiles: Sequence[Profile]) -> Iterator[Stat]:
    if profiles:
        yield Stat("Models", str(len(profiles)))
    if leaders := [profile for profile in profiles if profile.command]:
        working = ", ".join(f"{profile.name} {signed(profile.command)}" for profile in leaders)
        yield Stat("Extra actions", signed(sum(profile.command for profile in leaders)), working)
    if fate := sum(profile.fate for profile in profiles):
        yield Stat("Fate", str(fate))
    if psi := sum(profile.psi for profile in profiles):
        yield Stat("Psi", str(psi))


def _grids(profiles: Sequence[Profile]) -> tuple[TextGrid, ...]:
    models = tuple(
        (times(number, wording.model_title(profile)), *wording.stat_cells(profile))
        for profile, number in Counter(profiles).items()
    )
    attacks = tuple(
        (
            w.name + (" A" if w.area else ""),
            wording.snap_text(w),
            wording.aimed_text(w),
            wording.ammo_text(w),
        )
        for w in dict.fromkeys(weapon for profile in profiles for weapon in profile.weapons)
    )
    grids = (
        TextGrid(("Model", "Speed", "React", "Armour / cover", "Close combat"), models),
        TextGrid(("Weapon", "Snap (range)", "Aimed (range)", "Ammo"), attacks),
        TextGrid(("Key",), ((wording.CARD_KEY,),) if profiles else ()),
    )
    return tuple(grid for grid in grids if grid.rows)


def _unit_problems(
    catalogue: Catalogue, unit: Unit, loadout: Loadout, side: Side
) -> Iterator[Problem]:
    name = unit.name or loadout.card.name
    if reason := wrong_side(loadout.card, side):
        yield Problem("wrong-side", f"{name}: {reason}", unit.key)
    if loadout.foreign:
        weapons = listed((catalogue[i].name for i in loadout.foreign), "or")
        yield Problem("weapon-not-allowed", f"{name}: its force card has no {weapons}.", unit.key)
    if loadout.surplus:
        weapons = listed(catalogue[i].name for i in loadout.surplus)
        message = f"{name}: more weapons than models to carry them ({weapons} left over)."
        yield Problem("too-many-weapons", message, unit.key)


def _counter_problems(taken: Counter[forces.CounterSet]) -> Iterator[Problem]:
    if not taken:
        yield Problem("empty-force", "The force has no units yet.")
    for counter, (code, what) in _SHORTAGES.items():
        most = forces.COUNTERS[counter]
        if taken[counter] > most:
            letters = f"A–{forces.letter(counter, most - 1)}"
            yield Problem(code, f"{taken[counter]} {what}, but only {most} counters ({letters}).")


def _list_problems(catalogue: Catalogue, army: ArmyList, side: Side) -> Iterator[Problem]:
    filled, blips = len(catalogue.among(army.options, Brood)), forces.COUNTERS["blip"]
    if side != "tyranids":
        if filled:
            yield Problem("wrong-side", "Only the Tyranids fill blips with broods.")
    elif filled > blips:
        yield Problem("too-many-broods", f"{filled} broods, but only {blips} blips (A–P) to fill.")
    elif filled < blips:
        message = f"The usual mix of broods fills {counted(blips - filled, 'blip')} of the {blips}."
        yield Problem("usual-broods", message, note=True)
    size = forces.assault_size(catalogue, side, army.limit)
    if size.limit(side) != army.limit:
        message = f"No assault gives the {SIDE_NAMES[side]} {army.limit} points."
        nearest = f"The nearest gives them {size.limit(side)}."
        yield Problem("unusual-limit", f"{message} {nearest}", note=True)
