"""All that a rule may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, TypeVarTuple

from crusade_manager.core.dice.contests import Contest, Reroll, Side, Sweep
from crusade_manager.core.dice.die import Die, Pool, numbered
from crusade_manager.core.dice.questions import Option, Topic
from crusade_manager.core.dice.readings import FACES, SUM, Reading

T = TypeVar("T")
Args = TypeVarTuple("Args")
KEEP = Option("keep", "Keep the roll")
_YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))


Role = Literal["attacker", "defender"]
"""Whose roll or choice something is."""
ROLES: tuple[Role, Role] = ("attacker", "defender")
"""The roles of a contest's first and second side."""


class Source(ABC):
    """A rule is a function of a source and of plain values. It may be run many times over, so
    it changes nothing outside itself, and it returns something hashable.
    """

    narrating = False
    """Whether anyone reads what the rule says. Test it before building costly text."""
    shown: tuple[int, ...] = ()
    """The faces of the latest roll, for telling it or listing options. Empty for the odds."""
    scores: tuple[int, ...] = ()
    """What the attacker and the defender last scored, if a rule that is narrating has noted it."""

    @abstractmethod
    def roll(self, pool: Pool, purpose: str, reading: Reading[T]) -> T:
        """Roll some dice and read them. An empty pool asks nothing."""

    @abstractmethod
    def choose(
        self, prompt: str, options: Sequence[Option], policy: str, *, topic: Topic | None = None
    ) -> str:
        """The key of the option that the player takes. Odds and seeded dice take `policy`.

        In a battle, so does a player who has a standing answer for `topic`.
        """

    def by(self, role: Role) -> "Source":
        """This source, for the rolls and choices that one party to an attack makes.

        It matters only in a battle, which must put each to the right player. Whatever is asked
        without it is the attacker's.
        """
        return self

    def name_of(self, role: Role, otherwise: str) -> str:
        """The name of one party to an attack, or `otherwise` if this source knows of none."""
        return otherwise

    def say(self, text: str, *values: object) -> None:  # noqa: B027
        """Tell a step. `values` fill the {} in `text`, only if someone is reading."""

    def explain(self, text: str, *values: object) -> None:
        """Tell some arithmetic, as `say` does. A battle's log shows it only on demand."""
        self.say(text, *values)

    def step(self, rule: "Callable[[Source, *Args], T]", *args: *Args) -> T:
        """The result of `rule(self, *args)`, as one step of a longer rule.

        The odds work it out once for equal `args`, and go on once from each distinct result.
        """
        return rule(self, *args)

    def until(self, rule: "Callable[[Source, *Args], T | None]", *args: *Args) -> T:
        """The first result of `rule(self, *args)` that is not None. There must be a way to one."""
        while (result := rule(self, *args)) is None:
            pass
        return result

    def stages(self, state: T, *rules: "Callable[[Source, T], T]") -> T:
        """Pass `state` through each rule in turn. The odds merge equal states between them."""
        for rule in rules:
            state = rule(self, state)
        return state

    def die(self, die: Die, purpose: str) -> int:
        """The face of one die."""
        return self.roll((die,), purpose, SUM)

    def confirm(self, prompt: str, policy: bool, topic: Topic | None = None) -> bool:
        """A choice between yes and no."""
        return self.choose(prompt, _YES_OR_NO, "yes" if policy else "no", topic=topic) == "yes"

    def draw(self, cards: Sequence[str], purpose: str, noun: str = "card") -> str:
        """One of `cards` at random. It is answered by a card's place among the distinct names."""
        names = tuple(dict.fromkeys(cards))
        faces = tuple(names.index(card) + 1 for card in cards)
        return names[self.die(Die(noun, faces, labels=names), purpose) - 1]

    def contest(self, contest: Contest, sweep: Sweep[T]) -> T:
        """What `sweep` reads from the two `hands`. The odds get it without listing the hands."""
        return sweep.of(*self.hands(contest))

    def hands(self, contest: Contest) -> tuple[tuple[int, ...], ...]:
        """Each side's faces, highest first, after its rerolls and with its raised die."""
        die = numbered(contest.top)
        hands = [
            list(self.by(role).roll(die * side.dice, side.name, FACES))
            for role, side in zip(ROLES, contest.sides, strict=True)
        ]
        for reroll in contest.rerolls:
            self.by(ROLES[reroll.side])._reroll(contest.sides[reroll.side].name, reroll, hands, die)
        for role, side, hand in zip(ROLES, contest.sides, hands, strict=True):
            if side.raises:
                self.by(role)._raise(side, hand)
        return tuple(map(tuple, hands))

    def _raise(self, side: Side, hand: list[int]) -> None:
        face = hand[0]
        if side.picks:
            options = [Option(f"raise-{n}", f"The {n}") for n in dict.fromkeys(hand)]
            prompt = f"{side.name}: add 1 to which die?"
            key = self.choose(prompt, options, options[0].key, topic="rerolls")
            face = int(key.removeprefix("raise-"))
        highest = hand[0]
        hand[hand.index(face)] += 1
        hand[0] += side.raises - 1
        if face != highest:
            self.explain("{}: a {} counts as {}.", side.name, face, face + 1)
        if hand[0] != highest:
            self.explain("{}: the highest die counts as {}.", side.name, hand[0])

    def _reroll(self, name: str, reroll: Reroll, hands: list[list[int]], die: Die) -> None:
        own, enemy = hands[reroll.side], hands[1 - reroll.side]
        options = [KEEP, *(Option(f"own-{n}", f"Own {n}") for n in sorted(set(own)))]
        policy = f"own-{own[-1]}" if own[-1] <= reroll.up_to else KEEP.key
        if reroll.enemy_from is not None:
            options += (Option(f"enemy-{n}", f"Enemy's {n}") for n in dict.fromkeys(enemy))
            policy = f"enemy-{enemy[0]}" if enemy[0] >= reroll.enemy_from else policy
        key = self.choose(f"{name}: reroll a die?", options, policy, topic="rerolls")
        whose, _, face = key.partition("-")
        if face:
            hand = own if whose == "own" else enemy
            hand.remove(int(face))
            hand.append(self.die(die, f"Reroll of the {face}"))
            hand.sort(reverse=True)
