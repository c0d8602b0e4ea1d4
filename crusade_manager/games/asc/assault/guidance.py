"""What to tell a player: what comes next, what each move and event means, and why not."""

from collections import Counter

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital, counted, listed, signed
from crusade_manager.games.asc.assault.artifacts import ARTIFACTS
from crusade_manager.games.asc.assault.battles import (
    casualties,
    conclude,
    engagement_of,
    marked_result,
)
from crusade_manager.games.asc.assault.boxes import BOARDS, HOME, NEIGHBOURS, box_name, rank_of
from crusade_manager.games.asc.assault.hazards import HAZARDS
from crusade_manager.games.asc.assault.moves import Move, resting
from crusade_manager.games.asc.assault.state import Assault, Stage, deck_name
from crusade_manager.games.asc.assault.tabletop import EventKind, TableEvent
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.assault.wording import STAGE_NAMES
from crusade_manager.games.asc.entries import MARINES, TABLE_NAMES, TYRANIDS

_ADVICE: dict[Stage, str] = {
    "marine-setup": "Drag your squads to any boxes, or use their letters, Enter and the arrows."
    " Only a squad in Recon explores, and the Assault Force behind it joins in at objectives.",
    "tyranid-setup": "Drag your blips to any boxes. Ambush boxes meet Ambush cards, the First Wave"
    " holds any objective, and the Second Wave the primary ones.",
    "marine-deployment": "Each counter may move one box, and changes flank through Reserves."
    " A turn at rest in Reserves repairs gear and sight.",
    "exploration": "Each line with a squad in Recon may turn one card.",
    "encounters": "Deal with the cards that lie face up, in any order.",
    "tyranid-deployment": "Each blip may move one box, and changes flank through the Hive.",
}
_ENDS: dict[Stage, str] = {
    "marine-setup": "Finish setting up",
    "tyranid-setup": "Finish setting up",
    "marine-deployment": "Finish deploying",
    "exploration": "Finish exploring",
    "encounters": "Finish the encounters",
    "tyranid-deployment": "Finish deploying",
    "reinforcements": "Roll for reinforcements",
}
_EVENTS: dict[EventKind, tuple[str, str]] = {
    "fate": ("spends a Fate point", "It sets a roll that affects him"),
    "psi": ("spends psi points", "+1 each in close combat to his front"),
    "second-roll": ("first attacks", "Make the stranger's second roll"),
    "hit": ("is hit", "Roll for the larvae"),
    "take-over": ("fights the parasite", "Roll whenever a Tyranid turn begins"),
    "sight": ("tries to see", "Roll whenever a turn begins"),
    "rally": ("kills an enemy", "That ends his shock"),
    "activate": ("activates an artifact", "Roll to see what it is"),
    "use": ("uses the {}", "Make its roll"),
    "drop": ("has spent the {}", "It is of no more use"),
    "burst": ("is dead: the {} explodes", "If it had been sent after a target"),
}


def advice(view: View) -> str:
    """A sentence or two on what the side that is to act can do."""
    state, stage = view.assault, view.assault.clock.stage
    if state.battle:
        return "Terminators in Reserves may teleport in. On a 1, the squad loses a model."
    if stage == "reinforcements":
        table, pool = TABLE_NAMES[state.setup.size.reinforcements], state.pool()
        return f"Roll on the {table} table. The pool has {counted(len(pool), 'blip')}."
    if view.moves == (Move("draw"),):
        bought = counted(state.forces[TYRANIDS].bought_blips, "blip")
        return f"You have bought {bought}, drawn at random. The rest are your reinforcement pool."
    if stage == "exploration" and not any(rank_of(b) == "recon" for b in state.boxes.values()):
        return "No squad is in a Recon box, so no card can be turned."
    if view.moves == (Move("end"),):
        return "There is nothing more to do in this step."
    if any(move.kind == "teleport" for move in view.moves):
        return f"{_ADVICE[stage]} Or it may teleport, except to or from an Ambush box."
    return _ADVICE[stage]


