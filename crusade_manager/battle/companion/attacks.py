"""From two cards to one of the game's situations, filled in and played."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import Figure
from crusade_manager.battle.companion.rules import Attack, Companion, Values, Way
from crusade_manager.core.dice import Answer, Roll
from crusade_manager.core.dice.continued import Continued
from crusade_manager.core.fields import Field
from crusade_manager.core.situations import Odds, PreparedRule, Preset, Resolution

_ANYONE = (Preset("", {}),)


def attacks_on(companion: Companion, attacker: Figure, target: Figure) -> list[Attack]:
    """Each way for one figure to attack another or, if they are the same, each of its tests."""
    found = (_filled(companion, attacker, target, w) for w in _ways(companion, attacker, target))
    return [attack for attack in found if companion.offers(attack)]


def _ways(companion: Companion, attacker: Figure, target: Figure) -> Iterator[Way]:
    for action in companion.tests if attacker.id == target.id else companion.attacks:
        situation = companion.combat.situation(action)
        own, theirs = (
            role.presets(companion.profile(figure)) if role else _ANYONE
            for role, figure in ((situation.attacker, attacker), (situation.target, target))
        )
        for number, preset in enumerate(own if theirs else ()):
            named = preset.label not in ("", situation.name)
            label = f"{situation.name}: {preset.label}" if named else situation.name
            yield Way(f"{action}:{number}", label, situation, {**theirs[0].values, **preset.values})


def _known(companion: Companion, attacker: Figure, target: Figure, way: Way) -> Values:
    """The form's values that the profiles, the cover and the marks settle."""
    _, cover = companion.covers.get(target.marked.cover, companion.covers[""])
    marked = {**cover, **companion.form_values(way.situation.id, attacker, target)}
    start = way.situation.start
    return {**way.values, **{key: value for key, value in marked.items() if key in start}}


def _filled(companion: Companion, attacker: Figure, target: Figure, way: Way) -> Attack:
    values = {**way.situation.start, **_known(companion, attacker, target, way)}
    return Attack(attacker, target, way, values)


def open_fields(companion: Companion, attack: Attack) -> tuple[Field, ...]:
    """The fields that only the players can fill in, such as the range."""
    known = _known(companion, attack.attacker, attack.target, attack.way)
    return tuple(field for field in attack.way.situation.offered if field.key not in known)


def takes_cover(companion: Companion, attack: Attack) -> bool:
    """Whether the target's cover is a part of this attack's form."""
    return any(key in attack.values for key in companion.covers[""][1])


def with_circumstances(companion: Companion, attack: Attack, given: Values) -> Attack:
    """The attack with those of the `given` values that are for its open fields."""
    keys = {field.key for field in open_fields(companion, attack)}
    return replace(attack, values={**attack.values, **{k: given[k] for k in given if k in keys}})


def rule_of(companion: Companion, attack: Attack) -> PreparedRule:
    """The attack as the Resolver would take it. Refuses values that do not fit."""
    return attack.way.situation.set_up(companion.catalogue, attack.values)


def played(rule: PreparedRule, answers: Sequence[Answer]) -> Resolution:
    """A rule as far as its answers go, and past a last die that can change nothing."""
    so_far = rule.resolve(answers)
    roll = so_far.question
    if not isinstance(roll, Roll) or len(roll.pool) > 1:
        return so_far
    first, *others = (rule.resolve((*answers, face)) for face in roll.pool[0].values)
    if first.found is None or any(other.found != first.found for other in others):
        return so_far
    steps = (*so_far.steps, f"{roll.purpose}: no die can change it.")
    working = frozenset(n for n in first.working if n < len(so_far.steps)) | {len(so_far.steps)}
    return replace(first, answers=so_far.answers, steps=steps, working=working)


def odds_after(rule: PreparedRule, answers: Sequence[Answer]) -> Odds:
    """The odds of a rule that has these answers. A roll that is only begun counts as unrolled."""
    asked = rule.resolve(answers).question
    whole = answers[: len(answers) - len(asked.given)] if isinstance(asked, Roll) else answers
    return replace(rule, rule=lambda rest: rule.rule(Continued(whole, rest))).odds()
