"""The Resolver's situations for initiative, running and jumping."""

from typing import Annotated

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source, odds_of
from crusade_manager.core.fields import About
from crusade_manager.core.situations import Modifier, Outcome, PreparedRule, RuleResult, result
from crusade_manager.core.words import signed
from crusade_manager.games.iten.combat import movement
from crusade_manager.games.iten.combat.grit import JUMP_IN_COVER
from crusade_manager.games.iten.combat.situations import forms, wording
from crusade_manager.games.iten.profiles import Profile

_FIRST, _SECOND = "First side", "Second side"
_NOSE = "+1, if a figure other than the Leader has it."


def _speed(label: str, group: str) -> About:
    return About(label, "As in play, with Slaanesh.", low=-20, high=40, group=group)


class InitiativeForm(Struct, frozen=True, kw_only=True):
    """The form for two sides' rolls for initiative."""

    own_speed: Annotated[int, _speed("Leader's Speed", _FIRST)] = 0
    own_nose: Annotated[bool, About("Nose for Trouble", _NOSE, group=_FIRST)] = False
    speed: Annotated[int, _speed("Leader's Speed", _SECOND)] = 0
    nose: Annotated[bool, About("Nose for Trouble", _NOSE, group=_SECOND)] = False


@forms.situation(
    "initiative",
    "Initiative",
    "Which of two sides acts first this turn.",
    InitiativeForm(own_speed=1, speed=1),
    attacker=forms.only(Profile, "First Leader", forms.attacking),
    target=forms.figure("Second Leader"),
)
def initiative(_: Catalogue, form: InitiativeForm) -> PreparedRule:
    """Two sides' rolls for the initiative."""

    def rule(dice: Source) -> RuleResult:
        first = movement.initiative(dice, form.own_speed, form.own_nose, _FIRST)
        second = movement.initiative(dice, form.speed, form.nose, _SECOND)
        dice.say("{} against {}.", first, second)
        return result("tie" if first == second else "first" if first > second else "second")

    parts = (
        Modifier("Speed", form.own_speed, "for the first side"),
        Modifier("Nose for Trouble", int(form.own_nose), "for the first side"),
        Modifier("Speed", form.speed, "for the second side"),
        Modifier("Nose for Trouble", int(form.nose), "for the second side"),
    )
    return PreparedRule(
        rule=rule,
        needed="A die each; the higher total acts first",
        outcomes=(
            Outcome("first", _FIRST, "The first side has the initiative."),
            Outcome("tie", "Tie", "A tie: roll again."),
            Outcome("second", _SECOND, "The second side has the initiative."),
        ),
        modifiers=tuple(part for part in parts if part.amount),
    )


class RunForm(Struct, frozen=True, kw_only=True):
    """The form for the distance of a run."""

    speed: Annotated[int, _speed("Speed", forms.FIGURE)] = 0
    flat_run: Annotated[bool, forms.of_circumstance("House rule: flat run", 'Always 3".')] = False


@forms.situation("run", "Run", "How far a figure runs in place of shooting.", RunForm())
def run(_: Catalogue, form: RunForm) -> PreparedRule:
    """The roll for how far a figure may run."""
    figure = forms.target_of(form)
    reaches = sorted(odds_of(movement.run, figure))
    rolled = f"1D6 inches, {signed(form.speed)} for Speed"
    return PreparedRule(
        rule=lambda dice: result(movement.run(dice, figure)),
        needed=f'No roll: {movement.FLAT_RUN}"' if form.flat_run else rolled,
        outcomes=tuple(Outcome(str(n), f'{n}"', f'It may run {n}".') for n in reaches),
    )


@forms.situation(
    "jump", "Jump pack", "Taking off or landing in hard cover.", forms.GritForm(grit=4)
)
def jump(_: Catalogue, form: forms.GritForm) -> PreparedRule:
    return wording.hazard_setup(form, JUMP_IN_COVER)
