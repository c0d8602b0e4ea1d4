"""Keeping track of a battle on the real table: casualties, points spent, and the rolls that
strangers, artifacts and lasting effects call for.

Each event changes only the current battle. `battles.conclude` then settles its `result`.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Option, Played, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.asc.assault import artifacts, hazards, stranger_rolls, strangers
from crusade_manager.games.asc.assault.battles import battle_seed, engagement_of, fighting
from crusade_manager.games.asc.assault.boxes import TELEPORT_BOXES, box_name
from crusade_manager.games.asc.assault.deployment import roll_for_sight
from crusade_manager.games.asc.assault.engagement import Artifact, Combatant, Ending, Result
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.finds import identify_carried, try_power
from crusade_manager.games.asc.assault.holding_back import choose_held_back, may_hold_back
from crusade_manager.games.asc.assault.marks import SHOCKS, resists_mind_slaver
from crusade_manager.games.asc.assault.state import Assault, Hazard, Member
from crusade_manager.games.asc.assault.step_draft import StepDraft

EventKind = Literal[
    "cross", "arrive", "leave", "fate", "psi", "second-roll", "hit", "take-over", "sight", "rally",
    "activate", "use", "drop", "burst", "catch", "wreck", "settle", "hold-back", "reveal",
]  # fmt: skip
_FATAL: tuple[Artifact, ...] = ("doomsday-device", "warp-tunnel", "daemon-gate")
_HAZARDS_OF: dict[Artifact, tuple[Hazard, ...]] = {
    "doomsday-device": ("doomsday", "firestorm"),
    "nerve-toxin": ("toxin",),
    "warp-tunnel": ("tunnel",),
}
_SQUARES = (
    Option("empty", "An empty square"),
    Option("solid", "A wall, door or objective"),
    Option("shared", "Another model's square"),
)


class TableEvent(Struct, frozen=True):
    """Something that the players say has happened on the real table.

    To "cross" a model off, "reveal" a blip, "arrive" or "leave" a second time takes it back. A
    hazard may "catch" models and "wreck" the objective, and no model does anything else until the
    players "settle" it.
    """

    kind: EventKind
    who: str = ""
    """A model, or the counter that is revealed, arrives, leaves or holds models back."""
    artifact: Artifact = "unknown"


class _TableDraft(StepDraft):
    """A draft whose models are as the battle has left them so far. None leaves its counter yet."""

    def __init__(self, state: Assault, dice: Played) -> None:
        super().__init__(state, dice)
        battle = state.current_battle()
        self.result, self.hazards, self.caught = battle.result, battle.hazards, battle.caught
        self.revealed = battle.revealed
        for model, condition in self.result.conditions.items():
            self.set_member(model, condition=condition)

    def set_result(self, **changes: Any) -> None:
        self.result = replace(self.result, **changes)

    def lose(self, model: str) -> None:
        self.set_condition(model, lost=True)

    def log_about(self, counter: str, text: str) -> None:
        if counter in self.revealed:
            self.log(text)
        else:
            super().log_about(counter, text)

    def remove_if_empty(self, counter: str) -> None:
        pass

    def step(self) -> Step:
        battle, arrived = self.state.current_battle(), self.result.arrived
        changed = {
            key: member.condition
            for key, member in self.state.members.items()
            if member.condition != self._before.members[key].condition
            and (battle.forces[member.counter] != "reinforcement" or member.counter in arrived)
            and key not in self.result.held_back
        }
        result = replace(self.result, conditions=changed)
        battle = replace(
            battle, result=result, hazards=self.hazards, caught=self.caught, revealed=self.revealed
        )
        return Step(battle=battle, notes=tuple(self.state.log))


def marked_member(state: Assault, model: Combatant) -> Member:
    """A model with the condition that has been marked on the real table."""
    condition = state.current_battle().result.conditions.get(model.id, model.condition)
    return replace(state.members[model.id], condition=condition)


def possible_events(state: Assault) -> Iterator[TableEvent]:
    """Every event that can be marked now. Of a side's view, only those that it may see."""
    engagement, battle = engagement_of(state), state.current_battle()
    parties, result = (*engagement.marines, *engagement.tyranids), battle.result
    yield from (TableEvent("arrive", p.counter) for p in parties if p.arrival == "reinforcement")
    yield from (TableEvent("reveal", party.counter) for party in engagement.tyranids)
    if battle.hazards:
        models = (marked_member(state, m) for p in fighting(parties, result) for m in p.models)
        events = [TableEvent("catch", model.id) for model in models if not model.condition.lost]
        stands = engagement.objective and not result.destroyed
        if stands and battle.hazards[0] in hazards.EXPLOSIONS:
            events.append(TableEvent("wreck"))
        yield from (event for event in events if event.who not in battle.caught)
        yield TableEvent("settle")
        return
    for party in fighting(parties, result):
        for model in party.models:
            yield TableEvent("cross", model.id)
            yield from dict.fromkeys(_events_of_model(state, model))
        if party.teleports and engagement.kind != "ambush":
            yield TableEvent("leave", party.counter)
    yield from (TableEvent("hold-back", party.counter) for party in may_hold_back(engagement))


