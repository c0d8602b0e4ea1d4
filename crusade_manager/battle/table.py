"""The source that a battle's rules ask for dice, choices and orders."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.orders import Answer, Order, OrderRequest, OrderRules
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.random_bot import random_order
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD
from crusade_manager.core.dice import (
    KEEP,
    Chances,
    Choice,
    Option,
    Pool,
    Reading,
    Role,
    Roll,
    Rolled,
    Source,
    Topic,
)
from crusade_manager.core.errors import Refusal

T = TypeVar("T")
Question = Roll | Choice | OrderRequest
OddsIf = Callable[[str], Chances | None]
"""The odds that follow an option, by its key, or None if they cannot be worked out."""


class Attack(Struct, frozen=True, omit_defaults=True):
    """Whose attack a line of the log tells, for the replay to draw."""

    actor: int
    target: int = 0
    at: Point | None = None
    """Where it is aimed. A target that it takes out is no longer in the picture."""


class Fall(Struct, frozen=True, omit_defaults=True):
    """Who is taken out in a line of the log, where, and by whom."""

    piece: int
    at: Point | None = None
    by: int = 0


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One line of the log."""

    text: str
    side: int = NEUTRAL
    dice: tuple[tuple[int, int, str], ...] = ()
    """Each die that was rolled: its face, how many faces it has, and its colour."""
    secret: bool = False
    """Only `side` may read it."""
    working: bool = False
    """It is arithmetic or a choice, which is shown on demand, as dice are."""
    attack: Attack | None = None
    fall: Fall | None = None

    @property
    def plain(self) -> bool:
        """Whether it is part of the story, and not of its working."""
        return not (self.dice or self.working)


class Players(Struct, frozen=True):
    """Who answers. It may change at any point of a battle."""

    seats: tuple[str, ...]
    """HUMAN, STANDARD or RANDOM for each side."""
    real_dice: bool = False
    """People roll their own dice and enter them."""
    standing: tuple[tuple[Topic, ...], ...] = ()
    """For each side, the questions that its person leaves to the app."""

    def standing_of(self, side: int) -> tuple[Topic, ...]:
        return self.standing[side] if 0 <= side < len(self.standing) else ()


class Waiting(Exception):
    """Raised to stop a stage at a question that only a person can answer."""

    def __init__(self, question: Question, side: int) -> None:
        super().__init__(question)
        self.question = question
        self.side = side


