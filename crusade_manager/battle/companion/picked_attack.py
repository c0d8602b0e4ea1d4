"""The attack that the players have picked: what it needs, and how it may be settled."""

from msgspec.structs import replace

from crusade_manager.battle.companion import attacks
from crusade_manager.battle.companion.orders import OUT_OF_RANGE
from crusade_manager.battle.companion.rules import Attack, Companion, Reminder, Shortcut
from crusade_manager.core.dice import Answer, Question, Step
from crusade_manager.core.errors import Refusal
from crusade_manager.core.situations import Odds, PreparedRule
from crusade_manager.core.words import capital

_HOPELESS = "This cannot succeed, so there is nothing to roll."


class PickedAttack:
    """An attack with the dice that it has so far. It asks nothing until its `odds` are set."""

    def __init__(
        self, companion: Companion, attack: Attack, answers: tuple[Answer, ...], odds: Odds | None
    ) -> None:
        self._companion, self.attack, self.answers, self.odds = companion, attack, answers, odds
        fields = attacks.open_fields(companion, attack)
        first = (field for field in fields if field.key in companion.asked_first)
        self.first_fields = tuple(replace(f, about=replace(f.about, group="")) for f in first)
        self.other_fields = tuple(f for f in fields if f.key not in companion.asked_first)
        self.takes_cover = attacks.takes_cover(companion, attack) and not companion.is_blow(attack)
        self.rule: PreparedRule | None = None
        """None if the marks or the form rule the attack out."""
        self._obstacle = companion.obstacle(attack)
        if attack.target.out:
            self._obstacle = f"{attack.target.name} is out already."
        try:
            self.rule = None if self._obstacle else attacks.rule_of(companion, attack)
        except Refusal as refusal:
            self._obstacle = f"{capital(refusal.cause)}."
        self._so_far = attacks.played(self.rule, answers) if self.rule else None

    @property
    def obstacle(self) -> str:
        """A sentence on why no die is asked for, or ""."""
        if self.odds is None or self.attack.is_test or self._companion.can_succeed(self.odds):
            return self._obstacle
        return _HOPELESS

    @property
    def steps(self) -> tuple[Step, ...]:
        """What the dice that have been entered did."""
        return self._so_far.steps if self._so_far and self.answers else ()

    @property
    def question(self) -> Question | None:
        """The next die or choice."""
        return self._so_far.question if self._so_far and self.odds and not self.obstacle else None

    @property
    def shortcuts(self) -> list[Shortcut]:
        """The outcomes that may be given in place of the dice that are left."""
        if not (self.rule and self.odds) or self.obstacle:
            return []
        odds = self.odds
        if self.answers and self._companion.shortcuts_follow_odds:
            odds = attacks.odds_after(self.rule, self.answers)
        possible = self._companion.shortcuts(self.attack, self.rule, odds)
        in_range = self.attack.is_test or self.answers or self._companion.is_blow(self.attack)
        return possible if in_range else [*possible, OUT_OF_RANGE]

    @property
    def reminders(self) -> list[Reminder]:
        attacker, found = self.attack.attacker, list(self._companion.attack_reminders(self.attack))
        if attacker.out and not self.attack.is_test:
            found.insert(0, Reminder(f"{attacker.name} is out, and attacks only as it falls."))
        return found
