"""A game's attacks and tests, described for a screen or a command that knows no game."""

from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import (
    Answer,
    Pending,
    Question,
    Recorded,
    Seeded,
    Source,
    Step,
    odds_of,
)
from crusade_manager.core.duels import Duel
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value, build, fields_of
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.names import spelled_alike, unknown
from crusade_manager.core.words import signed

CIRCUMSTANCES = "Circumstances"
"""The group of a form's fields that the Resolver shows first."""
R = TypeVar("R", bound=Struct)


class RuleResult(Struct, frozen=True):
    """What a situation's rule returns: the keys of one outcome and of any side events."""

    outcome: str
    also: tuple[str, ...] = ()
    injuries: tuple[tuple[int, ...], ...] = ()
    """What the target and then the attacker suffer, in the game's terms, if no key says."""


def result(outcome: str | int, **events: object) -> RuleResult:
    """A result with those side events that are true. `out_of_ammo` stands for "out-of-ammo"."""
    return RuleResult(str(outcome), tuple([k.replace("_", "-") for k, on in events.items() if on]))


class Outcome(Struct, frozen=True):
    """An outcome or a side event."""

    key: str
    """Permanent: scripts read it."""
    label: str
    sentence: str
    """Tells that it happened: "The target is knocked down." """
    harm: int = 0
    """Above 0 it harms the target, below 0 the attacker; the further from 0, the worse."""


class Modifier(Struct, frozen=True):
    """One thing that changes a roll, for showing the working."""

    source: str
    """Where it comes from: "Hard cover"."""
    amount: int | str
    """A number to add, or the effect in a few words: "+1 die"."""
    to: str = ""
    """The roll or value that it changes: "to hit"."""

    @property
    def effect(self) -> str:
        amount = signed(self.amount) if isinstance(self.amount, int) else self.amount
        return f"{amount} {self.to}".strip()

    def __str__(self) -> str:
        return f"{self.source}: {self.effect}"


class Odds(Struct, frozen=True):
    """The exact chance of each outcome and side event, in order. The impossible are left out."""

    outcomes: tuple[tuple[Outcome, Fraction], ...]
    also: tuple[tuple[Outcome, Fraction], ...]

    def harm(self) -> Fraction:
        """The chance that the target comes to harm."""
        return sum((p for outcome, p in self.outcomes if outcome.harm > 0), Fraction(0))


class Resolution(Struct, frozen=True, kw_only=True):
    """A rule played as far as its answers go. It has either a `question` or an `outcome`."""

    answers: tuple[Answer, ...]
    steps: tuple[Step, ...]
    working: frozenset[int] = frozenset()
    """Once it has an outcome, the places in `steps` of those that are arithmetic."""
    question: Question | None = None
    outcome: Outcome | None = None
    also: tuple[Outcome, ...] = ()
    found: RuleResult | None = None
    """What the rule returned, of which `outcome` and `also` are the words."""

    @property
    def sentence(self) -> str:
        return " ".join(told.sentence for told in (self.outcome, *self.also) if told)