class Table(Source):
    """The source of a battle's dice, choices and orders.

    It answers from `given` while they last, then from the dice and the bots. The n-th die of a
    stage always gets the same random number, so neither undoing nor reloading rerolls one. A bot's
    random numbers depend only on how far the stage has come.
    """

    side = NEUTRAL
    """Whose rolls, choices and lines these are. `order` sets it, and so may a rule."""
    secret = False
    """While a rule sets this, lines and rolls are for `side` alone."""

    def __init__(
        self,
        engine: OrderRules,
        state: Any,
        seeds: tuple[int, int],
        players: Players,
        given: Sequence[Answer] = (),
        on_beat: "Callable[[Table], None] | None" = None,
    ) -> None:
        self.answers: list[Answer] = []
        self.lines: list[LogLine] = []
        self._engine, self._state = engine, state
        self._seeds = seeds
        self._random: Callable[[], float] | None = None
        self._players = players
        self._given = given
        self._on_beat = on_beat
        self._parties: dict[Role, int] = {}
        self._odds_if: OddsIf | None = None

    def order(self, request: OrderRequest) -> Order:
        """A legal order from the side that is asked. NEUTRAL is always played by the bot."""
        if self._on_beat:
            self._on_beat(self)
        self.side = request.side
        engine, state, done = self._engine, self._state, len(self.answers)
        order: Answer | None
        if done < len(self._given):
            order = self._given[done]
            if not isinstance(order, Order):
                raise Refusal("an order is needed now")
        elif (seat := self._seat()) == STANDARD:
            order = engine.decide(
                engine.seen_by(state, request.side), request, BotRandom(*self._seeds, done)
            )
        elif seat == RANDOM:
            order = random_order(engine, state, request, BotRandom(*self._seeds, done))
        else:
            standing = self._players.standing_of(request.side)
            order = engine.unasked_order(engine.seen_by(state, request.side), request, standing)
            if order is None:
                raise Waiting(request, request.side)
        if refusal := engine.refusal(state, request, order):
            if done < len(self._given):
                raise Refusal(refusal)
            raise AssertionError(f"a bot gave {order} for {request}: {refusal}")
        self.answers.append(order)
        return order

    def between(self, attacker: int, defender: int) -> "Table":
        """This table, set for an attack between two sides. The attacker's rolls come first."""
        self.side, self._parties = attacker, {"attacker": attacker, "defender": defender}
        return self

    def by(self, role: Role) -> "Table":
        """This table, with `side` set to that party of the latest `between`."""
        self.side = self._parties.get(role, self.side)
        return self

    def beat(self) -> None:
        """End a step of the replay here. Each order starts a new one anyway."""
        if self._on_beat:
            self._on_beat(self)

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        """Roll a pool for `side`, or take its recorded or typed faces, and return the reading."""
        if self._random is None:
            self._random = Random(self._seeds[0] * 1_000_003 + self._seeds[1]).random
        random, done = self._random, len(self.answers)
        faces = tuple([die.faces[int(random() * len(die.faces))] for die in pool])
        if done < len(self._given) or self._players.real_dice:
            faces = self._entered(pool, purpose, reading.label, faces)
        self.shown = faces
        self.answers += faces
        if self.narrating and pool:
            drawn = zip(faces, pool, strict=True)
            dice = tuple((f, len(die.faces), die.colour) for f, die in drawn if not die.labels)
            text = purpose if dice else str(Rolled(pool, purpose, faces))
            self.lines.append(LogLine(text, self.side, dice, self.secret, working=not dice))
        return reading.of(pool, faces)

    def choose(
        self,
        prompt: str,
        options: Sequence[Option],
        policy: str,
        any_bot: bool = False,
        *,
        topic: Topic | None = None,
    ) -> str:
        """The key of the option that `side` takes: as recorded, or else as its player picks.

        A bot follows `policy`, though the random one does so only with `any_bot`. For a person,
        `Waiting` is raised, unless `topic` has a standing answer or the options lead to the same.
        """
        if len(options) == 1:
            return options[0].key
        done = len(self.answers)
        key = policy
        if done < len(self._given):
            key = str(self._given[done])
            if all(option.key != key for option in options):
                raise Refusal("that is not one of the options", prompt)
        elif (seat := self._seat()) == RANDOM and not any_bot:
            key = BotRandom(*self._seeds, done).pick(options).key
        elif seat == HUMAN:
            key = self._persons_choice(Choice(prompt, tuple(options), policy), topic)
        self.answers.append(key)
        if self.narrating:
            self.explain("{} {}", prompt, next(o.label for o in options if o.key == key))
        return key

    @contextmanager
    def weighing(self, odds_if: OddsIf) -> Iterator[None]:
        """Put these odds beside the options of whatever a person is asked to choose meanwhile."""
        self._odds_if = odds_if
        try:
            yield
        finally:
            self._odds_if = None

    def say(self, text: str, *values: object) -> None:
        if self.narrating:
            told = text.format(*values) if values else text
            self.lines.append(LogLine(told, self.side, secret=self.secret))

    def explain(self, text: str, *values: object) -> None:
        if self.narrating:
            told = text.format(*values) if values else text
            self.lines.append(LogLine(told, self.side, secret=self.secret, working=True))

    def tell(self, event: Attack | Fall, text: str, *values: object) -> None:
        """Say a line that tells of an attack or of a casualty, for the replay and the report."""
        if self.narrating:
            attack, fall = (event, None) if isinstance(event, Attack) else (None, event)
            told = text.format(*values) if values else text
            self.lines.append(LogLine(told, self.side, (), self.secret, attack=attack, fall=fall))

    def _persons_choice(self, choice: Choice, topic: Topic | None) -> str:
        """The key that needs no asking. If there is none, `Waiting` is raised, with the odds."""
        weighed = [self._odds_if(option.key) for option in choice.options] if self._odds_if else []
        odds = () if None in weighed else tuple(each or () for each in weighed)
        if topic and len(set(odds)) == 1:
            return KEEP.key if KEEP in choice.options else choice.policy
        if topic in self._players.standing_of(self.side):
            return choice.policy
        raise Waiting(replace(choice, odds=odds), self.side)

    def _seat(self) -> str:
        return self._players.seats[self.side] if self.side >= 0 else STANDARD

    def _entered(
        self, pool: Pool, purpose: str, reads: str, thrown: tuple[int, ...]
    ) -> tuple[int, ...]:
        """The faces that were given, then the app's own unless a person is to roll them."""
        done = len(self.answers)
        faces = []
        for die, face in zip(pool, self._given[done : done + len(pool)], strict=False):
            if not isinstance(face, int) or face not in die.faces:
                raise Refusal(f"that is not a face of a {die.name}", purpose)
            faces.append(face)
        seat = self._players.seats[self.side] if self.side >= 0 else HUMAN
        by_hand = self._players.real_dice and seat == HUMAN and not self.secret
        if len(faces) < len(pool) and by_hand:
            raise Waiting(Roll(pool, purpose, reads, tuple(faces)), self.side)
        return (*faces, *thrown[len(faces) :])
