"""Strangers and artifacts: finding them, and trying an artifact out while exploring."""

from crusade_manager.games.asc.assault import artifacts, stranger_rolls
from crusade_manager.games.asc.assault.boxes import LineName
from crusade_manager.games.asc.assault.engagement import Artifact, Condition
from crusade_manager.games.asc.assault.moves import Move
from crusade_manager.games.asc.assault.state import Member
from crusade_manager.games.asc.assault.step_draft import StepDraft, stranger_vp
from crusade_manager.games.asc.assault.strangers import identify_stranger
from crusade_manager.games.asc.combat.shooting import fire, target_of


def meet_stranger(draft: StepDraft, line: LineName) -> None:
    """Resolve a Stranger card: free a captured Marine if there is one, or roll for who it is."""
    state = draft.state
    counter = state.lines[line].finder
    draft.discard(line)
    if state.clock.cocooned:
        model, *others = state.clock.cocooned
        draft.set_clock(cocooned=tuple(others))
        draft.set_member(model, away="", counter=counter)
        name = state.members[model].name
        draft.log(f"{name} is cut from a cocoon, and joins {state.name_of(counter)}.")
        return
    who = identify_stranger(draft.dice)
    met = [member.stranger for member in state.members.values() if member.stranger]
    name = state.setup.strangers[who].name + (f" {met.count(who) + 1}" if who in met else "")
    key = f"stranger-{len(met) + 1}"
    untried = Condition(marks=("untried",))
    tag = f"s{len(met) + 1}" if any(member.tag for member in state.roster_of(counter)) else ""
    state.members[key] = Member(
        id=key, name=name, counter=counter, stranger=who, condition=untried, tag=tag
    )
    draft.score(f"{name} rescued", stranger_vp(who))
    draft.log(f"A stranger joins {state.name_of(counter)}: {name}, for {stranger_vp(who)} VP.")


def take_artifact(draft: StepDraft, move: Move) -> None:
    member = draft.state.members[move.model]
    draft.discard(move.line)
    draft.set_condition(member.id, artifacts=(*member.condition.artifacts, "unknown"))
    draft.log(f"{member.name} of {draft.state.name_of(member.counter)} takes the artifact.")


def identify_carried(draft: StepDraft, member: Member, in_battle: bool) -> Artifact:
    """Roll for what a model's unknown artifact is. One that works only once is used up."""
    artifact = artifacts.identify_artifact(draft.dice)
    kept = () if artifact in artifacts.ONE_USE else (artifact,)
    draft.swap_artifact(member.id, "unknown", *kept)
    name, effect = artifacts.ARTIFACTS[artifact]
    effect = effect if kept or in_battle else ""
    draft.log(f"{member.name} activates the artifact: {name}. {effect}".strip())
    return artifact


def activate(draft: StepDraft, move: Move) -> None:
    """Try out an unknown artifact while exploring."""
    member = draft.state.members[move.model]
    artifact = identify_carried(draft, member, in_battle=False)
    # A Refractor Field is tested only by an attack.
    if artifact in artifacts.FAILS_ON and artifact != "refractor-field":
        try_power(draft, member, artifact)
    elif artifact == "doomsday-device":
        _doomsday(draft, member)
    elif artifact == "nerve-toxin":
        _nerve_toxin(draft, member)
    elif artifact == "warp-tunnel":
        _kill_squad(draft, member)
    elif artifact == "daemon-gate":
        draft.kill(member.id, f"A claw drags {member.name} away.")


def try_power(draft: StepDraft, member: Member, artifact: Artifact) -> None:
    """Roll for one use of an artifact whose power can fail."""
    power = artifacts.roll_for_power(draft.dice, artifact, draft.fate_offer(member.id))
    if power == "works":
        draft.log("It works, and can be used again.")
    elif power == "strands":
        draft.kill(member.id, f"{member.name} is stranded in the warp.")
    else:
        draft.swap_artifact(member.id, artifact)
        draft.log("Its power fails for good.")


def _kill_squad(draft: StepDraft, bearer: Member) -> None:
    for member in draft.state.members_of(bearer.counter):
        draft.kill(member.id, f"{member.name} is killed.")


def _doomsday(draft: StepDraft, bearer: Member) -> None:
    state = draft.state
    box = state.boxes[bearer.counter]
    # An imprisoned squad is not really in Reserves, where its counter waits.
    near = [c for c in state.in_box(box) if c not in state.clock.imprisoned]
    others = [c for c in near if c != bearer.counter] if bearer.counter in near else []
    _kill_squad(draft, bearer)
    for member in [member for counter in others for member in state.members_of(counter)]:
        target = target_of(state.profile(member), faces_firer=False)
        fired = fire(draft.dice, artifacts.FIREBALL, target)
        draft.spend(member.id, fired.target_fate)
        who = f"{member.name} of {state.name_of(member.counter)}"
        if fired.killed:
            stranger_rolls.hit(draft, member.id, f"The fireball kills {who}.")
        else:
            draft.log(f"{who} survives the fireball.")


def _nerve_toxin(draft: StepDraft, bearer: Member) -> None:
    for member in draft.state.members_of(bearer.counter):
        if artifacts.breathes_toxin(draft.state.profile(member)):
            draft.kill(member.id, f"The toxin kills {member.name}.")
    draft.log("Space Marines and those in sealed armour are immune. The toxin is spent.")
