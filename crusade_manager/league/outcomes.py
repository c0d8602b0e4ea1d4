"""What a table's row or a ruling does to one figure or side: scars, Bionics and the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.core.careers import MarkKind
from crusade_manager.core.dice import Played
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital, counted, listed, points, signed
from crusade_manager.league import rosters, treasury
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.growth_facts import Foe, Outcome, OutcomeApplied
from crusade_manager.league.state import Figure, Side
from crusade_manager.league.tables import SCARS, TREASURY, Effects, RollTable

BIONICS = "Bionics"


class FigureProfile:
    """One figure's stats, abilities, price and problems, with the marks that it is given."""

    def __init__(self, context: LeagueContext, side: Side, figure: Figure) -> None:
        army = rosters.with_its_leader(context, side, figure)
        traits, priced = context.traits(army)[figure.key], context.edition.price(army)
        self.stats, self.abilities = traits.stats, traits.abilities
        unit = priced.units[army.position(figure.key)]
        self.price, self.shown = unit.each, {stat.label: stat.value for stat in unit.stats}
        self.problems = {problem.code for problem in priced.findings if problem.unit == figure.key}


def with_mark(figure: Figure, outcome: Outcome) -> Figure:
    """A copy of a figure that has one more mark."""
    return replace(figure, marks=[*figure.marks, outcome])


def effects_in_words(context: LeagueContext, effects: Effects) -> list[str]:
    """Each thing that a row would do, in a few words."""
    words = [*_lasting_words(context, effects), *_passing_words(context, effects)]
    if effects.capture:
        words.append("captured")
    if effects.grudge:
        words.append("a grudge")
    return words


def _lasting_words(context: LeagueContext, effects: Effects) -> Iterator[str]:
    for stat, steps in effects.stats.items():
        label = context.options.stats.get(stat, stat)
        yield f"{label} {'better' if steps > 0 else 'worse'} by {abs(steps)}"
    yield from (f"gains {context.abilities.get(a, a)}" for a in effects.abilities)


def _passing_words(context: LeagueContext, effects: Effects) -> Iterator[str]:
    if effects.misses:
        yield f"misses {counted(effects.misses, 'more game')}"
    names = context.league.terms.growth_terms.counter_names
    yield from (f"{names.get(c, c)} {signed(amount)}" for c, amount in effects.counters.items())


def outcome_for(
    context: LeagueContext,
    side: Side,
    figure: Figure,
    effects: Effects,
    kind: MarkKind = "other",
    foe: Foe | None = None,
    removing: Outcome | None = None,
) -> Outcome:
    """What these effects do to a figure, which at the same time loses the mark `removing`.

    Left out are a stat that can go no further, an ability that it has, and a capture or a grudge
    without a foe.
    """
    before = FigureProfile(context, side, figure)
    return outcome_and_profile(context, side, figure, before, effects, kind, foe, removing)[0]


def outcome_and_profile(
    context: LeagueContext,
    side: Side,
    figure: Figure,
    before: FigureProfile,
    effects: Effects,
    kind: MarkKind,
    foe: Foe | None = None,
    removing: Outcome | None = None,
) -> tuple[Outcome, FigureProfile]:
    """`outcome_for` and the figure's new profile, for a caller that has its present one."""
    rest = [*figure.marks]
    if removing:
        rest.remove(removing)
    figure = replace(figure, marks=rest)
    bare = FigureProfile(context, side, figure) if removing else before

    def stats_after(stat: str, steps: int) -> dict[str, str]:
        tried = with_mark(figure, Outcome(name="", stats={stat: steps}))
        return FigureProfile(context, side, tried).stats if steps else bare.stats

    def within_bounds(stat: str, steps: int) -> int:
        """The fewest steps that take a stat as far as these do."""
        furthest, one = stats_after(stat, steps), 1 if steps > 0 else -1
        return next((n for n in range(0, steps, one) if stats_after(stat, n) == furthest), steps)

    moved = {stat: within_bounds(stat, steps) for stat, steps in effects.stats.items()}
    captor = foe is not None and effects.capture and context.league.terms.growth_terms.captives
    grudge = foe is not None and effects.grudge
    outcome = Outcome(
        kind=kind,
        name=effects.name,
        text=effects.text,
        stats={stat: steps for stat, steps in moved.items() if steps},
        abilities=tuple(
            a for a in effects.abilities if a in context.abilities and a not in bare.abilities
        ),
        misses=effects.misses,
        counters=effects.counters,
        capture=captor,
        grudge=grudge,
        foe=foe if captor or grudge else None,
    )
    if effects.has_effects and not outcome.has_effects and not removing:
        nothing = ("it has no effect on this figure",)
        return Outcome(kind=kind, name=effects.name, changes=nothing), before
    after = FigureProfile(context, side, with_mark(figure, outcome))
    words = listed(_lasting_words(context, outcome))
    stopped = (
        f"{context.options.stats.get(stat, stat)} can go no further"
        for stat, steps in effects.stats.items()
        if moved[stat] != steps
    )
    outcome = replace(
        outcome,
        shows=effects.shows,
        words=f"{capital(words)}." if words else "",
        changes=(*_changes(context, outcome, before, after), *stopped),
        points=after.price - before.price + (removing.points if removing else 0),
    )
    return outcome, after