class PreparedRule(Struct, frozen=True, kw_only=True):
    """A situation with its values filled in, ready for its odds or its dice."""

    rule: Callable[[Source], RuleResult]
    needed: str
    """The roll needed, in a line: "4+ to hit, then a Grit roll above 3 to stay up"."""
    outcomes: tuple[Outcome, ...]
    """All that the rule can return, in the order of a chart. Impossible ones do no harm."""
    events: tuple[Outcome, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    policy: tuple[str, ...] = ()
    """How the odds take each choice, a sentence each."""
    manual: tuple[str, ...] = ()
    """What is not automated and is left to the players, a sentence each."""

    def odds(self) -> Odds:
        """The exact chance of each outcome and each event that can happen."""
        outcomes = dict.fromkeys((outcome.key for outcome in self.outcomes), Fraction(0))
        events = dict.fromkeys((event.key for event in self.events), Fraction(0))
        for found, chance in odds_of(self.rule).items():
            outcomes[found.outcome] += chance
            for key in found.also:
                events[key] += chance
        return Odds(
            tuple((o, outcomes[o.key]) for o in self.outcomes if outcomes[o.key]),
            tuple((e, events[e.key]) for e in self.events if events[e.key]),
        )

    def resolve(
        self, answers: Iterable[Answer] = (), *, by_policy: bool = False, then: Seeded | None = None
    ) -> Resolution:
        """Play the rule from `answers`, as `Recorded` does. Spare answers are refused.

        To go on, add an answer to the resolution's and call again; to undo, drop one.
        """
        dice = Recorded(answers, by_policy=by_policy, then=then)
        try:
            found = self.rule(dice)
        except Pending as pending:
            question = pending.question
            so_far = (*dice.answers, *getattr(question, "given", ()))
            return Resolution(answers=so_far, steps=tuple(dice.steps), question=question)
        dice.finish()
        return Resolution(
            answers=tuple(dice.answers),
            steps=tuple(dice.steps),
            working=frozenset(dice.working),
            outcome={outcome.key: outcome for outcome in self.outcomes}[found.outcome],
            also=tuple(event for event in self.events if event.key in found.also),
            found=found,
        )

    def roll(self, seed: int | str) -> Resolution:
        """Play the rule to its end with seeded dice, taking choices by their policy."""
        return self.resolve(by_policy=True, then=Seeded(seed))


class Figure(Struct, frozen=True):
    """Someone or something that can attack or be attacked."""

    name: str
    profile: Any
    """The game's own record of it, complete without a catalogue."""
    detail: str = ""
    """Its type or its gear, to tell it from others."""
    count: int = 1
    unit: int = 0
    """The key of its unit, if it is from a list."""


class Preset(Struct, frozen=True):
    """One way for a figure to take part, usually named for the weapon."""

    label: str
    values: Mapping[str, Value]
    """Every value that depends on the figure, so that nothing is left from the one before."""


class Role(Struct, frozen=True):
    """A part that a figure can take in a situation."""

    label: str
    presets: Callable[[Any], tuple[Preset, ...]]
    """Given a figure's profile; the best first. Empty if the figure cannot take the part."""


class Situation(Struct, Generic[R], frozen=True, kw_only=True):
    """One action. Its form and its flags are the fields of its record (see `core.fields`)."""

    id: str
    name: str
    help: str
    example: R
    """The record that a form starts from."""
    prepare: Callable[[Catalogue, R], PreparedRule]
    attacker: Role | None = None
    target: Role | None = None
    armour: tuple[str, ...] = ()
    """The keys of the numbers that protect the target more as they rise."""
    unused: tuple[str, ...] = ()
    """The keys of a shared form's fields that can change nothing here. Their flags still parse."""

    @property
    def fields(self) -> tuple[Field, ...]:
        return fields_of(type(self.example))

    @property
    def offered(self) -> tuple[Field, ...]:
        """The fields that a form or a command's help shows."""
        return tuple(field for field in self.fields if field.key not in self.unused)

    @property
    def start(self) -> dict[str, Value]:
        return asdict(self.example)

    def set_up(self, catalogue: Catalogue, values: Mapping[str, object]) -> PreparedRule:
        """Check `values`, in which entries are named by id, and apply the rules to them."""
        return self.prepare(catalogue, self.record(catalogue, values))

    def record(self, catalogue: Catalogue, values: Mapping[str, object]) -> R:
        """The form that `values` fill in. Refuses any that is wrong."""
        record = build(type(self.example), values)
        for field in self.fields:
            if field.about.refers:
                value = getattr(record, field.key)
                for entry_id in value if isinstance(value, tuple) else (value,):
                    if entry_id or field.required:
                        catalogue.check_reference(field, entry_id)
        return record


class Apart(Struct, frozen=True):
    """The separate attacks that the figures of a joint attack could make instead."""

    name: str
    """Of the joint attack: "the Torrent of Fire"."""
    form: Any
    """The attack of one of them."""
    figures: int


def worst(outcomes: tuple[Outcome, ...], *keys: str) -> str:
    """The key of the worst harm to the target or, with none, to the attacker."""
    ranks = {o.key: (o.harm > 0, abs(o.harm), place) for place, o in enumerate(outcomes)}
    return max(keys, key=ranks.__getitem__)


class CarryOver(Struct, frozen=True):
    """How one attack leads to the next on the same target (see `core.series`)."""

    after: Callable[[Any, RuleResult], Any]
    """Given a form and its result: the form for the next attack, or None if the target is gone."""
    policy: str
    """What is carried over, in a sentence."""
    total: Callable[[tuple[Outcome, ...], str, str], str] = worst
    """Given one attack's outcomes, the key of the outcome so far and that of the latest."""
    outcomes: Callable[[tuple[Outcome, ...], int], tuple[Outcome, ...]] = lambda one, _: one
    """All that `total` can give, from one attack's outcomes and the number of attacks."""
    conditions: tuple[str, ...] = ()
    """The side events that are no longer told once the target is gone."""
    apart: Callable[[Any], Apart | None] = lambda _: None


class CellAttack(Struct, frozen=True):
    """The attack behind a cell of a match-up grid, as the Resolver's form sets it up."""

    action: str
    preset: str = ""
    """The label of the attacker's preset, if not its first."""
    values: Mapping[str, Value] = {}
    """Those that are neither the figures' own nor what the form starts from."""


class Measure(Struct, frozen=True):
    """A number for each pair of figures in a match-up grid."""

    id: str
    name: str
    help: str
    """What the number is the chance of, and what it assumes."""
    chance: Callable[[Any, Any], Fraction | None]
    """Given my figure's profile and theirs. None if mine cannot make such an attack."""
    needed: Callable[[Any, Any], str] | None = None
    """The roll behind a `chance` that is not None, short enough for a cell: "4+"."""
    needed_help: str = ""
    attack: Callable[[Any, Any], CellAttack] | None = None
    """The attack behind a `chance` that is not None. A duel has none."""


class CombatRules(Struct, frozen=True, kw_only=True):
    """What the Resolver, `odds` and `roll` need from a game."""

    situations: tuple[Situation[Any], ...]
    figures: Callable[[Catalogue, ArmyList], tuple[Figure, ...]]
    """Each distinct figure of a list, given the list's own catalogue."""
    types: Callable[[Catalogue], tuple[Figure, ...]]
    """A figure for each type in the catalogue."""
    duel: Callable[[Any, Any], Duel]
    """A melee to the end between two profiles. The first has charged."""
    duel_policy: str
    """What the duel assumes."""
    measures: tuple[Measure, ...]
    carry_over: Mapping[str, CarryOver]
    """For each attack that can be repeated on one target, by its situation's id."""
    edited: Callable[[Catalogue, Any, Any, Set[str]], Any]
    """A profile for a duel, with the values that some of a form's keys give it."""

    def situation(self, name: str) -> Situation[Any]:
        """The situation with this id or name, however it is spelled."""
        for situation in self.situations:
            if spelled_alike(name, situation.id) or spelled_alike(name, situation.name):
                return situation
        raise Refusal(unknown("action", name, [s.id for s in self.situations]))


def joined(first: Catalogue, second: Catalogue) -> Catalogue:
    """A catalogue for figures from two lists, each of which may carry entries of its own."""
    return first.extended(entry for entry in second if entry.id not in first)


def percent(chance: Fraction) -> str:
    """A chance written like "41.7%". Only the impossible is 0%, and the certain 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