def other_line_advice(view: View) -> str:
    """Where to go from a line that has squads and no cards left. Empty if there is none such."""
    state = view.assault
    if view.to_act != MARINES or view.side != MARINES or state.battle:
        return ""
    left = {
        name: len(line.perimeter) + len(line.core) + bool(line.face_up and not line.doomed)
        for name, line in state.lines.items()
    }
    spent = [name for name, cards in left.items() if not cards and state.marines_on(name)]
    others = sorted((name for name in left if left[name]), key=lambda name: -left[name])
    if not spent or not others:
        return ""
    lines = f"{listed(spent)} lines have" if spent[1:] else f"{spent[0]} line has"
    choices = listed((f"the {name} line ({counted(left[name], 'card')})" for name in others), "or")
    return f"The {lines} no cards left. Go back through Reserves, and try {choices}."


def _model_name(state: Assault, model: str) -> str:
    """A model's name with his counter's letter, since two squads have models of one name."""
    member = state.members[model]
    if member.tag and member.name.endswith(member.tag):
        return member.name
    return f"{member.name} ({state.squads[member.counter].letter})"


def move_label(state: Assault, move: Move) -> str:
    """A move's name on Undo. Both players can read it, so it names no blip."""
    if move.kind in ("move", "teleport"):
        secret = state.side_of(move.counter) == TYRANIDS
        return "Move a blip" if secret else f"Move {state.name_of(move.counter)}"
    if move.kind == "take":
        return "Take the artifact"
    return f"End {STAGE_NAMES[state.clock.stage]}" if move.kind == "end" else offer(state, move)[0]


def offer(state: Assault, move: Move) -> tuple[str, str]:
    """A title and a line of detail for a move, unless it takes a counter to a box."""
    line, card = state.lines[move.line], state.face_up(move.line)
    where, what = f"{capital(move.line)} line", card.name if card else ""
    squad = state.name_of(move.counter) if move.counter else ""
    model = _model_name(state, move.model) if move.model else ""
    match move.kind:
        case "end" | "reinforce":
            return _ENDS[state.clock.stage], ""
        case "draw":
            return "Draw the bought blips", ""
        case "fight":
            return "Begin the battle", ""
        case "free":
            helpers = len(resting(state))
            return f"Try to free {squad}", f"{counted(helpers, 'squad')} at rest will stay to help"
        case "medics":
            return f"To the Medics: {model}", "He takes no further part"
        case "restore":
            return f"Restore {squad}", f"Dermal Sphincter: {state.clock.restores} left this step"
        case "explore":
            verb = "Turn a second card" if line.turned == state.clock.turn else "Explore"
            return f"{verb} on the {move.line} line", f"{deck_name(line.in_core)} · {squad}"
        case "clear":
            return f"Clear the way on the {move.line} line", "Instead of turning a card"
        case "switch":
            free = line.duct_found == state.clock.turn
            cost = "from next turn" if free else "instead of turning a card"
            return f"Take the duct to the {deck_name(not line.in_core)}", f"{where}, {cost}"
        case "activate":
            return "Activate the artifact", f"{model} risks his squad"
        case "take":
            return f"Give it to {model}", f"The artifact on the {move.line} line"
        case "avoid":
            return "Avoid the Ambush", f"{where}: the Sensory Cluster gives warning"
        case "hold":
            return f"Hold before the {what}", f"{where}: bring up more squads first"
        case "bypass":
            return f"Bypass the {what}", f"{where}: it is given up for good"
        case "attack":
            squads, prize = len(state.marines_on(move.line)), card.vp if card else 0
            return f"Attack the {what}", f"{where}: {counted(squads, 'counter')}, for {prize} VP"
        case "teleport-in":
            return f"Teleport {squad} in", "On a 1 it loses a model"
    return f"Face the {what}", f"{where} · {state.name_of(line.finder)}"


