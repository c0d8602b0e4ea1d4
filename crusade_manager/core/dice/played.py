"""The sources that play a rule through once: seeded dice, and answers given beforehand."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from crusade_manager.core.dice.die import Die, Pool
from crusade_manager.core.dice.questions import (
    Answer,
    Choice,
    Chosen,
    Option,
    Pending,
    Roll,
    Rolled,
    Step,
    Topic,
)
from crusade_manager.core.dice.readings import Reading
from crusade_manager.core.dice.source import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed

T = TypeVar("T")


class Played(Source):
    """A source that plays a rule once.

    It keeps `answers`, which replay the rule, and `steps`, which tell it if it is narrating.
    """

    def __init__(self, narrating: bool) -> None:
        self.narrating = narrating
        self.answers: list[Answer] = []
        self.steps: list[Step] = []
        self.working: set[int] = set()
        """The places in `steps` of those that are arithmetic."""

    @abstractmethod
    def _faces(self, pool: Pool, purpose: str, reads: str) -> tuple[int, ...]: ...

    @abstractmethod
    def _option(self, prompt: str, options: Sequence[Option], policy: str) -> str: ...

    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        self.shown = faces = self._faces(pool, purpose, reading.label)
        self.answers += faces
        if self.narrating and pool:
            self.steps.append(Rolled(pool, purpose, faces))
        return reading.of(pool, faces)

    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        if len(options) == 1:
            return options[0].key
        key = self._option(prompt, options, policy)
        self.answers.append(key)
        if self.narrating:
            self.steps.append(Chosen(prompt, next(o for o in options if o.key == key)))
        return key

    def say(self, text: str, *values: object) -> None:
        if self.narrating:
            self.steps.append(text.format(*values) if values else text)

    def explain(self, text: str, *values: object) -> None:
        if self.narrating:
            self.working.add(len(self.steps))
            self.say(text, *values)


class Seeded(Played):
    """A source that rolls at once, and takes each choice by its policy."""

    def __init__(self, seed: int | str, *, narrating: bool = True) -> None:
        super().__init__(narrating)
        # Of Random's methods, only random() gives the same stream in every Python version.
        self._random = Random(seed).random

    def throw(self, pool: Pool) -> tuple[int, ...]:
        """Faces for `pool`, outside any rule: the app's answer to a pending roll."""
        random = self._random
        return tuple([die.faces[int(random() * len(die.faces))] for die in pool])

    def _faces(self, pool: Pool, purpose: str, reads: str) -> tuple[int, ...]:
        return self.throw(pool)

    def _option(self, prompt: str, options: Sequence[Option], policy: str) -> str:
        return policy


class Recorded(Played):
    """Replays answers, refusing one that does not fit, and raises `Pending` when they run out.

    With `by_policy`, a choice that the next answer does not name is taken by its policy. With
    `then`, those dice roll whatever is left unanswered.
    """

    def __init__(
        self,
        answers: Iterable[Answer],
        *,
        by_policy: bool = False,
        then: Seeded | None = None,
        narrating: bool = True,
    ) -> None:
        super().__init__(narrating)
        self._given = tuple(answers)
        self._used = 0
        self._by_policy = by_policy
        self._then = then

    def finish(self) -> None:
        """Refuse any answers that the rule did not ask for."""
        spare = self._given[self._used :]
        if spare and isinstance(spare[0], str):
            raise Refusal(f'"{spare[0]}" answers no question that was asked')
        if spare:
            used = sum(isinstance(answer, int) for answer in self.answers)
            raise Refusal(
                f"too many dice: the rule asked for {counted(used, 'die', 'dice')},"
                f" which leaves {', '.join(map(str, spare[:12]))}"
            )

    def _faces(self, pool: Pool, purpose: str, reads: str) -> tuple[int, ...]:
        given = self._given[self._used : self._used + len(pool)]
        faces = tuple(_face(die, answer, purpose) for die, answer in zip(pool, given, strict=False))
        self._used += len(faces)
        if len(faces) == len(pool):
            return faces
        if self._then is None:
            raise Pending(Roll(pool, purpose, reads, faces))
        return faces + self._then.throw(pool[len(faces) :])

    def _option(self, prompt: str, options: Sequence[Option], policy: str) -> str:
        answer = self._given[self._used] if self._used < len(self._given) else None
        keys = [option.key for option in options]
        if isinstance(answer, str) and answer in keys:
            self._used += 1
            return answer
        if self._by_policy:
            return policy
        if answer is None:
            raise Pending(Choice(prompt, tuple(options), policy))
        raise Refusal(f'"{answer}" is not an option: choose {listed(keys, "or")}', prompt)


def _face(die: Die, answer: Answer, purpose: str) -> int:
    if isinstance(answer, int) and answer in die.faces:
        return answer
    values = die.values
    if len(values) > 4 and len(values) == values[-1] - values[0] + 1:
        possible = f"{values[0]} to {values[-1]}"
    else:
        possible = listed(map(str, values), "or")
    name = f"{die.name} die" if die.name == die.colour else die.name
    raise Refusal(f"a {name} cannot show {answer}: it shows {possible}", purpose)


def read_answers(text: str) -> tuple[Answer, ...]:
    """Faces and option keys as a person types them: "5,2", "5 2" or "5, yes, 2"."""
    words = re.findall(r"[^\s,;\[\]]+", text.casefold())
    return tuple(int(w) if re.fullmatch(r"-?\d{1,9}", w) else w[:40] for w in words)
