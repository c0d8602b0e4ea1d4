"""What is told of whole battles: plain sentences, the marks on the replay, and the casualties."""

import re
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.casualties import casualties, casualty_map
from crusade_manager.app.battles.replay import (
    declared_shots,
    marked_orders,
    recorded_timeline,
    silent_caption,
)
from crusade_manager.app.battles.report import report
from crusade_manager.battle.picture import UMPIRE
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import advance, fight
from crusade_manager.battle.setup import STANDARD
from crusade_manager.battle.table import Fall, LogLine, Players
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Drawing, Heading, Paragraph, Text
from crusade_manager.exchange.own_files.battle_file import (
    Contents,
    battle_from_bytes,
    battle_to_bytes,
)
from crusade_manager.games import battle_rules
from tests.battle.test_conformance import FIGHTING, setup_for

RELEASED = Path(__file__).parents[2] / "released" / "format-1"
BOTS = Players((STANDARD, STANDARD))
AGES = ["today", "released"]
pytestmark = pytest.mark.parametrize("game", FIGHTING)


@cache
def fought(game, age="today"):
    if age == "released":
        record = battle_from_bytes((RELEASED / f"{game}-finished.battle").read_bytes()).record
    else:
        setup = setup_for(game, battle_rules(game).scenarios[0].id, 2, short=game != "asc")
        record = advance(store.engine_for(setup), Record(setup), BOTS).record
    return record, recorded_timeline(record).steps


def test_the_story_is_whole_sentences_without_arithmetic(game):
    record, steps = fought(game)
    lines = [line for step in steps for line in step.lines]
    assert any(line.working for line in lines)
    for text in (line.text for line in lines if line.plain):
        assert re.fullmatch(r"[A-Z][^?=]*[.!]", text), text
        assert not re.search(r"against armour|Grit \d", text), text
    setup = record.setup
    assert record.result == fight(store.engine_for(setup), setup.seed, BOTS.seats)


@pytest.mark.parametrize("age", AGES)
def test_a_step_draws_no_shot_but_those_that_it_tells(game, age):
    names = {}
    for step in fought(game, age)[1]:
        names |= {piece.id: piece.name for piece in step.picture.pieces}
        caption = " ".join(line.text for line in step.lines)
        if any(line.dice and line.text == "To hit" for line in step.lines):
            assert not any(zone.is_declared_shot for zone in step.picture.zones), caption
        for order in marked_orders(step, step.lines):
            if order.target:
                assert names[order.actor] in caption
                assert names[order.target] in caption or "blip" in caption


def test_every_shot_that_is_told_is_drawn(game):
    lines = [line for step in fought(game)[1] for line in step.lines]
    shots = [line for line in lines if re.search(r" fires the | strikes at | in melee", line.text)]
    assert shots
    assert all(line.attack and line.attack.at for line in shots)


@pytest.mark.parametrize("age", AGES)
def test_the_casualties_are_the_results_losses_each_with_its_turn_and_number(game, age):
    record, steps = fought(game, age)
    fallen = casualties(steps, UMPIRE, record.result)
    lost = [(fate.side, fate.name) for fate in record.result.fates if fate.lost]
    assert sorted((c.piece.side, c.piece.name) for c in fallen if c.piece.side >= 0) == sorted(lost)
    assert [c.turn for c in fallen] == sorted(c.turn for c in fallen)
    marked = casualty_map(fallen, steps[-1].picture)
    placed = [str(number) for number, casualty in enumerate(fallen, 1) if casualty.at]
    assert [piece.tag for piece in marked.pieces] == placed
    assert len({piece.at for piece in marked.pieces}) == len(placed)


def test_a_casualty_is_placed_where_it_was_struck(game):
    record, steps = fought(game)
    falls = {line.fall.piece: line.fall for step in steps for line in step.lines if line.fall}
    told = [c for c in casualties(steps, UMPIRE, record.result) if c.piece.id in falls]
    assert told
    assert all(c.at and c.at == falls[c.piece.id].at for c in told)


def test_the_report_has_the_casualties_and_shows_its_working_only_on_demand(game):
    record, steps = fought(game)
    battle = store.Battle("", store.summary_for(record.setup, "", ""), BOTS, record)
    story, dice = (report(battle, steps, UMPIRE, layout).blocks for layout in ("story", "dice"))
    assert {Heading("Where each fell"), Heading("Casualties by turn")} <= {
        block for block in story if isinstance(block, Heading)
    }
    assert sum(isinstance(block, Drawing) for block in story) == 2
    for blocks, shown in ((story, False), (dice, True)):
        spans = (span for block in blocks if isinstance(block, Paragraph) for span in block.content)
        assert any(span.text.startswith("[") for span in spans) == shown


def test_a_file_whose_casualty_fell_far_off_the_board_is_refused(game):
    record = fought(game)[0]
    stage = record.stages[0]
    frame = replace(stage.frames[0], lines=(LogLine("Gone.", fall=Fall(1, (1e300, 0))),))
    record = replace(record, stages=(replace(stage, frames=(frame,)),))
    with pytest.raises(Refusal, match="out of range"):
        battle_to_bytes(Contents(name="A", scenario="B", players=BOTS, record=record))


@pytest.mark.parametrize("age", AGES)
def test_each_declared_shot_has_a_caption(game, age):
    before = 0
    for step in fought(game, age)[1]:
        waiting = sum(zone.is_declared_shot for zone in step.picture.zones)
        told = [line.text for line in declared_shots(step, UMPIRE)]
        assert waiting <= before or " aims at " in told[0]
        before = waiting


def test_the_story_has_no_empty_decimal_and_no_sentence_without_its_figure(game):
    for line in (line for step in fought(game)[1] for line in step.lines if line.plain):
        assert not re.search(r'\.0"|^It (holds a|is immune)|^The psyker', line.text), line.text


def test_the_report_tells_a_run_of_misses_once(game):
    record, steps = fought(game)
    lines = (LogLine("Orm fires."), LogLine("Orm misses.")) * 3 + (LogLine("Out.", fall=Fall(1)),)
    battle = store.Battle("", store.summary_for(record.setup, "", ""), BOTS, record)
    told = report(battle, [replace(steps[0], lines=lines)], UMPIRE, "story").blocks[-1].content
    assert told == (
        Text("Orm fires."),
        Text("Orm misses."),
        Text("That happens 3 times."),
        Text("Out.", "bold"),
    )


def test_no_side_is_all_done_as_its_turn_begins_and_a_map_has_no_unfound_section(game):
    record, steps = fought(game)
    for pieces in (step.picture.pieces for step in steps[:-1]):
        for side in (0, 1):
            left = [p for p in pieces if p.side == side and p.state != "out"]
            assert not (left and all("done" in p.marks for p in left))
        assert all(p.wrecked for p in pieces if "destroyed" in p.marks)
    board = casualty_map(casualties(steps, UMPIRE, record.result), steps[-1].picture).board
    assert not any(feature.secret is not None for feature in board.features)


def test_only_a_declared_shot_is_called_an_aim(game):
    for step in fought(game)[1]:
        movers = {order.actor for order in step.orders if order.verb == "dash"}
        assert not movers & {line.attack.actor for line in declared_shots(step, UMPIRE)}


def test_a_step_without_lines_says_what_changed(game):
    seen = fought(game)[1][-1].picture
    placed = next(piece for piece in seen.pieces if piece.at)
    before = replace(seen, pieces=tuple(p for p in seen.pieces if p is not placed))
    assert silent_caption(before, seen) == f"Now in place: {placed.name}."
    assert silent_caption(replace(seen, turn=0), seen).startswith(f"On to turn {seen.turn}")
