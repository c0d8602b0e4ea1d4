"""Dice Crusade in the companion: hits taken, and being knocked down."""

from collections.abc import Iterator, Sequence

from crusade_manager.battle.companion.cards import DOWN, HIT, MOVED, Figure, Mark
from crusade_manager.battle.companion.rules import Attack, Change, Reminder, Values
from crusade_manager.core.fields import Value
from crusade_manager.core.situations import RuleResult
from crusade_manager.games.crusade.battle.companion import CrusadeCompanion
from crusade_manager.games.crusade.dice.combat import RULES


class DiceCompanion(CrusadeCompanion):
    """A game of Dice Crusade on a real table."""

    combat = RULES

    def injuries(self, hits: int) -> Iterator[Mark]:
        if hits > 1:
            yield Mark(HIT, "Hit", "has taken", noun="hit", most=hits, harms=True, fatal=True)
        yield Mark(DOWN, "Down", "is knocked down", "gets up", harms=True)

    def form_values(self, action: str, attacker: Figure, target: Figure) -> Values:
        whose = "" if action == "shoot" else "defender_"
        values: dict[str, Value] = {"still": not attacker.has(MOVED.key)}
        for figure, prefix in ((attacker, "attacker_"), (target, whose)):
            taken = min(figure.count(HIT), max(figure.card.profile.hits - 1, 0))
            values |= {f"{prefix}taken": taken, f"{prefix}down": figure.has(DOWN)}
        return values

    def injured(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        """An outcome's key is the hits on the target, or on the attacker if negative, or both."""
        for hits in map(int, found.outcome.split("/")):
            yield Change((attack.target if hits > 0 else attack.attacker).id, HIT, abs(hits))
        if {"knocked-down", "defender-knocked-down"} & {*found.also}:
            yield Change(attack.target.id, DOWN)
        if "attacker-knocked-down" in found.also:
            yield Change(attack.attacker.id, DOWN)

    def reminders(self, figures: Sequence[Figure]) -> Iterator[Reminder]:
        for figure in figures:
            if figure.has(DOWN):
                yield Reminder(f"{figure.name} is knocked down. Getting up takes an action.")
