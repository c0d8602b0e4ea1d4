"""The tests that a figure takes by itself: Grit, standing, Terror, powers and survival."""

from typing import Annotated

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About
from crusade_manager.core.situations import Outcome, PreparedRule, Preset, Role, RuleResult, result
from crusade_manager.core.words import counted
from crusade_manager.games.iten.catalogue import Power
from crusade_manager.games.iten.combat import grit, psykers
from crusade_manager.games.iten.combat.attacks import wound
from crusade_manager.games.iten.combat.situations import forms, wording
from crusade_manager.games.iten.combat.strikes import save_against
from crusade_manager.games.iten.profiles import Profile, UnitProfile
from crusade_manager.games.iten.retinue_rules import SELF_REPAIR_STANDS_ON

_PSYKER = "Psyker"


class HitForm(forms.GritForm, frozen=True, kw_only=True):
    """The form for the Grit roll of a figure that has been hit."""

    weapon: Annotated[str, forms.about_weapon(forms.CIRCUMSTANCES, "No penalty")] = ""
    rule: forms.FigureRule = "none"
    own_rule: forms.OwnRule = "none"
    down: Annotated[bool, forms.of_circumstance("Knocked down already")] = False
    venom: Annotated[bool, forms.of_power("Venom", "−2 on the Grit roll.")] = False
    true_grit: Annotated[bool, forms.of_power("True Grit", "It has Grit 2+.")] = False


@forms.situation("grit", "Grit roll", "What a hit does to a figure.", HitForm(grit=4))
def grit_roll(catalogue: Catalogue, form: HitForm) -> PreparedRule:
    """The Grit roll of a figure that has already been hit."""
    weapon = forms.weapon_of(catalogue, form.weapon)
    attacker, target = forms.attacker_of(form), forms.target_of(form)
    save = save_against(attacker, weapon, target, forms.circumstances_of(form))
    return PreparedRule(
        rule=lambda dice: result(wound(dice, save)),
        needed=f"It is hit; {wording.to_save(save)}",
        outcomes=wording.HARM_OUTCOMES[1:],
        modifiers=wording.save_modifiers(save),
        manual=wording.estimated(weapon),
    )


class StandForm(forms.GritForm, frozen=True, kw_only=True):
    """The form for a knocked-down figure's roll to stand."""

    standing_penalty: Annotated[
        int, forms.of_figure("Weight of armour", "Medium 1, heavy 2, very heavy 3.", low=0, high=3)
    ] = 0
    rule: forms.FigureRule = "none"
    medic: Annotated[bool, forms.of_circumstance("A Medic is in contact", "+1.")] = False
    equal_stands: Annotated[
        bool, forms.of_circumstance("House rule: equal stands", "Equalling its Grit is enough.")
    ] = False


@forms.situation("stand", "Stand up", "A knocked-down figure tries to rise.", StandForm(grit=4))
def stand(_: Catalogue, form: StandForm) -> PreparedRule:
    """A knocked-down figure's roll to stand up."""
    figure, medic = forms.target_of(form), form.medic
    return PreparedRule(
        rule=lambda dice: result("stands" if grit.stands_up(dice, figure, medic) else "stays-down"),
        needed=f"{wording.face(grit.needed_to_stand(figure, medic))} to stand",
        outcomes=(
            Outcome("stands", "Stands", "It gets to its feet and acts as usual."),
            Outcome("stays-down", "Stays down", "It stays down for another turn.", harm=1),
        ),
        modifiers=wording.bonus_modifiers(
            figure,
            ("Armour", -form.standing_penalty, True),
            ("Medic", 1, medic),
            ("House rule", "equal is enough", form.equal_stands),
            ("Self-repair", f"{SELF_REPAIR_STANDS_ON}+ is enough", form.rule == "self-repair"),
        ),
    )


class TerrorForm(forms.GritForm, frozen=True, kw_only=True):
    """The form for a Terror test."""

    stalwart: Annotated[bool, forms.of_figure("Stalwart", "Rerolls a failure.")] = False
    untouchable: Annotated[
        bool, forms.of_figure("Untouchable", "Rerolls a failure against a daemon.")
    ] = False
    fearless: Annotated[bool, forms.of_figure("Immune to Terror", "As under Slaanesh.")] = False
    charged: Annotated[
        bool, forms.of_circumstance("It is being charged", "Otherwise it is the one charging.")
    ] = False
    daemon_foe: Annotated[bool, forms.of_circumstance("The foe is a daemon")] = False
    masked: Annotated[
        bool, forms.of_circumstance("The foe wears a Mask of Death", "An Untouchable ignores it.")
    ] = False
    faith: Annotated[bool, forms.of_circumstance("In reach of Invoke Faith")] = False
    iron_discipline: Annotated[
        bool,
        forms.of_circumstance(
            "A Guardsman under Iron Discipline", "Balking is fatal, except to the Leader."
        ),
    ] = False
    example_made: Annotated[
        bool, forms.of_circumstance("A fellow Guardsman was executed", "It rerolls this turn.")
    ] = False


