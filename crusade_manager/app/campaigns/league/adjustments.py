"""The organiser's ruling on a side or on one figure, and a preview of it."""

from msgspec import Struct

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import points
from crusade_manager.league import experience, outcomes
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Adjusted, Fact, Fate
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.standings import standings
from crusade_manager.league.state import Figure, Side
from crusade_manager.league.tables import EXPERIENCE, TREASURY, Effects

MARK_NAME = "Ruling"
"""What a roster calls a change of stats or abilities that the organiser has not named."""


class Adjustment(Struct, frozen=True, kw_only=True):
    """What the organiser asks for. Its numbers are added to those that there are."""

    side: int
    figure: int = 0
    """A figure's key, or 0 for the side as a whole."""
    vp: int = 0
    points: int = 0
    budget: int = 0
    counters: dict[str, int] = {}
    """What to add to each counter, by id. Experience and the treasury are counters too."""
    stats: dict[str, int] = {}
    ability: str = ""
    name: str = ""
    """What to call the mark that its stats and ability make."""
    removing: int | None = None
    """The index of the mark that the figure loses."""
    fate: Fate | None = None


def counters_of(
    context: LeagueContext, side: Side, figure: Figure | None
) -> dict[str, tuple[str, int]]:
    """The name and amount of each counter that a figure keeps or, without one, a side, by id."""
    terms = context.league.terms.growth_terms
    held = (figure or side).counters
    found = {c.id: held.get(c.id, 0) for c in terms.counters if c.for_side == (figure is None)}
    if figure is None and terms.treasury:
        found = {TREASURY: side.treasury} | found
    if figure and experience.earns(context.league, figure):
        found = {EXPERIENCE: figure.xp} | found
    return {counter: (terms.counter_names[counter], amount) for counter, amount in found.items()}


def preview(league: LeagueController, wanted: Adjustment) -> list[str]:
    """Each thing that an adjustment would change, as in "FV +2 → +3"."""
    facts = _facts(league.context, wanted, "A preview")
    if not facts:
        return []
    after = recording.context_after(league.workspace, league.campaign, *facts)
    was, now = (_values(context, wanted) for context in (league.context, after))
    lines = [f"{name} {a} → {b}" for (name, a), (_, b) in zip(was, now, strict=True) if a != b]
    if wanted.ability:
        lines.insert(0, f"Gains {after.abilities[wanted.ability]}")
    if wanted.removing is not None:
        mark = league.league.side(wanted.side).figure(wanted.figure).marks[wanted.removing]
        lines.insert(0, f"Loses {mark.name}")
    return lines


def adjust(league: LeagueController, wanted: Adjustment, reason: str) -> None:
    """Store an adjustment as one step."""
    if not preview(league, wanted):
        raise Refusal("that would change nothing")
    side, facts = league.league.side(wanted.side), _facts(league.context, wanted, reason.strip())
    whom = side.figure(wanted.figure).name if wanted.figure else side.name
    league.store(league.campaign.journal.add(f"The organiser adjusts {whom}", *facts))


def _facts(context: LeagueContext, wanted: Adjustment, reason: str) -> list[Fact]:
    side = context.league.side(wanted.side)
    figure = side.figure(wanted.figure) if wanted.figure else None
    effects = Effects(
        name=wanted.name.strip() or MARK_NAME,
        stats={stat: steps for stat, steps in wanted.stats.items() if steps},
        abilities=(wanted.ability,) if wanted.ability else (),
        counters={c: amount for c, amount in wanted.counters.items() if amount and c != TREASURY},
    )
    removing = figure.marks[wanted.removing] if figure and wanted.removing is not None else None
    facts: list[Fact] = []
    if effects.has_effects or removing:
        facts.append(outcomes.ruling(context, side, figure, effects, reason, removing))
    adjusted = Adjusted(
        side=side.id,
        reason=reason,
        vp=wanted.vp,
        points=wanted.points,
        budget=wanted.budget,
        treasury=wanted.counters.get(TREASURY, 0),
        figure=wanted.figure if wanted.fate else 0,
        fate=wanted.fate or "ready",
    )
    if adjusted != Adjusted(side=side.id, reason=reason):
        facts.append(adjusted)
    return facts


def _values(context: LeagueContext, wanted: Adjustment) -> list[tuple[str, str]]:
    """All that an adjustment can change, by name, as it is in this league."""
    league = context.league
    side = league.side(wanted.side)
    figure = side.figure(wanted.figure) if wanted.figure else None
    numbers = [*counters_of(context, side, figure).values()]
    values = []
    if figure:
        profile = outcomes.FigureProfile(context, side, figure)
        values += [(n, profile.stats.get(stat, "")) for stat, n in context.options.stats.items()]
        values.append(("State:", state_in_words(league, side, figure)))
        numbers += [("Price", profile.price), ("The side's value", side.value)]
    else:
        place = next(place for place in standings(league) if place.side.id == side.id)
        numbers += [("VP", side.vp), ("League points", place.points), ("Place", place.number)]
        if not league.terms.growth_terms.treasury:
            numbers.append(("Budget", league.budget(side)))
    return values + [(name, points(number)) for name, number in numbers]
