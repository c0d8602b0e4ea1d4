"""Who fights a battle, and what its result does to the assault."""

from msgspec.structs import replace

from crusade_manager.core.dice import D12, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted, listed
from crusade_manager.games.asc.assault.boxes import (
    GONE,
    HIVE,
    RESERVES,
    TELEPORT_BOXES,
    LineName,
    box_at,
    box_name,
)
from crusade_manager.games.asc.assault.components import ExplorationCard, Rank
from crusade_manager.games.asc.assault.engagement import (
    Arrival,
    BattleKind,
    Combatant,
    Engagement,
    Party,
    Result,
)
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.holding_back import may_hold_back
from crusade_manager.games.asc.assault.layout import hidden_layout
from crusade_manager.games.asc.assault.marks import unmarked
from crusade_manager.games.asc.assault.moves import Move, can_teleport_in
from crusade_manager.games.asc.assault.state import Assault, CurrentBattle, PastBattle
from crusade_manager.games.asc.assault.step_draft import StepDraft
from crusade_manager.games.asc.entries import MARINES, TYRANIDS

RESTORED_SQUADS = 2
_DEFENDERS: dict[BattleKind, tuple[Rank, ...]] = {
    "ambush": ("ambush",),
    "secondary": ("first-wave",),
    "primary": ("first-wave", "second-wave"),
}
_ENDINGS = {
    "cleared": "The Marines clear the board",
    "withdrew": "The Marines withdraw",
    "driven-back": "The Marines are driven back to the Entry Points",
    "wiped-out": "The Marines are wiped out",
}
_DEFEATS = {"withdrew": "withdrawal", "driven-back": "forced retreat", "wiped-out": "wipe-out"}


def kind_of(card: ExplorationCard) -> BattleKind:
    """The kind of battle that an Ambush or an objective card leads to."""
    return "primary" if card.primary else "secondary" if card.sort == "objective" else "ambush"


def battle_seed(state: Assault, line: LineName) -> str:
    """The seed of this turn's battle on a line. It is the same each time that it is begun."""
    return f"{state.seed}/{state.clock.turn}/battle/{line}"


def open_battle(draft: StepDraft, line: LineName) -> None:
    """Gather the counters for the card that lies face up on a line, and draw the layout."""
    state = draft.state
    card = state.setup.cards[state.lines[line].face_up]
    kind = kind_of(card)
    starting = [box_at(rank, line) for rank in ("recon", *_DEFENDERS[kind])]
    assault = box_at("assault", line)
    starting += [] if kind == "ambush" else [assault]
    forces: dict[str, Arrival] = {c: "start" for box in starting for c in state.in_box(box)}
    for counter, box in state.boxes.items():
        by_teleport = box in TELEPORT_BOXES and state.teleports(counter)
        if box == assault if kind == "ambush" else by_teleport:
            forces.setdefault(counter, "reinforcement")
    layout = hidden_layout(Seeded(f"{battle_seed(state, line)}/layout", narrating=False), kind)
    state.battle = CurrentBattle(line=line, forces=forces, layout=layout)
    draft.set_battle(begun=not can_teleport_in(state))
    what = "is ambushed" if kind == "ambush" else f"attacks the {card.name}"
    draft.log(f"The {line} line {what}.")


def teleport_in(draft: StepDraft, move: Move) -> None:
    """Bring Terminators from Reserves into the battle, with their roll for a mishap."""
    state = draft.state
    mishap = draft.dice.die(D12, "Teleporting: a 1 loses a model") == 1
    draft.log(f"{state.name_of(move.counter)} teleports in.")
    if mishap:
        victim = draft.pick(state.members_of(move.counter), "Lost in the warp")
        if draft.spends_fate(victim.id, "arrive safely"):
            draft.log(f"{victim.name} arrives by a hair's breadth.")
        else:
            draft.kill(victim.id, f"{victim.name} is lost in the warp.")
    if state.boxes[move.counter] != GONE:
        draft.set_battle(forces=state.current_battle().forces | {move.counter: "teleported"})


