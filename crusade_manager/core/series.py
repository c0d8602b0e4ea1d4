"""Several attacks in a row on one target, as one rule made of the rule for one attack."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source, odds_of
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value
from crusade_manager.core.situations import (
    CarryOver,
    CombatRules,
    Outcome,
    PreparedRule,
    RuleResult,
    Situation,
    percent,
)
from crusade_manager.core.words import capital, listed

MOST_TIMES = 50
_FRESH = (
    "Each attack is made by a fresh attacker like this one, and none once the target is gone."
    " Nobody moves or recovers in between."
)
_ATTACKER_HARMED = Outcome("attacker-harmed", "An attacker is harmed", "An attacker was harmed.")
_State = tuple[Any, RuleResult | None]
"""The form for the next attack, or None once the target is gone, and the result so far."""


class Chances(Struct, frozen=True):
    """The chances that some attacks harm their target, and that they finish it."""

    harm: Fraction
    out: Fraction

    def __str__(self) -> str:
        out = f", {percent(self.out)} to take it out" if self.out else ""
        return f"{percent(self.harm)} to harm{out}"


class Comparison(Struct, frozen=True):
    """An attack that figures make together, beside the same figures attacking one by one."""

    name: str
    """Of the joint attack: "the Torrent of Fire"."""
    together: Chances
    apart: Chances
    times: int
    values: Mapping[str, Value]
    """The number and the form of the separate attacks."""

    @property
    def verdict(self) -> str:
        """Which does better, in a sentence."""
        gains = self.apart.harm - self.together.harm, self.apart.out - self.together.out
        separate, joint = f"{self.times} separate attacks", capital(self.name)
        if not any(gains):
            return f"{separate} do just as well as {self.name}."
        if min(gains) >= 0:
            return f"{separate} do better than {self.name}."
        if max(gains) <= 0:
            return f"{joint} does better than {separate}."
        if gains[1] > 0:
            return f"{joint} harms more often, but {separate} take the target out more often."
        return f"{separate} harm more often, but {self.name} takes the target out more often."

    @property
    def lines(self) -> tuple[str, str]:
        return f"Together: {self.together}.", f"Separately: {self.apart}."


class Series:
    """So many attacks of one form. Refuses more than one of an action that cannot be repeated."""

    def __init__(
        self,
        rules: CombatRules,
        situation: Situation[Any],
        catalogue: Catalogue,
        values: Mapping[str, object],
        times: int = 1,
    ) -> None:
        self.form, self.times = situation.record(catalogue, values), times
        self._carry = rules.carry_over.get(situation.id)
        if times > 1 and self._carry is None:
            able = listed(rules.carry_over)
            raise Refusal(f"{situation.id} cannot be repeated on one target: only {able} can")
        self._single = cache(partial(situation.prepare, catalogue))
        self.prepared = self._single(self.form)
        if self._carry and times > 1:
            self.prepared = self._repeated(self._carry)

    @property
    def figures(self) -> int:
        """How many figures' attacks it uses up."""
        apart = self._carry and self._carry.apart(self.form)
        return self.times * apart.figures if apart else self.times

    def comparison(self) -> Comparison | None:
        """A joint attack beside its figures' separate attacks. None for any other attack."""
        carry = self._carry
        apart = carry and carry.apart(self.form)
        if not (carry and apart) or self.figures > MOST_TIMES:
            return None
        together = self._chances(carry, self.form, self.times)
        alone = self._chances(carry, apart.form, self.figures)
        return Comparison(apart.name, together, alone, self.figures, asdict(apart.form))

    def _chances(self, carry: CarryOver, form: Any, times: int) -> Chances:
        harms = {o.key for o in carry.outcomes(self._single(form).outcomes, times) if o.harm > 0}
        ends = odds_of(self._play, carry, form, times).items()
        return Chances(
            sum((p for (_, found), p in ends if found and found.outcome in harms), Fraction(0)),
            sum((p for (left, _), p in ends if left is None), Fraction(0)),
        )

    def _repeated(self, carry: CarryOver) -> PreparedRule:
        one = self._single(self.form)

        def rule(dice: Source) -> RuleResult:
            found = self._play(dice, carry, self.form, self.times)[1]
            assert found
            return found

        return replace(
            one,
            rule=rule,
            needed=f"{self.times} attacks. The first: {one.needed}",
            outcomes=carry.outcomes(one.outcomes, self.times),
            events=(*one.events, _ATTACKER_HARMED),
            policy=(f"{_FRESH} {carry.policy}", *one.policy),
        )

    def _play(self, dice: Source, carry: CarryOver, form: Any, times: int) -> _State:
        start: _State = form, None
        return dice.stages(start, *(partial(self._attack, carry, n + 1) for n in range(times)))

    def _attack(self, carry: CarryOver, number: int, dice: Source, state: _State) -> _State:
        form, so_far = state
        if form is None:
            return state
        one = self._single(form)
        dice.say("Attack {}: {}.", number, one.needed)
        found = dice.step(one.rule)
        outcome = next(o for o in one.outcomes if o.key == found.outcome)
        dice.say("{}", outcome.sentence)
        left = carry.after(form, found)
        events = {*found.also, *(so_far.also if so_far else ())}
        if left is None:
            events.difference_update(carry.conditions)
        if outcome.harm < 0:
            events.add(_ATTACKER_HARMED.key)
        key = carry.total(one.outcomes, so_far.outcome, outcome.key) if so_far else outcome.key
        return left, RuleResult(key, tuple(sorted(events)))