def event_offer(state: Assault, event: TableEvent) -> tuple[str, str]:
    """A title and a line of detail for an event on the real table."""
    if event.kind in ("arrive", "leave"):
        verb = "arrives" if event.kind == "arrive" else "teleports out"
        return f"{state.name_of(event.who)} {verb}", ""
    if event.kind == "reveal":
        return f"Reveal {state.name_of(event.who)}", ""
    if event.kind == "hold-back":
        return f"Hold back {state.name_of(event.who)}", "All or some: they outlive a wipe-out"
    if event.kind in ("catch", "wreck", "settle"):
        reach = HAZARDS[state.current_battle().hazards[0]][1]
        who = _model_name(state, event.who) if event.who else "The objective"
        return f"Nobody else is {reach}" if event.kind == "settle" else f"{who} is {reach}", ""
    name = _model_name(state, event.who)
    if event.kind == "cross":
        return f"Cross off or restore {name}", ""
    verb, detail = _EVENTS[event.kind]
    return f"{name} {verb.format(ARTIFACTS[event.artifact][0])}", detail


def event_label(state: Assault, event: TableEvent) -> str:
    """An event's name on Undo. Both players can read it, so it names no Tyranid."""
    counter = state.members[event.who].counter if event.who in state.members else event.who
    secret = counter and state.side_of(counter) == TYRANIDS
    if event.kind == "reveal":
        return "Cover a blip" if counter in state.current_battle().revealed else "Reveal a blip"
    return "Mark the Tyranids' roster" if secret else event_offer(state, event)[0]


def result_preview(state: Assault, view: View) -> str:
    """What the result that is marked would cost and earn the Marines, or why it cannot be."""
    try:
        step = conclude(state, marked_result(state))
    except Refusal as refusal:
        return f"{refusal.sentence}."
    lost, vp = step.fought[0].marines_lost, sum(score.vp for score in step.scores)
    models = counted(lost, "model") if lost else "nobody"
    preview = f"The Marines lose {models}, and score {signed(vp) if vp else 'no'} VP."
    if doomed := _killed_by_the_ending(state, view):
        preview += f" This ending also kills those not crossed off: {listed(doomed)}."
    return preview


def _killed_by_the_ending(state: Assault, view: View) -> list[str]:
    """Those who are lost only because of how the battle ended, as far as the viewer may know."""
    engagement, result = engagement_of(state), marked_result(state)
    crossed_off = casualties(engagement, replace(result, ending="withdrew"))
    known = view.table.members
    doomed = (key for key in casualties(engagement, result) if key not in crossed_off)
    counters = Counter(known[key].counter for key in doomed if key in known)
    names = [f"{counted(n, 'model')} of {state.name_of(c)}" for c, n in counters.items()]
    if result.ending == "cleared" and view.side == MARINES and view.face_down != 0:
        names.append("any blip that is still hidden")
    return names


def why_not(view: View, counter: str, box: str = "") -> str:
    """Why a counter cannot move to a box or, without one, at all."""
    state, clock = view.assault, view.assault.clock
    name, here, side = state.name_of(counter), state.boxes[counter], state.side_of(counter)
    deploying = ("marine-setup", "tyranid-setup", "marine-deployment", "tyranid-deployment")
    if side != view.to_act or state.battle or clock.stage not in deploying:
        return f"{name} moves only in its side's deployment step."
    if side != view.side:
        return f"{name} belongs to the other player."
    if view.moves == (Move("draw"),):
        return "Draw the bought blips first."
    held = {
        "is not on the board": not state.on_board(counter),
        "is imprisoned": counter in clock.imprisoned,
        "has already moved this turn": counter in clock.moved,
        "has stayed to help an imprisoned squad": counter in clock.helping,
    }
    if reason := next((reason for reason, holds in held.items() if holds), ""):
        return f"{name} {reason}."
    if not box:
        return f"Every box that {name} could reach is full."
    if box not in BOARDS[side]:
        return "That box is on the other side's board."
    teleports = state.teleports(counter)
    jump = teleports and "ambush" not in (rank_of(here), rank_of(box))
    if box in NEIGHBOURS[here] or jump or not clock.turn:
        guess = ", by our estimate" if state.setup.limits[rank_of(box)].is_estimate("holds") else ""
        return f"{capital(box_name(box))} is full: it holds {state.capacity(box)}{guess}."
    if teleports:
        return "A blip cannot teleport to or from an Ambush box."
    near, home = listed(map(box_name, NEIGHBOURS[here]), "or"), box_name(HOME[side])
    return f"{name} moves one box a turn, to {near}. Flanks change through {home}."