def _events_of_model(state: Assault, model: Combatant) -> Iterator[TableEvent]:
    condition = marked_member(state, model).condition
    marks = set(condition.marks)
    if condition.lost and "assassinator" in condition.artifacts:
        yield TableEvent("burst", model.id, "assassinator")
    if condition.lost or "mind-slave" in marks:
        return
    possible: dict[EventKind, object] = {
        "second-roll": "untried" in marks,
        "hit": strangers.has_larvae(condition),
        "take-over": "infected" in marks,
        "sight": "blinded" in marks,
        "rally": marks & SHOCKS,
        "fate": condition.fate_spent < model.profile.fate,
        "psi": condition.psi_spent < model.profile.psi,
    }
    yield from (TableEvent(kind, model.id) for kind, can in possible.items() if can)
    for artifact in condition.artifacts:
        if artifact == "unknown" or artifact in artifacts.ONE_USE:
            yield TableEvent("activate", model.id, artifact)
        if artifact in artifacts.FAILS_ON or artifact == "combi-weapon":
            yield TableEvent("use", model.id, artifact)
        if artifact in ("combi-weapon", "assassinator"):
            yield TableEvent("drop", model.id, artifact)


def table_dice(state: Assault, event: TableEvent) -> Seeded:
    """Dice that fall the same way when the event is undone and marked again."""
    rolls = sum(bool(note.working) for note in state.log)
    seed = battle_seed(state, state.current_battle().line)
    return Seeded(f"{seed}/{event.kind}/{event.who}/{rolls}")


def event_step(state: Assault, event: TableEvent, dice: Played | None = None) -> Step:
    """The step that marks a possible event. Without `dice` the app rolls."""
    if not state.current_battle().begun or event not in possible_events(state):
        raise Refusal("that cannot happen in this battle now")
    draft = _TableDraft(state, dice or table_dice(state, event))
    if event.kind == "arrive":
        _arrive(draft, event.who)
    elif event.kind == "reveal":
        _reveal(draft, event.who)
    elif event.kind == "leave":
        _teleport_out(draft, event.who)
    elif event.kind == "hold-back":
        squad, held = state.members_of(event.who), draft.result.held_back
        draft.set_result(held_back=choose_held_back(draft.dice, squad, held))
    elif event.kind == "wreck":
        _wreck(draft)
    elif event.kind == "settle":
        draft.hazards, draft.caught = draft.hazards[1:], ()
    else:
        _RULES[event.kind](draft, draft.state.members[event.who], event.artifact)
    if event.kind == "reveal" and event.who in draft.revealed:
        return replace(draft.step(), reveals="blip")
    identified = (event.kind, event.artifact) == ("activate", "unknown")
    return replace(draft.step(), reveals="artifact" if identified else None)


def set_ending(state: Assault, ending: Ending | None, destroyed: bool) -> Step:
    """The step that marks how the battle ended, if it has, and if its objective was destroyed."""
    battle = state.current_battle()
    result = replace(battle.result, ending=ending or Result().ending, destroyed=destroyed)
    return Step(battle=replace(battle, result=result, ending_said=ending is not None))


def _reveal(draft: _TableDraft, counter: str) -> None:
    if counter in draft.revealed:
        draft.revealed = tuple(c for c in draft.revealed if c != counter)
        return
    late = draft.state.current_battle().forces[counter] == "reinforcement"
    if late and counter not in draft.result.arrived:
        _arrive(draft, counter)
    draft.revealed += (counter,)
    draft.log(f"{draft.state.name_of(counter)} is revealed.")


def _arrive(draft: _TableDraft, counter: str) -> None:
    arrived = draft.result.arrived
    if counter in arrived:
        left = {c: box for c, box in draft.result.teleported_out.items() if c != counter}
        draft.set_result(arrived=tuple(c for c in arrived if c != counter), teleported_out=left)
        draft.revealed = tuple(c for c in draft.revealed if c != counter)
    else:
        draft.set_result(arrived=(*arrived, counter))


def _teleport_out(draft: _TableDraft, counter: str) -> None:
    left = dict(draft.result.teleported_out)
    if left.pop(counter, None) is None:
        here = draft.state.boxes[counter]
        boxes = [box for box in TELEPORT_BOXES if box == here or draft.state.has_room(box)]
        options = [Option(box, box_name(box)) for box in boxes]
        left[counter] = draft.dice.choose("Where does it teleport to?", options, boxes[0])
    draft.set_result(teleported_out=left)


def _cross_off(draft: _TableDraft, member: Member, _: Artifact) -> None:
    if "mind-slave" in member.condition.marks:
        draft.unmark(member.id, "mind-slave")
    else:
        draft.set_condition(member.id, lost=not member.condition.lost)


