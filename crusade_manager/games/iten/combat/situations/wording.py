"""Attacks in words: what is needed, where each number comes from, and how it can end."""

from collections.abc import Callable, Iterable

from crusade_manager.core.dice import Source
from crusade_manager.core.situations import Modifier, Outcome, PreparedRule, RuleResult, result
from crusade_manager.core.words import counted
from crusade_manager.games.iten.combat.attacks import resolve
from crusade_manager.games.iten.combat.grit import Harm, Hazard
from crusade_manager.games.iten.combat.situations.forms import GritForm, target_of
from crusade_manager.games.iten.combat.strikes import HitRoll, Save, Strike
from crusade_manager.games.iten.profiles import Attack, Profile

HARM_OUTCOMES = (
    Outcome("miss", "Miss", "The attack misses."),
    Outcome("unharmed", "Unharmed", "The target is hit, and shrugs it off."),
    Outcome("knocked-down", "Knocked down", "The target is knocked down.", harm=1),
    Outcome("out", "Out", "The target is taken out.", harm=2),
)


def face(needed: int) -> str:
    """The lowest face that succeeds, as players say it: 4+, or 6."""
    return f"{needed}+" if needed < 6 else "6"


def to_hit(hit_roll: HitRoll) -> str:
    """What the roll to hit needs, in words."""
    if hit_roll.needed > 6:
        return f"No hit is possible (it would take {hit_roll.needed} on the die)"
    return f"{face(hit_roll.needed)} to hit"


def to_save(save: Save) -> str:
    """What each face of the Grit die does."""
    equal = save.grit - save.modifier
    if equal > 6:
        return "no Grit die can save the target"
    if equal < 1:
        return "every Grit die leaves the target unharmed"
    parts = [f"{face(equal + 1)} is unharmed"] if equal < 6 else []
    parts.append(f"{equal} is knocked down")
    if equal > 1:
        parts.append("less is out")
    return f"on the Grit die {', '.join(parts)}"


def to_strike(strike: Strike) -> str:
    """What the roll to hit needs and what the Grit die does, in words."""
    if strike.sure_hits:
        return f"{counted(strike.sure_hits, 'hit')} without a roll; {to_save(strike.save)}"
    if strike.hit_roll.needed > 6:
        return to_hit(strike.hit_roll)
    return f"{to_hit(strike.hit_roll)}; {to_save(strike.save)}"


def to_pass(figure: Profile) -> str:
    """What a figure needs to pass a Grit roll, in words."""
    needed = figure.grit - figure.grit_bonus
    if needed > 6:
        return "No Grit roll can pass"
    return "Any Grit roll passes" if needed < 2 else f"{face(needed)} on the Grit die"


def hit_modifiers(hit_roll: HitRoll) -> tuple[Modifier, ...]:
    found = [Modifier(source, amount, "to hit") for source, amount in hit_roll.bonuses]
    if hit_roll.armour:
        found.append(Modifier("Armour", f"{hit_roll.armour}+", "to be hit"))
    return (*found, *(Modifier(source, amount, "armour") for source, amount in hit_roll.protection))


def save_modifiers(save: Save) -> tuple[Modifier, ...]:
    found = [Modifier(source, amount, "on the Grit die") for source, amount in save.parts]
    found += (Modifier(source, "no Grit modifier while knocked down") for source, _ in save.ignored)
    return (*found, Modifier("Puritan", "rerolls a failure")) if save.reroll else tuple(found)


def strike_modifiers(strike: Strike) -> tuple[Modifier, ...]:
    aimed = () if strike.sure_hits else hit_modifiers(strike.hit_roll)
    return (*aimed, *save_modifiers(strike.save))


def bonus_modifiers(figure: Profile, *others: tuple[str, str | int, bool]) -> tuple[Modifier, ...]:
    """The modifiers of a Grit roll: the figure's own bonus, and those of `others` that apply.

    Each of those is a name, an amount or a few words, and whether it applies.
    """
    return tuple(
        Modifier(source, amount, "" if isinstance(amount, str) else "on the die")
        for source, amount, applies in (("Grit bonus", figure.grit_bonus, True), *others)
        if amount and applies
    )


def estimated(*attacks: Attack) -> tuple[str, ...]:
    """A warning for each weapon whose profile no rulebook gives."""
    names = dict.fromkeys(attack.name for attack in attacks if attack.estimate)
    return tuple(f"The profile of the {name} is an estimate." for name in names)


def strike_setup(
    strike: Strike,
    attack: Attack,
    rule: Callable[[Source], RuleResult] | None = None,
    *,
    outcomes: tuple[Outcome, ...] = HARM_OUTCOMES,
    events: tuple[Outcome, ...] = (),
    modifiers: Iterable[Modifier] = (),
    manual: Iterable[str] = (),
) -> PreparedRule:
    """The setup of a rule that is built on one strike. By default the rule just rolls it."""
    return PreparedRule(
        rule=rule or (lambda dice: result(resolve(dice, strike))),
        needed=to_strike(strike),
        outcomes=outcomes,
        events=events,
        modifiers=(*strike_modifiers(strike), *modifiers),
        manual=(*manual, *estimated(attack)),
    )


_HAZARDS: dict[Harm, Outcome] = {
    "unharmed": Outcome("unharmed", "Unharmed", "It is unharmed."),
    "knocked-down": Outcome("knocked-down", "Knocked down", "It is down for the turn.", harm=1),
    "out": Outcome("out", "Out", "It is taken out.", harm=2),
}


def hazard_setup(form: GritForm, hazard: Hazard, rolls: int = 1) -> PreparedRule:
    """The setup of a hazard that is faced so many times, or until it does harm."""
    figure = target_of(form)

    def rule(dice: Source) -> RuleResult:
        harms = (dice.step(hazard.roll, figure) for _ in range(rolls))
        return result(hazard.at_stake if hazard.at_stake in harms else "unharmed")

    risk = f"{to_pass(figure)}, or it is {_HAZARDS[hazard.at_stake].label.lower()}"
    needed = "No roll" if hazard.at_stake == "unharmed" else risk
    outcomes = tuple(_HAZARDS.values())
    return PreparedRule(
        rule=rule, needed=needed, outcomes=outcomes, modifiers=bonus_modifiers(figure)
    )


CROWD_EVENTS = (
    Outcome("knocked-down", "Someone is knocked down", "At least one is knocked down."),
    Outcome("all-hit", "All are hit", "Every target was hit."),
)


def crowd_outcomes(targets: int) -> tuple[Outcome, ...]:
    """The outcomes of an attack on several figures, by how many are taken out."""
    some = (
        Outcome(str(n), f"{n} out", f"{counted(n, 'figure is', 'figures are')} taken out.", n)
        for n in range(1, targets + 1)
    )
    return (Outcome("0", "None out", "Nobody is taken out."), *some)


def crowd_result(harms: tuple[Harm, ...], **events: bool) -> RuleResult:
    """The result of an attack on several figures, from the harm to each."""
    return result(
        harms.count("out"),
        knocked_down="knocked-down" in harms,
        all_hit=bool(harms) and "miss" not in harms,
        **events,
    )
