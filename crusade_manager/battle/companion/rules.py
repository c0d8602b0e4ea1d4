"""What a game provides so that the companion can keep track of it.

Every number comes from the game's `CombatRules`. A `Companion` says only which of their situations
are on offer, how marks fill in a situation's form, and which marks a result leaves.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from crusade_manager.battle.companion.cards import Card, Figure
from crusade_manager.battle.setup import FigureResult, Result, Setup
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.fields import Value
from crusade_manager.core.situations import (
    CombatRules,
    Odds,
    PreparedRule,
    RuleResult,
    Situation,
)

Values = Mapping[str, Value]


class Way(Struct, frozen=True):
    """One way to attack, such as a weapon, or one test."""

    key: str
    label: str
    situation: Situation[Any]
    values: Values
    """What the figures' profiles put into the situation's form."""


class Attack(Struct, frozen=True):
    """An attack with its form filled in. In a test, one figure is both attacker and target."""

    attacker: Figure
    target: Figure
    way: Way
    values: Values

    @property
    def action(self) -> str:
        return self.way.situation.id

    @property
    def is_test(self) -> bool:
        return self.attacker.id == self.target.id


class Change(Struct, frozen=True):
    """So many more of a mark on a figure. A negative count takes it off."""

    figure: int
    mark: str
    count: int = 1


class Shortcut(Struct, frozen=True):
    """An outcome that the players may give in place of the dice."""

    key: str
    label: str
    sentence: str = ""
    changes: tuple[Change, ...] = ()


class Reminder(Struct, frozen=True):
    """A rule to remember now. It may offer a figure's test, by the id of its situation."""

    text: str
    figure: int = 0
    test: str = ""


class Ending(Struct, frozen=True):
    """One answer to a companion's `ending_question`."""

    key: str
    label: str
    winner: int | None


class Companion(ABC):
    """One game on a real table, as its setup settles it."""

    combat: ClassVar[CombatRules]
    attacks: ClassVar[tuple[str, ...]]
    tests: ClassVar[tuple[str, ...]]
    """The ids of the situations that take two figures, and of those that take one."""
    covers: ClassVar[Mapping[str, tuple[str, Values]]]
    """Each kind of cover's label and form values, by a permanent key. The open is ""."""
    asked_first: ClassVar[tuple[str, ...]] = ()
    """The keys of the open fields that most attacks depend on."""
    unmarked: ClassVar[frozenset[str]] = frozenset()
    """The outcomes and events after which the players have something to mark themselves."""
    told_in_full: ClassVar[frozenset[str]] = frozenset()
    """The outcomes and events whose sentences say more than the marks that they leave."""
    shortcuts_follow_odds: ClassVar[bool] = True
    """Whether `shortcuts` reads an attack's odds, which are then worked out after each die."""
    ending_question: ClassVar[str] = "Who won?"
    objective = ""
    """The label of a tick box that goes with the ending, if there is one."""

    def __init__(
        self,
        setup: Setup,
        catalogue: Catalogue,
        cards: Sequence[Card],
        last_turn: int,
        allied: bool = False,
    ) -> None:
        self.setup, self.catalogue = setup, catalogue
        self.cards = {card.id: card for card in cards}
        self.sides = list(dict.fromkeys(card.side for card in cards))
        """Those that have cards, which the neutral forces may."""
        self.last_turn, self.allied = last_turn, allied

    @abstractmethod
    def form_values(self, action: str, attacker: Figure, target: Figure) -> Values:
        """What the marks put into a situation's form. Keys that it lacks are dropped."""

    @abstractmethod
    def changes(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        """The marks that a result leaves."""

    @abstractmethod
    def reminders(self, figures: Sequence[Figure]) -> Iterator[Reminder]:
        """What to remember in this turn, about the figures that are still in the game."""

    def attack_reminders(self, attack: Attack) -> Iterator[Reminder]:
        """What to remember before this attack."""
        yield from ()

    def profile(self, figure: Figure) -> Any:
        """A figure's profile as its marks leave it."""
        return figure.card.profile

    def offers(self, attack: Attack) -> bool:
        """Whether a way suits these figures, beyond their being able to fill its roles."""
        return True

    def obstacle(self, attack: Attack) -> str:
        """A sentence on why the marks rule this attack out, or ""."""
        return ""

    def is_blow(self, attack: Attack) -> bool:
        """Whether it is made hand to hand, where there is no range to be out of."""
        return attack.action == "melee"

    def can_succeed(self, odds: Odds) -> bool:
        """Whether an attack with these odds can do anything to its target."""
        return odds.harm() > 0

    def shortcuts(self, attack: Attack, rule: PreparedRule, odds: Odds | None) -> list[Shortcut]:
        """The outcomes that may be given in place of dice. With `odds`, only the possible ones."""
        outcomes = [outcome for outcome, _ in odds.outcomes] if odds else rule.outcomes
        return [
            Shortcut(o.key, o.label, o.sentence, tuple(self.changes(attack, RuleResult(o.key))))
            for o in outcomes
        ]

    def group_label(self, group: str) -> str:
        """The label of the button that brings in a `Card.group`. Groups may share one."""
        return f"Add: {group.rpartition(' ')[0]}"

    def endings(self) -> list[Ending]:
        if self.allied:
            return [Ending("0", "The allies won", 0), Ending("draw", "The allies failed", None)]
        sides = enumerate(self.setup.sides)
        wins = [Ending(str(number), f"{side.name} won", number) for number, side in sides]
        return [*wins, Ending("draw", "It was a draw", None)]

    def result(
        self, figures: Sequence[Figure], turns: int, ending: Ending, objective: bool
    ) -> Result:
        """How the game came out, from the figures that took part. Refuses an impossible ending."""
        fates = tuple(self.fate(figure, figures) for figure in figures if figure.card.side >= 0)
        reason = f"{ending.label}." if self.allied else ""
        return Result(winner=ending.winner, reason=reason, turns=turns, fates=fates)

    def fate(self, figure: Figure, figures: Sequence[Figure]) -> FigureResult:
        card, killer = figure.card, self.cards.get(figure.marked.by) if figure.out else None
        kills = sum(other.out and other.marked.by == card.id for other in figures)
        by = (killer.side, killer.unit, killer.number) if killer else None
        return FigureResult(card.side, card.unit, card.number, card.name, figure.out, kills, by)
