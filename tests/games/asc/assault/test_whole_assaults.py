"""Assaults played to their end, at random and by the bot, with made-up battles."""

from collections import Counter
from functools import partial
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import battles, bot_strategy, guidance, sheets, tabletop
from crusade_manager.games.asc.assault.bot_turns import bot_steps
from crusade_manager.games.asc.assault.boxes import BOARDS
from crusade_manager.games.asc.assault.engagement import Result
from crusade_manager.games.asc.assault.facts import Fact, apply
from crusade_manager.games.asc.assault.moves import legal_moves, to_act
from crusade_manager.games.asc.assault.turn import make_move
from crusade_manager.games.asc.assault.victory import verdict_of
from crusade_manager.games.asc.assault.view import view_of
from crusade_manager.games.asc.entries import MARINES, TYRANIDS
from tests.games.asc.assault import rig

SECRET_WORDS = ("blip-", "Blip ", "slave-", "slave blip", "Ork", "Hybrid", "Deathspitter")
CROWD = ("Scout Squad", "Tactical Squad", "Terminator Squad", "Chaplain") * 3


def random_step(state, random):
    if side := to_act(state):
        moves = legal_moves(state, side)
        weights = Counter(move.kind for move in moves)
        keen = {"explore": 9, "clear": 9, "attack": 3, "switch": 0.3}
        [move] = random.choices(moves, [keen.get(m.kind, 1) / weights[m.kind] for m in moves])
        assert not any(word in guidance.move_label(state, move) for word in SECRET_WORDS)
        return make_move(state, move)
    if random.random() < 0.8:
        event = random.choice(list(tabletop.possible_events(state)))
        assert not any(word in guidance.event_label(state, event) for word in SECRET_WORDS)
        return tabletop.event_step(state, event)
    ending = random.choice(
        ("cleared", "cleared", "cleared", "withdrew", "driven-back", "wiped-out")
    )
    result = replace(state.battle.result, ending=ending)
    try:
        return battles.conclude(state, result)
    except Refusal:
        return battles.conclude(state, replace(result, ending="wiped-out", held_back=()))


def cards_of(state):
    piles = ((*n.perimeter, *n.core, *n.discards, n.face_up) for n in state.lines.values())
    return Counter(card for pile in piles for card in pile if card)


def with_other_secrets(state, random):
    """The same assault as far as the Marines can know."""
    other = replace(state.copy(), seed=state.seed + 1)
    for name, line in state.lines.items():
        other.lines[name] = replace(line, perimeter=line.perimeter[::-1], core=line.core[::-1])
    blips = state.counters(TYRANIDS)
    boxes = [state.boxes[counter] for counter in blips]
    if not state.captured("sensory-cluster"):
        boxes = ["hive"] * len(blips)
    other.boxes.update(zip(blips, random.sample(boxes, len(boxes)), strict=True))
    if state.battle and not (
        state.battle.begun and state.face_up(state.battle.line).sort == "ambush"
    ):
        other.battle = replace(state.battle, layout=())
    return other


def names_of_blips(state):
    return map(state.name_of, state.counters(TYRANIDS))


def check_secrets(state, random):
    view, other = view_of(state, MARINES), with_other_secrets(state, random)
    assert view == view_of(other, MARINES)
    assert view_of(state, TYRANIDS).assault.lines == view_of(other, TYRANIDS).assault.lines
    papers = [sheets.report(view, "Test"), *sheets.rosters(view)]
    papers += sheets.battle_sheets(view) if state.battle else ()
    known = replace(view.assault, setup=None, log=None, forces=None)
    shown = msgspec.json.encode([known, view.moves, papers]).decode()
    for note in view.assault.log:
        if any(note.text.startswith(f"{name} is revealed") for name in names_of_blips(state)):
            shown = shown.replace(note.text, "")
    assert not any(word in shown for word in SECRET_WORDS)
    revealed = state.battle.revealed if state.battle else ()
    table = msgspec.json.encode(replace(view.table, setup=None, log=None)).decode()
    assert {c for c in state.counters(TYRANIDS) if c in table} == set(revealed)
    assert view.table.boxes == view.assault.boxes


@pytest.mark.parametrize("seed", range(12))
def test_random_assaults_end_and_lose_nothing(seed):
    random = Random(seed)
    state = rig.founded(300 * (seed % 6 + 1), seed, CROWD if seed % 3 == 0 else rig.MARINES)
    cards, models, counters = cards_of(state), set(state.members), set(state.boxes)
    for number in range(6000):
        if verdict_of(state):
            break
        step = random_step(state, random)
        apply(state, msgspec.json.decode(msgspec.json.encode(step), type=Fact))
        assert cards_of(state) == cards
        assert set(state.boxes) == counters
        assert {key for key, member in state.members.items() if not member.stranger} == models
        living = {member.counter for member in state.members.values() if member.present}
        assert living == {counter for counter, box in state.boxes.items() if box != "gone"}
        for box, held in Counter(state.boxes.values()).items():
            assert held <= (state.capacity(box) or held)
        for counter, box in step.boxes.items():
            off = ("pool",) if counter.startswith("blip") else ("gone",)
            assert box in (*BOARDS[state.side_of(counter)], *off)
        strangers = [
            m.stranger for m in state.members.values() if m.stranger and not m.condition.lost
        ]
        scored = (s.vp for s in state.ledger if s.reason.endswith(("rescued", " lost")))
        assert sum(scored) == len(strangers) + 4 * strangers.count("inquisitor")
        if number % 40 == 0 or step.fought or (state.battle and step.notes):
            check_secrets(state, random)
    assert verdict_of(state)


def made_up_battle(random, state):
    endings = ("cleared", "cleared", "withdrew", "withdrew", "wiped-out")
    return Result(ending=random.choice(endings))


@pytest.mark.parametrize("seed", range(12))
def test_the_bot_ends_every_assault(seed):
    state = rig.founded(300 * (seed % 6 + 1), seed, CROWD if seed % 2 else rig.MARINES)
    for step in bot_steps(state, (MARINES, TYRANIDS), partial(made_up_battle, Random(seed))):
        apply(state, step)
    assert verdict_of(state)
    assert state.fought
    assert state.clock.turn < 120


def test_the_bots_gather_their_strength_where_the_fight_is():
    state = rig.founded(seed=2)
    for step in bot_steps(state, (MARINES, TYRANIDS)):
        apply(state, step)
    line = state.battle.line
    assert len(state.in_box(f"recon:{line}") + state.in_box(f"assault:{line}")) >= 4
    assert any(state.side_of(counter) == TYRANIDS for counter in state.battle.forces)


def test_the_bot_stops_for_a_person():
    state = rig.founded()
    for step in bot_steps(state, (MARINES,)):
        apply(state, step)
    assert to_act(state) == TYRANIDS
    assert bot_strategy.choose(view_of(state, TYRANIDS), 0).kind == "draw"


@pytest.mark.parametrize(("marines", "tried"), [(CROWD, True), (("Scout Squad",) * 2, False)])
def test_the_bot_tries_an_artifact_only_if_it_can_spare_the_squad(marines, tried):
    table = rig.Rig(marines=marines).find("artifact", "squad-A")
    for step in bot_steps(table.state, (MARINES,)):
        table.take(step)
    assert "Sergeant" not in table.told
    assert ("activates the artifact" in table.told) == tried