def _spend_fate(draft: _TableDraft, member: Member, _: Artifact) -> None:
    draft.spend(member.id, fate=1)
    draft.log(f"{member.name} spends a Fate point.")


def _spend_psi(draft: _TableDraft, member: Member, _: Artifact) -> None:
    spent = draft.choose_psi(member, "How many psi points?", least=1, usual=1)
    draft.spend(member.id, psi=spent)
    draft.log(f"{member.name} spends {counted(spent, 'psi point')}.")


def _roll_for_larvae(draft: _TableDraft, member: Member, _: Artifact) -> None:
    larvae = stranger_rolls.roll_for_larvae(draft, member.id)
    if larvae not in strangers.HEALED:
        draft.lose(member.id)
    if larvae == "fireball":
        draft.hazards += ("burst",)


def _roll_for_mind_slaver(draft: _TableDraft, member: Member, _: Artifact) -> None:
    if resists_mind_slaver(draft.dice, member.name, draft.fate_offer(member.id)):
        draft.log(f"{member.name} resists the parasite.")
    else:
        draft.mark(member.id, "mind-slave")
        draft.log(f"{member.name} becomes a mind slave, and acts in the Tyranids' turn.")


def _activate(draft: _TableDraft, member: Member, artifact: Artifact) -> None:
    if artifact == "unknown":
        artifact = identify_carried(draft, member, in_battle=True)
    else:
        _use_up(draft, member, artifact)
    if artifact in _FATAL:
        draft.kill(member.id, f"{member.name} is killed.")
    elif artifact in ("teleporter", "holo-projector", "phase-shifter"):
        try_power(draft, member, artifact)
    draft.hazards += _HAZARDS_OF.get(artifact, ())
    if artifact == "nerve-toxin":
        _catch(draft, draft.state.members[member.id], artifact)


def _catch(draft: _TableDraft, member: Member, artifact: Artifact) -> None:
    hazard = draft.hazards[0]
    who = f"{hazards.HAZARDS[hazard][0]}: {member.name}"
    draft.caught += (member.id,)
    if not hazards.strikes(draft, hazard, member):
        outcomes = {"toxin": "is immune", "tunnel": "holds on, but takes no more actions this turn"}
        draft.log_about(member.counter, f"{who} {outcomes.get(hazard, 'survives')}.")
    elif hazard in ("firestorm", "burst") and strangers.has_larvae(member.condition):
        _roll_for_larvae(draft, draft.state.members[member.id], artifact)
    else:
        draft.lose(member.id)
        draft.log_about(member.counter, f"{who} is killed.")


def _wreck(draft: _TableDraft) -> None:
    hazard, engagement = draft.hazards[0], engagement_of(draft.state)
    armour = draft.state.setup.armour[engagement.objective or ""]
    destroyed = hazards.wrecks(draft, hazard, engagement.title, armour)
    draft.caught += ("",)
    draft.set_result(destroyed=destroyed)
    outcome = "is destroyed" if destroyed else "still stands"
    draft.log(f"{hazards.HAZARDS[hazard][0]}: the {engagement.title} {outcome}.")


def _burst(draft: _TableDraft, member: Member, artifact: Artifact) -> None:
    draft.swap_artifact(member.id, artifact)
    draft.hazards += ("burst",)
    draft.log(f"With {member.name} dead, the Assassinator blows itself up.")


def _use(draft: _TableDraft, member: Member, artifact: Artifact) -> None:
    name = artifacts.ARTIFACTS[artifact][0]
    if artifact == "combi-weapon":
        missile = artifacts.combi_missile(draft.dice)
        draft.log(f"The {name} of {member.name} fires a {missile} missile.")
    else:
        draft.log(f"{member.name} uses the {name}.")
        try_power(draft, member, artifact)
    left = draft.state.members[member.id].condition.artifacts
    if artifact == "phase-shifter" and left != member.condition.artifacts:
        square = draft.dice.choose(f"Where is {member.name} as it fails?", _SQUARES, "empty")
        if square != "empty":
            draft.kill(member.id, f"{member.name} turns solid there, and dies.")
        if square == "shared":
            draft.hazards += ("overlap",)


def _use_up(draft: _TableDraft, member: Member, artifact: Artifact) -> None:
    draft.swap_artifact(member.id, artifact)
    draft.log(f"The {artifacts.ARTIFACTS[artifact][0]} of {member.name} is spent.")


_RULES: dict[EventKind, Callable[[_TableDraft, Member, Artifact], object]] = {
    "cross": _cross_off,
    "fate": _spend_fate,
    "psi": _spend_psi,
    "second-roll": lambda draft, member, _: stranger_rolls.second_roll(draft, member.id),
    "hit": _roll_for_larvae,
    "take-over": _roll_for_mind_slaver,
    "sight": lambda draft, member, _: roll_for_sight(draft, member),
    "rally": lambda draft, member, _: stranger_rolls.rally(draft, member.id),
    "activate": _activate,
    "use": _use,
    "drop": _use_up,
    "burst": _burst,
    "catch": _catch,
}
