"""The twelve traps. Each is sprung on the recon squad that turned the card."""

from collections.abc import Callable

from crusade_manager.core.dice import D12
from crusade_manager.core.words import listed
from crusade_manager.games.asc.assault import stranger_rolls
from crusade_manager.games.asc.assault.boxes import RESERVES, LineName
from crusade_manager.games.asc.assault.engagement import Mark
from crusade_manager.games.asc.assault.marks import dice_penalty
from crusade_manager.games.asc.assault.state import Member
from crusade_manager.games.asc.assault.step_draft import StepDraft
from crusade_manager.games.asc.combat.close_combat import USUAL_PSI, Fighter, Verdict, close_combat
from crusade_manager.games.asc.combat.shooting import Shot, Target, fire
from crusade_manager.games.asc.hit_roll import HitRoll
from crusade_manager.games.asc.tables import row_of

Trap = Callable[[StepDraft, LineName], None]
GRABBER = Target(6, 6, name="the Grabber-Slasher")
GRABBER_ROLL, TENTACLE_ROLL, GENESTEALER_ROLL = HitRoll(2, 4), HitRoll(1, 6), HitRoll(3, 5)
_DIGESTED: dict[int, Mark] = {
    1: "armour-damaged", 3: "weapon-damaged", 6: "no-reloads", 10: "no-grenades",
}  # fmt: skip


def spring(draft: StepDraft, line: LineName) -> None:
    """Roll for which trap it is, and resolve it."""
    name, trap = TRAPS[draft.dice.die(D12, "Trap")]
    draft.dice.say("That is the {} trap.", name)
    draft.log(f"Trap on the {line} line: {name}.")
    trap(draft, line)
    if not draft.state.lines[line].flooded:
        draft.discard(line)


def _squad(draft: StepDraft, line: LineName) -> list[Member]:
    return draft.state.members_of(draft.state.lines[line].finder)


def _victim(draft: StepDraft, line: LineName) -> Member:
    """Pick one of the squad at random, and log who he is so that his miniature can be found."""
    victim = draft.pick(_squad(draft, line), "The victim")
    weapons = listed(weapon.name for weapon in draft.state.card_profile(victim).weapons)
    armed = f", armed with {weapons}" if weapons else ""
    draft.log(f"Its victim is {victim.name} of {draft.state.name_of(victim.counter)}{armed}.")
    return victim


def _fight(draft: StepDraft, model: str, roll: HitRoll, must_win: bool = False) -> Verdict:
    """One round of close combat against a trap's creature, which is the attacker."""
    member = draft.state.members[model]
    profile, blinded = draft.state.profile(member), "blinded" in member.condition.marks
    psi = 0
    if profile.psi > 0 and not blinded:
        usual = min(profile.psi, USUAL_PSI)
        psi = draft.choose_psi(member, f"Psi points for {member.name}:", least=0, usual=usual)
    defence = profile.close_combat.plus(-dice_penalty(member.condition))
    draft.dice.say("It attacks with {}; {} defends with {}.", roll, member.name, defence)
    defender = Fighter(defence, profile.parry, psi, profile.fate, must_win, must_win)
    clash = close_combat(draft.dice, Fighter(roll), defender, "rear" if blinded else "front")
    if must_win and clash.verdict == "draw":
        draft.dice.say("A draw is not enough: he had to win to get free.")
    draft.spend(model, clash.defender_fate, psi)
    return clash.verdict


def _snap_shot(draft: StepDraft, model: str) -> bool:
    """Fire a model's best snap shot, if he has one. True if it kills the Grabber-Slasher."""
    member = draft.state.members[model]
    profile = draft.state.profile(member)
    rolls = [weapon.snap for weapon in profile.weapons if weapon.snap and weapon.effect != "blind"]
    if not rolls or "rage-charge" in member.condition.marks:
        return False
    best = max(rolls, key=lambda roll: roll.strength).plus(-dice_penalty(member.condition))
    fired = fire(draft.dice, Shot(best, fate=profile.fate), GRABBER)
    draft.spend(model, fired.firer_fate)
    if fired.killed:
        draft.log(f"{member.name} shoots it down.")
        stranger_rolls.rally(draft, model)
    stranger_rolls.after_a_shot(draft, model)
    return fired.killed


def _grabber_slasher(draft: StepDraft, victim: Member) -> None:
    if draft.reacts(victim) and _snap_shot(draft, victim.id):
        return
    while draft.state.members[victim.id].present:
        verdict = _fight(draft, victim.id, GRABBER_ROLL)
        if verdict == "draw":
            draft.dice.say("A draw, so they fight again.")
        elif verdict == "attacker-wins":
            stranger_rolls.hit(draft, victim.id, f"It kills {victim.name}.")
        else:
            draft.log(f"{victim.name} kills it in close combat.")
            stranger_rolls.rally(draft, victim.id)
            return