@forms.situation(
    "terror", "Terror", "Charging a Terrifying foe, or being charged by one.", TerrorForm(grit=4)
)
def terror(_: Catalogue, form: TerrorForm) -> PreparedRule:
    """A figure's test against a terrifying foe."""
    figure = forms.target_of(form)
    spared = form.faith or (form.masked and form.untouchable)

    def rule(dice: Source) -> RuleResult:
        outcome = grit.terror_test(
            dice,
            figure,
            daemon=form.daemon_foe,
            faith=spared,
            commissar=form.iron_discipline and not form.charged,
            example_made=form.example_made,
        )
        if outcome == "balks" and form.charged:
            dice.say('It falls back {}".', grit.flee_distance(dice))
            return result("flees")
        return result(outcome)

    reroll = grit.rerolls_terror(figure, form.daemon_foe, form.example_made)
    return PreparedRule(
        rule=rule,
        needed="No roll" if form.fearless or spared else wording.to_pass(figure),
        outcomes=(
            Outcome("steady", "Steady", "It keeps its nerve."),
            Outcome("balks", "Balks", "It will not charge, and stays where it is.", harm=1),
            Outcome("flees", "Flees", "It backs straight away from the charge.", harm=1),
            Outcome("executed", "Executed", "It balks, and is shot as an example.", harm=2),
        ),
        modifiers=wording.bonus_modifiers(figure, ("Second chance", "rerolls a failure", reroll)),
    )


def _psykers(unit: UnitProfile) -> forms.Presets:
    powers = unit.powers if isinstance(unit, Profile) else ()
    return tuple(Preset(power.name, forms.attacking(unit, power=power.id)) for power in powers)


class PowerForm(Struct, frozen=True, kw_only=True):
    """The form for a psyker's use of a power, and the target's resistance."""

    own_grit: Annotated[int, forms.about_grit(_PSYKER)]
    own_grit_bonus: Annotated[int, forms.about_grit_bonus(_PSYKER)] = 0
    own_daemon: Annotated[bool, About("Daemonhost", "Cannot be possessed.", group=_PSYKER)] = False
    power: Annotated[str, About("Power", refers=("power",), group=_PSYKER, blank="Any")] = ""
    grit: Annotated[int, forms.of_target("Grit", "For a power that can be resisted.", 2, 6)] = 4
    grit_bonus: Annotated[int, forms.about_grit_bonus(forms.TARGET)] = 0
    puritan: forms.Puritan = False
    untouchable: forms.Untouchable = False


@forms.situation(
    "power",
    "Psyker power",
    "The test to use a power, the risk of possession, and the roll to resist.",
    PowerForm(own_grit=5, power="dominatus"),
    attacker=Role("Psyker", _psykers),
    target=forms.figure("Target"),
)
def use_power(catalogue: Catalogue, form: PowerForm) -> PreparedRule:
    """A psyker's test to use a power, and the target's roll to resist it."""
    psyker, target = forms.attacker_of(form), forms.target_of(form)
    power = catalogue.get(form.power, Power) if form.power else None
    shot = power is not None and power.effect == "warpfire"
    resisted = power is not None and power.resisted and not shot
    nullified = form.untouchable and not (power and power.reach == "self")

    def rule(dice: Source) -> RuleResult:
        found = psykers.power_test(dice, psyker)
        if found == "possessed":
            dice.say("The daemon stays for {}.", counted(psykers.possession_turns(dice), "turn"))
        elif found == "works" and (nullified or (resisted and psykers.resists(dice, target))):
            return result("resisted")
        return result(found)

    needed = psykers.needed_for_power(psyker)
    line = f"{wording.face(needed)} to use the power" if needed <= 6 else "The power cannot work"
    if resisted and not nullified:
        line += f". To resist: {wording.to_pass(target)}"
    manual = [f"{power.name}: {power.reminder}"] if power else []
    if shot:
        manual.append("Roll the shot itself with Warpfire.")
    if not form.own_daemon:
        manual.append(_POSSESSED)
    return PreparedRule(
        rule=rule,
        needed=line,
        outcomes=(
            Outcome("works", "Works", "The power works.", harm=1),
            Outcome("resisted", "Resisted", "The power has no effect on the target."),
            Outcome("fails", "Fails", "The power fails, and the psyker does no more this turn."),
            Outcome("possessed", "Possessed", "A daemon takes the psyker.", harm=-2),
        ),
        modifiers=wording.bonus_modifiers(
            psyker,
            ("Puritan", "rerolls a failure to resist", form.puritan and resisted),
            ("Untouchable", "no power affects it", nullified),
        ),
        manual=tuple(manual),
    )


_POSSESSED = (
    "A possessed psyker is Grit 3+, FV +3, SV +0, Speed +1 and Terrifying (an estimate), and turns"
    " on its own side unless that serves Chaos."
)


class SurvivalForm(forms.GritForm, frozen=True, kw_only=True):
    """The form for the test after a game."""

    hard_to_kill: Annotated[bool, forms.of_figure("Hard to Kill", "Rerolls a death.")] = False
    chaos: Annotated[bool, forms.of_figure("Serves Chaos", "Survives possession.")] = False
    medic: Annotated[bool, forms.of_circumstance("A Medic tends it", "+1.")] = False
    possessed: Annotated[
        bool, forms.of_circumstance("Lost to possession", "The daemon left it for dead.")
    ] = False


@forms.situation(
    "survival", "Survival", "The fate of a figure lost in a game.", SurvivalForm(grit=4)
)
def survival(_: Catalogue, form: SurvivalForm) -> PreparedRule:
    """The roll after a game for a figure that was taken out."""
    figure = forms.target_of(form)
    equal = form.grit - form.grit_bonus - (1 if form.medic else 0)
    needed = f"Above {equal} it is back next game, on {equal} it misses one, below that it is dead"
    return PreparedRule(
        rule=lambda dice: result(grit.survival_test(dice, figure, form.medic, form.possessed)),
        needed="No roll" if form.possessed and form.chaos else needed,
        outcomes=(
            Outcome("ready", "Ready", "It is back for the next game."),
            Outcome("misses-next-game", "Misses a game", "It misses the next game.", harm=1),
            Outcome("dead", "Dead", "It is dead.", harm=2),
        ),
        modifiers=wording.bonus_modifiers(
            figure, ("Medic", 1, form.medic), ("Hard to Kill", "rerolls a death", form.hard_to_kill)
        ),
    )
