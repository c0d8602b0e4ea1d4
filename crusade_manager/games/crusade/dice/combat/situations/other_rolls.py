"""Command dice, jumping, climbing, falling and falling masonry."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Struct

from crusade_manager.core.dice import MAX_DICE, Source
from crusade_manager.core.situations import Outcome, PreparedRule, Preset, Role, RuleResult, result
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import situations as shared
from crusade_manager.games.crusade.designer.modifiers import noted
from crusade_manager.games.crusade.designer.situations import MODEL, circumstance
from crusade_manager.games.crusade.dice.combat import other_rolls
from crusade_manager.games.crusade.dice.combat.models import Harm, Model, defence
from crusade_manager.games.crusade.dice.combat.shooting import unaimed_attack
from crusade_manager.games.crusade.dice.combat.situations import forms
from crusade_manager.games.crusade.dice.combat.situations.forms import form_model

JumpAbility = Literal["armoured", "fly", "frenzy", "heavy", "mount", "swift", "tough", "trot"]
ClimbAbility = Literal["climb", "fly", "heavy", "swift", "trot"]
Distance = Annotated[int, circumstance("Distance", "In inches.", 1, MAX_DICE)]
_JUMPER = shared.profile_role(JumpAbility, "defence", "hits")
_VICTIM = shared.profile_role(forms.HazardAbility, "defence", "hits")
_CLIMBER = shared.profile_role(ClimbAbility)
_COMMANDER = Role("Commander", lambda p: (Preset("", {"cmd": p.cmd}),) if p.cmd else ())
_COMMAND_HELP = "The CMD points that a model earns at the start of a turn."


class CommandDice(Struct, frozen=True, kw_only=True):
    """The form of a roll for CMD points."""

    cmd: Annotated[int, forms.dice_count("CMD", MODEL)]


class Victim(Struct, frozen=True, kw_only=True):
    """The fields of a model that falls or is buried."""

    defence: forms.Defence = 2
    hits: forms.Hits = None
    taken: forms.Taken = 0


class Jump(Victim, frozen=True, kw_only=True):
    """The form of a jump."""

    abilities: shared.Abilities[JumpAbility] = ()
    distance: Distance
    height: shared.Height = 0


class Climb(Struct, frozen=True, kw_only=True):
    """The form of a climb without a ladder."""

    abilities: shared.Abilities[ClimbAbility] = ()
    distance: Distance


class Fall(Victim, frozen=True, kw_only=True):
    """The form of a fall."""

    abilities: shared.Abilities[forms.HazardAbility] = ()
    height: shared.Height


class Collapse(Victim, frozen=True, kw_only=True):
    """The form of a building's collapse on a model."""

    abilities: shared.Abilities[forms.HazardAbility] = ()
    building: Annotated[
        Literal["shack", "hab-block", "industrial", "bunker"],
        circumstance("Building", "Its dice are an estimate."),
    ] = "hab-block"


def _model(form: Jump | Fall | Collapse) -> Model:
    return form_model(form.abilities, form.hits, form.taken, defence=form.defence)


@shared.situation("command", CommandDice(cmd=2), "Command dice", _COMMAND_HELP, attacker=_COMMANDER)
def _command(form: CommandDice) -> PreparedRule:
    points = (counted(n, "CMD point") for n in range(form.cmd + 1))
    return PreparedRule(
        rule=lambda dice: result(other_rolls.command_points(dice, form.cmd)),
        needed=f"Each {other_rolls.COMMAND_FROM} or 6 on {form.cmd}D6 earns a CMD point",
        outcomes=tuple(Outcome(str(n), p, f"That earns {p}.") for n, p in enumerate(points)),
        manual=("A model keeps no more points than its CMD value.",),
    )


@shared.situation("jump", Jump(distance=3, height=4), target=_JUMPER, armour=("defence",))
def _jump(form: Jump) -> PreparedRule:
    model = _model(form)
    pool = other_rolls.leap_dice(model, form.distance, jumping=True)

    def rule(dice: Source) -> RuleResult:
        leap = other_rolls.jump(dice, model, form.distance, form.height)
        outcome = "made-it" if leap.made else "hurt" if leap.harm.hits else "falls"
        if leap.harm.hits:
            dice.say("The fall scores {}.", counted(leap.harm.hits, "hit"))
        killed = model.after(leap.harm).killed
        return result(outcome, killed=killed, knocked_down=leap.harm.knocked_down and not killed)

    return PreparedRule(
        rule=rule,
        needed=f"No two alike on {pool.dice}D6, and no 1 to stay on its feet",
        outcomes=(
            shared.MADE_IT,
            Outcome("falls", "Falls, unhurt", "The model falls, but takes no hits."),
            Outcome("hurt", "Falls, hurt", "The model falls and is hurt.", 1),
        ),
        events=forms.fate_events("model"),
        modifiers=pool.modifiers + noted(form.abilities, {"fly": "needs no roll"}),
    )


@shared.situation("climb", Climb(distance=3), "Climb", "Climb without a ladder.", target=_CLIMBER)
def _climb(form: Climb) -> PreparedRule:
    model = form_model(form.abilities)
    pool = other_rolls.leap_dice(model, form.distance, jumping=False)
    notes = {"fly": "needs no roll", "climb": "needs no roll", "trot": "cannot climb"}

    def rule(dice: Source) -> RuleResult:
        leap = other_rolls.climb(dice, model, form.distance)
        return result("made-it" if leap.made else "fails", knocked_down=leap.harm.knocked_down)

    return PreparedRule(
        rule=rule,
        needed=f"No two alike on {pool.dice}D6, and no 1 to stay on its feet",
        outcomes=shared.CLIMB_OUTCOMES,
        events=forms.fate_events("model"),
        modifiers=pool.modifiers + noted(form.abilities, notes),
    )


def _unaimed_setup(model: Model, attack: int, harm_of: Callable[[Source], Harm]) -> PreparedRule:
    def rule(dice: Source) -> RuleResult:
        harm = harm_of(dice)
        return result(harm.hits, killed=model.after(harm).killed)

    pool = defence(model)
    return PreparedRule(
        rule=rule,
        needed=f"{attack}D6 against {pool.dice}D6" if attack else "No roll: it cannot be hurt",
        outcomes=shared.hits_on("model", attack),
        events=forms.fate_events("model"),
        modifiers=pool.modifiers,
    )


@shared.situation("fall", Fall(height=6), target=_VICTIM, armour=("defence",))
def _fall(form: Fall) -> PreparedRule:
    model = _model(form)
    attack = 0 if "fly" in form.abilities else form.height // other_rolls.INCHES_A_DIE
    return _unaimed_setup(model, attack, lambda dice: other_rolls.fall(dice, model, form.height))


@shared.situation("collapse", Collapse(), target=_VICTIM, armour=("defence",))
def _masonry(form: Collapse) -> PreparedRule:
    model, attack = _model(form), other_rolls.BUILDING_DICE[form.building]
    return _unaimed_setup(
        model, attack, lambda dice: unaimed_attack(dice, "The building", attack, model)
    )


_shamble = shared.shamble_situation(other_rolls.shamble, "2D6 inches (an estimate)", range(2, 13))
SITUATIONS = (_command, _jump, _climb, _fall, _masonry, _shamble)
