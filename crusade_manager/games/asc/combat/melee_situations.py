"""Close combat and the Grabber-Slasher's leap, as forms to fill in."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import (
    Modifier,
    Outcome,
    PreparedRule,
    Preset,
    Role,
    RuleResult,
    Situation,
    result,
)
from crusade_manager.core.words import counted
from crusade_manager.games.asc.combat.close_combat import (
    LEAPER,
    USUAL_PSI,
    Aspect,
    Fighter,
    attack_bonus,
    can_guard,
    close_combat,
    with_modifiers,
)
from crusade_manager.games.asc.combat.shot_forms import FATE_SPENT, circumstance, with_fate
from crusade_manager.games.asc.hit_roll import parse_hit_roll
from crusade_manager.games.asc.profiles import Profile

_OUTCOMES = (
    Outcome("attacker-wins", "Attacker wins", "The defender is killed.", harm=1),
    Outcome("draw", "Draw", "It is a draw, and both survive."),
    Outcome("defender-wins", "Defender wins", "The attacker is killed.", harm=-1),
)

_dice = partial(About, "Close combat roll", "Such as 1D+4.", parse=parse_hit_roll)
_psi = partial(About, "Psi points spent", "+1 each, declared before rolling.", 0, 40)
_fate = partial(About, "Fate points", "Those that a hero has left.", 0, 9)

Defence = Annotated[str, _dice(group="Defender")]
DefenderPsi = Annotated[int, _psi(group="Defender")]
DefenderFate = Annotated[int, _fate(group="Defender")]
From = Annotated[Aspect, circumstance("Attacked from the")]
Prone = Annotated[bool, circumstance("The defender is prone")]


class Melee(Struct, frozen=True, kw_only=True):
    """The form for one close combat attack."""

    attacker: Annotated[str, _dice(group="Attacker")]
    attacker_parries: Annotated[bool, About("Can parry", group="Attacker")] = False
    attacker_psi: Annotated[int, _psi(group="Attacker")] = 0
    attacker_fate: Annotated[int, _fate(group="Attacker")] = 0
    defender: Defence
    defender_parries: Annotated[bool, About("Can parry", group="Defender")] = False
    defender_psi: DefenderPsi = 0
    defender_fate: DefenderFate = 0
    from_: From = "front"
    prone: Prone = False
    parry_draws: Annotated[bool, circumstance("Parry a draw too", "Risks a loss for a win.")] = (
        False
    )
    fate_to_kill: Annotated[
        bool, circumstance("Spend Fate to kill", "And not only to survive.")
    ] = False


def _modifiers(attacker: Fighter, defender: Fighter, form: "Melee | Leap") -> Iterator[Modifier]:
    aspect, prone = form.from_, form.prone
    if bonus := attack_bonus(aspect, prone):
        yield Modifier("Prone defender" if prone else "From the rear", bonus, "to the attacker")
    most = with_modifiers(attacker, defender, aspect, prone)[1].roll.dice
    if most < defender.roll.dice:
        yield Modifier(f"From the {aspect}", f"only {counted(most, 'die', 'dice')}", "to defend")
    if attacker.psi:
        yield Modifier("Psi points", attacker.psi, "to the attacker")
    if not can_guard(aspect, prone) and (defender.psi or defender.parry):
        yield Modifier("Prone" if prone else "Not facing", "no parry or psi", "for the defender")
    elif defender.psi:
        yield Modifier("Psi points", defender.psi, "to the defender")


def _policy(pair: tuple[Fighter, Fighter]) -> Iterator[str]:
    if any(fighter.parry for fighter in pair):
        when = "behind or level" if pair[0].parries_draws else "behind"
        yield f"Whoever can parry does so when {when}, against the other's best die."
    if any(fighter.fate for fighter in pair):
        aim = "to survive or to win" if pair[0].fate_to_kill else "only to survive"
        yield f"A hero spends Fate {aim}, on the roll that gains him most."


def _setup(attacker: Fighter, defender: Fighter, form: "Melee | Leap") -> PreparedRule:
    def rule(dice: Source) -> RuleResult:
        clash = close_combat(dice, attacker, defender, form.from_, form.prone)
        found = result(clash.verdict, fate_spent=clash.attacker_fate or clash.defender_fate)
        return with_fate(found, clash.defender_fate)

    pair = with_modifiers(attacker, defender, form.from_, form.prone)
    return PreparedRule(
        rule=rule,
        needed=f"{pair[0].roll} against {pair[1].roll}: the better best die wins",
        outcomes=_OUTCOMES,
        events=(FATE_SPENT,),
        modifiers=tuple(_modifiers(attacker, defender, form)),
        policy=tuple(_policy(pair)),
    )


def _prepare_melee(_: Catalogue, form: Melee) -> PreparedRule:
    attacker, defender = (
        Fighter(parse_hit_roll(roll), parry, psi, fate, form.parry_draws, form.fate_to_kill)
        for roll, parry, psi, fate in (
            (form.attacker, form.attacker_parries, form.attacker_psi, form.attacker_fate),
            (form.defender, form.defender_parries, form.defender_psi, form.defender_fate),
        )
    )
    return _setup(attacker, defender, form)


def _presets(part: str, profile: Profile, parries: bool = True) -> tuple[Preset, ...]:
    values: dict[str, Value] = {part: str(profile.close_combat), f"{part}_fate": profile.fate}
    parry = {f"{part}_parries": profile.parry} if parries else {}
    return tuple(
        Preset(f"With {psi} psi" if psi else "", {**values, **parry, f"{part}_psi": psi})
        for psi in dict.fromkeys((0, min(profile.psi, USUAL_PSI)))
    )


def _attacker(profile: Profile) -> tuple[Preset, ...]:
    return () if "leap" in profile.traits else _presets("attacker", profile)


MELEE = Situation(
    id="melee",
    name="Close combat",
    help="One close combat attack. The loser is killed.",
    example=Melee(attacker="3D+5", defender="1D+3"),
    prepare=_prepare_melee,
    attacker=Role("Attacker", _attacker),
    target=Role("Defender", partial(_presets, "defender")),
)


class Leap(Struct, frozen=True, kw_only=True):
    """The form for a Grabber-Slasher's leap."""

    defender: Defence
    defender_psi: DefenderPsi = 0
    defender_fate: DefenderFate = 0
    from_: Annotated[
        Aspect, circumstance("Leaps from the", "Outside the fire arc is the side.")
    ] = "front"
    prone: Prone = False


def _prepare_leap(_: Catalogue, form: Leap) -> PreparedRule:
    roll = parse_hit_roll(form.defender)
    defender = Fighter(roll, psi=form.defender_psi, fate=form.defender_fate)
    setup = _setup(LEAPER, defender, form)
    needed = f"{setup.needed}, and a draw is fought again"
    return replace(setup, needed=needed, outcomes=(_OUTCOMES[0], _OUTCOMES[2]))


LEAP_INTO_COMBAT = Situation(
    id="leap",
    name="Grabber-Slasher's leap",
    help="It springs up to 6 squares and fights, unparried, until one of the two is dead.",
    example=Leap(defender="1D+3"),
    prepare=_prepare_leap,
    target=Role("Defender", partial(_presets, "defender", parries=False)),
)