def _duct(draft: StepDraft, line: LineName) -> None:
    victim = _victim(draft, line)
    if draft.reacts(victim):
        draft.log(f"{victim.name} keeps his balance.")
    else:
        draft.kill(victim.id, f"{victim.name} falls to his death.")
    if not draft.state.lines[line].in_core:
        draft.set_line(line, duct=True, duct_found=draft.turn)
        draft.log("The duct leads to the Core.")


def _imprisoned(draft: StepDraft, line: LineName) -> None:
    counter = draft.state.lines[line].finder
    draft.state.boxes[counter] = RESERVES
    draft.set_clock(imprisoned=(*draft.state.clock.imprisoned, counter))
    squad = draft.state.name_of(counter)
    draft.log(f"{squad} is shut in. Its counter waits in Reserves until it is freed.")


def _digestive_tract(draft: StepDraft, victim: Member) -> None:
    if not draft.state.profile(victim).unmanoeuvrable and draft.reacts(victim):
        draft.log(f"{victim.name} dives clear of the tentacle.")
    elif _fight(draft, victim.id, TENTACLE_ROLL, must_win=True) == "defender-wins":
        draft.log(f"{victim.name} is grabbed, and cuts himself free.")
    else:
        draft.kill(victim.id, f"{victim.name} is dragged in and digested.")


def _whole_squad(draft: StepDraft, line: LineName, effect: Callable[[], Mark]) -> None:
    """Give a lasting effect to each model of the squad that fails to react."""
    draft.log(f"Each model of {draft.state.name_of(draft.state.lines[line].finder)} must react.")
    for member in _squad(draft, line):
        if draft.reacts(member):
            draft.log(f"{member.name} reacts in time.")
        else:
            draft.mark_and_log(member, effect())


def _macrobex(draft: StepDraft, line: LineName) -> None:
    _whole_squad(draft, line, lambda: row_of(_DIGESTED, draft.dice.die(D12, "What it eats")))


def _flare(draft: StepDraft, line: LineName) -> None:
    _whole_squad(draft, line, lambda: "blinded")


def _genestealer(draft: StepDraft, victim: Member) -> None:
    verdict = _fight(draft, victim.id, GENESTEALER_ROLL)
    if verdict == "attacker-wins":
        stranger_rolls.hit(draft, victim.id, f"It kills {victim.name}.")
    elif verdict == "defender-wins":
        stranger_rolls.rally(draft, victim.id)
    else:
        draft.dice.say("A draw, so neither is hurt.")
    if draft.state.members[victim.id].present:
        draft.log(f"{victim.name} survives, and climbs back out.")


def _flood(draft: StepDraft, line: LineName) -> None:
    counter = draft.state.lines[line].finder
    draft.state.boxes[counter] = RESERVES
    draft.set_line(line, flooded=True)
    draft.log(f"{draft.state.name_of(counter)} is swept back to Reserves, and the way is blocked.")


def _capture(draft: StepDraft, victim: Member) -> None:
    draft.set_member(victim.id, away="captured")
    draft.set_clock(cocooned=(*draft.state.clock.cocooned, victim.id))
    draft.log(f"{victim.name} is captured. The next Stranger card will find him.")
    draft.remove_if_empty(victim.counter)


def _foot_spiker(draft: StepDraft, victim: Member) -> None:
    if "space-marine" in draft.state.profile(victim).traits:
        draft.mark_and_log(victim, "spiked")
    else:
        draft.kill(victim.id, f"{victim.name} dies of the toxins.")


def _on_one(effect: Callable[[StepDraft, Member], None]) -> Trap:
    """A trap that takes one model of the squad, at random."""
    return lambda draft, line: effect(draft, _victim(draft, line))


def _marks_one(mark: Mark) -> Trap:
    """A trap that gives one model, at random, a lasting effect."""
    return _on_one(lambda draft, victim: draft.mark_and_log(victim, mark))


TRAPS: dict[int, tuple[str, Trap]] = {
    1: ("Grabber-Slasher", _on_one(_grabber_slasher)),
    2: ("Duct", _duct),
    3: ("Imprisoned", _imprisoned),
    4: ("Digestive Tract", _on_one(_digestive_tract)),
    5: ("Digester-Macrobex", _macrobex),
    6: ("Blinding Flare", _flare),
    7: ("Mind-Slaver", _marks_one("infected")),
    8: ("Genestealer", _on_one(_genestealer)),
    9: ("Flood", _flood),
    10: ("Capture", _on_one(_capture)),
    11: ("Foot-Spiker", _on_one(_foot_spiker)),
    12: ("Pod", _marks_one("encrusted")),
}