def engagement_of(state: Assault) -> Engagement:
    """The current battle's forces and layout. Of a side's view, only what that side may see."""
    battle = state.current_battle()
    card = state.setup.cards[state.lines[battle.line].face_up]
    parties = [_party(state, counter, arrival) for counter, arrival in battle.forces.items()]
    return Engagement(
        kind=kind_of(card),
        objective=card.objective if card.sort == "objective" else None,
        title=card.name,
        seed=battle_seed(state, battle.line),
        marines=tuple(party for party in parties if state.side_of(party.counter) == MARINES),
        tyranids=tuple(party for party in parties if state.side_of(party.counter) == TYRANIDS),
        layout=battle.layout,
        synapse_fallen=state.fallen("hive-mind-synapse"),
        nexus_fallen=state.fallen("teleporter-nexus"),
    )


def _party(state: Assault, counter: str, arrival: Arrival) -> Party:
    models = tuple(
        Combatant(
            id=member.id,
            name=member.name,
            profile=state.card_profile(member),
            condition=member.condition,
            stranger=member.stranger,
            tag=member.tag,
        )
        for member in state.members_of(counter)
    )
    return Party(
        counter=counter,
        label=state.squads[counter].label,
        name=state.squads[counter].name,
        models=models,
        arrival=arrival,
        teleports=state.teleports(counter),
    )


def fighting(parties: tuple[Party, ...], result: Result) -> list[Party]:
    """The parties that came to the battle, each without the models that were held back."""
    came = (p for p in parties if p.arrival != "reinforcement" or p.counter in result.arrived)
    return [
        replace(party, models=tuple(m for m in party.models if m.id not in result.held_back))
        for party in came
    ]


def casualties(engagement: Engagement, result: Result) -> list[str]:
    """The ids of the models that are lost, with those that the ending implies."""
    lost = []
    for parties, ending in ((engagement.marines, "wiped-out"), (engagement.tyranids, "cleared")):
        for party in fighting(parties, result):
            doomed = result.ending == ending and party.counter not in result.teleported_out
            for model in party.models:
                condition = result.conditions.get(model.id, model.condition)
                if doomed or condition.lost or "mind-slave" in condition.marks:
                    lost.append(model.id)
    return lost


def check_fielded(engagement: Engagement, result: Result) -> None:
    """Refuse a battle from which every model is held back."""
    if result.held_back and not any(p.models for p in fighting(engagement.marines, result)):
        raise Refusal("at least one model must fight")


def _check_result(engagement: Engagement, result: Result) -> None:
    """Refuse a result that this battle could not have had."""
    marines, blips = (fighting(p, result) for p in (engagement.marines, engagement.tyranids))
    if not {*result.held_back} <= {m.id for p in may_hold_back(engagement) for m in p.models}:
        raise Refusal("those models cannot be held back from this battle")
    check_fielded(engagement, result)
    models = {model.id: model for party in (*marines, *blips) for model in party.models}
    if not result.conditions.keys() <= models.keys():
        raise Refusal("the result changes a model that was not in the battle")
    for key, condition in result.conditions.items():
        was, profile = models[key].condition, models[key].profile
        if not (
            was.fate_spent <= condition.fate_spent <= profile.fate
            and was.psi_spent <= condition.psi_spent <= profile.psi
        ):
            raise Refusal(f"{models[key].name} does not have those points to spend")
    if result.destroyed and engagement.kind == "ambush":
        raise Refusal("an ambush has no objective to destroy")
    able = {party.counter for party in blips if party.teleports and engagement.kind != "ambush"}
    if not all(c in able and box in TELEPORT_BOXES for c, box in result.teleported_out.items()):
        raise Refusal("a blip cannot teleport out of this battle to that box")
    lost = casualties(engagement, result)
    if result.ending != "wiped-out" and all(m.id in lost for p in marines for m in p.models):
        raise Refusal("all the Marines who fought are crossed off, so they were wiped out")