def _changes(
    context: LeagueContext, outcome: Outcome, before: FigureProfile, after: FigureProfile
) -> Iterator[str]:
    for stat, label in context.options.stats.items():
        if before.stats.get(stat) != after.stats.get(stat):
            yield f"{label} {before.stats[stat]} → {after.stats[stat]}"
    for label in context.options.derived_stats:
        if before.shown.get(label) != after.shown.get(label):
            yield f"{label} {before.shown[label]} → {after.shown[label]}"
    yield from (f"gains {context.abilities[ability]}" for ability in outcome.abilities)
    if before.price != after.price:
        yield f"price {before.price} → {after.price}"
    yield from _passing_words(context, outcome)
    if outcome.foe and outcome.capture:
        yield f"held by {context.league.side(outcome.foe.side).name}"
    if outcome.foe and outcome.grudge:
        yield f"against {outcome.foe.name}"


def previewed_changes(context: LeagueContext, side: Side, outcome: Outcome) -> list[str]:
    """An outcome's `changes`, with what it would leave in the treasury in place of the amount."""
    amount, has = outcome.counters.get(TREASURY, 0), side.treasury
    [plain] = _passing_words(context, Effects(name="", counters={TREASURY: amount}))
    balance = f"Treasury {points(has)} → {points(has + amount)}"
    return [balance if change == plain else change for change in outcome.changes]


def roll_row(dice: Played, table: RollTable, purpose: str) -> tuple[int, tuple[int, ...]]:
    """The index of the row that the dice pick, and their faces."""
    index = table.roll(dice, purpose)
    return index, dice.shown


def roll_scar(
    dice: Played, context: LeagueContext, side: Side, figure: Figure, foe: Foe | None
) -> Outcome:
    """A roll on the table of scars, for a figure that must miss a game."""
    table = context.tables[SCARS]
    index, faces = roll_row(dice, table, "Scar")
    return replace(outcome_for(context, side, figure, table.rows[index], "scar", foe), dice=faces)


def roll_on_table(
    dice: Played, context: LeagueContext, table: RollTable, side: Side, figure: Figure | None
) -> OutcomeApplied:
    """A roll between games, for a figure or, without one, for its side."""
    index, faces = roll_row(dice, table, table.name)
    kind: MarkKind = "scar" if table.id == SCARS else "other"
    fact = _applied(context, side, figure, table.rows[index], kind)
    return replace(fact, outcome=replace(fact.outcome, dice=faces), table=table.id)


def ruling(
    context: LeagueContext,
    side: Side,
    figure: Figure | None,
    effects: Effects,
    reason: str,
    removing: Outcome | None = None,
) -> OutcomeApplied:
    """The organiser changes a figure's stats, marks or counters or, without one, a side's."""
    if not reason.strip():
        raise Refusal("an adjustment needs a reason")
    fact = _applied(context, side, figure, effects, "other", removing)
    if not (fact.outcome.has_effects or removing):
        raise Refusal("that would change nothing")
    return replace(fact, reason=reason.strip())


def _applied(
    context: LeagueContext,
    side: Side,
    figure: Figure | None,
    effects: Effects,
    kind: MarkKind,
    removing: Outcome | None = None,
) -> OutcomeApplied:
    if figure is not None:
        outcome = outcome_for(context, side, figure, effects, kind, None, removing)
        fact = OutcomeApplied(side=side.id, figure=figure.key, name=figure.name, outcome=outcome)
        if removing is None:
            return fact
        named = [mark for mark in figure.marks if mark.name == removing.name]
        return replace(fact, removes=removing.name, removes_nth=named.index(removing))
    terms = context.league.terms.growth_terms
    counters = {c: amount for c, amount in effects.counters.items() if terms.is_for_side(c)}
    outcome = Outcome(name=effects.name, text=effects.text, counters=counters)
    outcome = replace(outcome, changes=tuple(_passing_words(context, outcome)))
    return OutcomeApplied(side=side.id, figure=0, name=side.name, outcome=outcome)


def mendable(figure: Figure) -> list[Outcome]:
    """The scars that Bionics can mend, which are those that made a stat worse."""
    scars = (mark for mark in figure.marks if mark.kind == "scar")
    return [scar for scar in scars if any(steps < 0 for steps in scar.stats.values())]


def bionics_price(context: LeagueContext, side: Side, figure: Figure) -> int:
    """What it costs to mend one of a figure's scars.

    That is the price of the game's own Bionics. If the figure has bought them already, the first
    scar is mended for nothing.
    """
    ability, before = context.options.bionics, FigureProfile(context, side, figure)
    if ability and ability not in before.abilities:
        fitted = with_mark(figure, Outcome(name=BIONICS, abilities=(ability,)))
        return FigureProfile(context, side, fitted).price - before.price
    if ability and all(mark.name != BIONICS for mark in figure.marks):
        return 0
    return context.league.terms.growth_terms.bionics_price


def mend(context: LeagueContext, side: Side, figure: Figure, scar: Outcome) -> OutcomeApplied:
    """Bionics in place of one of `mendable`, paid from the treasury if the league has one."""
    if figure.key not in side.living or figure.captor:
        raise Refusal(f"{figure.name} is not with {side.name}, and cannot be given Bionics")
    price = bionics_price(context, side, figure)
    if not context.league.terms.growth_terms.treasury:
        price = 0
    treasury.check_funds(side, price)
    effects = Effects(
        name=BIONICS,
        text=f"Mended: {scar.name}.",
        abilities=(context.options.bionics,) if context.options.bionics else (),
        counters={TREASURY: -price} if price else {},
        shows=True,
    )
    return _applied(context, side, figure, effects, "other", scar)