def conclude(state: Assault, result: Result) -> Step:
    """The step that ends the current battle. Refuses a result that it could not have had."""
    engagement, battle = engagement_of(state), state.current_battle()
    _check_result(engagement, result)
    draft = StepDraft(state)
    draft.state.battle = None
    lost = casualties(engagement, result)
    fallen = [state.members[k] for k in lost if state.side_of(state.members[k].counter) == MARINES]
    fought = PastBattle(
        turn=draft.turn,
        line=battle.line,
        title=engagement.title,
        objective=engagement.objective,
        ending=result.ending,
        destroyed=result.destroyed,
        marines_lost=len(fallen),
        tyranids_lost=len(lost) - len(fallen),
    )
    draft.state.fought.append(fought)
    killed = counted(fought.tyranids_lost, "Tyranid") if fought.tyranids_lost else "nothing"
    losses = listed(member.name for member in fallen) or "nobody"
    ending = _ENDINGS[result.ending]
    draft.log(f"{engagement.title}: {ending}. They kill {killed} and lose {losses}.")
    _settle_card(draft, fought)
    marines = sum(not member.stranger for member in fallen)
    if marines and result.ending != "cleared":
        how = _DEFEATS[result.ending]
        draft.score(f"{counted(marines, 'Marine')} killed in a {how}: {engagement.title}", -marines)
    for key, condition in result.conditions.items():
        draft.set_member(key, condition=unmarked(condition, "knows-ship"))
    for key in lost:
        draft.lose(key)
    for party in (*engagement.marines, *engagement.tyranids):
        draft.remove_if_empty(party.counter)
    _place_survivors(draft, battle, result)
    shows_network = fought.objective == "sensory-cluster" and fought.won and not fought.destroyed
    return replace(draft.step(), reveals="network" if shows_network else None)


def marked_result(state: Assault) -> Result:
    """What has been marked on the real table. Refuses until the players say how it ended."""
    battle = state.current_battle()
    if battle.ending is None:
        raise Refusal("when the battle is over, say how it ended")
    return battle.result


def _settle_card(draft: StepDraft, fought: PastBattle) -> None:
    """Discard the battle's card and score it, or leave an objective that held face up."""
    line = fought.line
    card = draft.state.setup.cards[draft.state.lines[line].face_up]
    if fought.objective is None:
        draft.discard(line)
    elif fought.won:
        draft.discard(line)
        event = f"{card.name} {'destroyed' if fought.destroyed else 'captured'}"
        draft.score(event, card.vp)
        draft.log(f"{event}, for {card.vp} VP. {_lasting_effect(fought)}".strip())
        if fought.objective == "dermal-sphincter" and not fought.destroyed:
            draft.set_clock(restores=RESTORED_SQUADS)
    else:
        draft.set_line(line, decided=draft.turn, doomed=fought.ending == "wiped-out")
        if fought.ending == "wiped-out":
            draft.log(f"The {card.name} can never be taken now.")


def _lasting_effect(fought: PastBattle) -> str:
    effects = {
        "hive-mind-synapse": "The Tyranids roll at −2 for extra actions and reinforcements.",
        "teleporter-nexus": "The Tyranids can no longer teleport.",
    }
    if not fought.destroyed:
        effects["sensory-cluster"] = "The Hive Network is revealed, and ambushes may be avoided."
        effects["dermal-sphincter"] = "Two squads may be restored at the next deployment."
    return effects.get(fought.objective or "", "")


def _place_survivors(draft: StepDraft, battle: CurrentBattle, result: Result) -> None:
    """Give those who came or left during the battle the first box with room."""
    state, line, wanted = draft.state, battle.line, dict[str, tuple[str, ...]]()
    for counter, arrival in battle.forces.items():
        if arrival == "teleported":
            wanted[counter] = (box_at("assault", line), RESERVES)
    for counter in battle.forces:
        if counter in result.arrived and state.side_of(counter) == TYRANIDS:
            wanted[counter] = (box_at("first-wave", line), box_at("second-wave", line), HIVE)
    wanted |= {counter: (box, HIVE) for counter, box in result.teleported_out.items()}
    survivors = [counter for counter in wanted if state.on_board(counter)]
    state.boxes.update(dict.fromkeys(survivors, GONE))
    for counter in survivors:
        box = state.boxes[counter] = next(box for box in wanted[counter] if state.has_room(box))
        draft.log_about(counter, f"{state.name_of(counter)} goes to {box_name(box)}.")
