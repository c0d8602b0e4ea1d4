"""The runner, on the smallest game that has orders, dice, choices and a secret."""

import msgspec
import pytest
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.engine import Engine
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest, Preview
from crusade_manager.battle.picture import Picture, Piece, as_seen
from crusade_manager.battle.record import Record, replay
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.runner import advance, fight, fight_on, undone
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD, Result, Setup, Side
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import D6, SUM, Choice, Roll
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList

RUN, REST = Order("run"), Order("rest")
PEOPLE = Players((HUMAN, STANDARD))


class Track(Struct):
    places: list[int]
    turn: int = 0


class Race(Engine):
    state_type = Track
    verbs = ("run", "rest")

    def start(self):
        return Track([0, 0])

    def stage(self, table, state):
        state.turn += 1
        for side in (0, 1):
            if table.order(OrderRequest(side, "go")).verb == "run":
                run = table.roll(D6 * 2, "Run", SUM)
                if run < 4 and table.confirm("Reroll?", True):
                    run = table.roll(D6 * 2, "Run again", SUM)
                state.places[side] += run
                table.say("Now at {}.", state.places[side])
            if state.places[side] > 40:
                return Result(winner=side, reason=str(state.places), turns=state.turn, fates=())
        return None

    def refusal(self, state, request, order):
        return "" if order.verb in self.verbs else "no such move"

    def menu(self, state, request, picked):
        return Menu("Go", (Command(label="Run", order=RUN), Command(label="Rest", order=REST)))

    def preview(self, state, request, order):
        return Preview()

    def picture(self, state):
        pieces = (Piece(id=n + 1, side=n, name="", at=(x, 0)) for n, x in enumerate(state.places))
        return Picture(turn=state.turn, phase="Race", pieces=tuple(pieces))

    def decide(self, seen, request, random):
        return RUN if random.random() < 0.8 else REST


def new(seed=1):
    runner = Side("Runner", ArmyList(game="race", name="Runner", faction="", limit=0))
    return Record(Setup(game="race", scenario="race", sides=(runner, runner), seed=seed))


def stored(record):
    return msgspec.json.decode(msgspec.json.encode(record), type=Record)


@pytest.mark.parametrize("seed", range(8))
def test_a_recorded_battle_is_the_battle_that_a_forecast_fights(seed):
    seats = (STANDARD, RANDOM)
    moment = advance(Race(), new(seed), Players(seats))
    assert moment.record.result == fight(Race(), seed, seats)
    assert list(replay(stored(moment.record)))[-1][1] == moment.picture


@pytest.mark.parametrize("seed", range(8))
def test_answering_one_at_a_time_and_reloading_changes_nothing(seed):
    whole = advance(Race(), new(seed), Players((STANDARD, STANDARD))).record
    moment = advance(Race(), new(seed), PEOPLE)
    while moment.question:
        number, stage = len(moment.record.stages) - 1, moment.record.stages[-1]
        answer = whole.stages[number].answers[len(stage.answers)]
        moment = advance(Race(), stored(moment.record), PEOPLE, [answer])
    assert moment.record.result == whole.result
    assert list(replay(moment.record)) == list(replay(whole))


def test_undo_does_not_reroll():
    start = advance(Race(), new(), PEOPLE)
    assert not any(stage.by_people for stage in start.record.stages)
    first = advance(Race(), start.record, PEOPLE, [RUN])
    back = advance(Race(), undone(first.record), PEOPLE)
    assert back.picture == start.picture
    assert advance(Race(), back.record, PEOPLE, [RUN]).record == first.record


def test_real_dice_are_asked_for_one_by_one_and_checked():
    players = replace(PEOPLE, real_dice=True)
    moment = advance(Race(), advance(Race(), new(), players).record, players, [RUN])
    assert isinstance(moment.question, Roll)
    with pytest.raises(Refusal, match="not a face"):
        advance(Race(), moment.record, players, [7])
    moment = advance(Race(), moment.record, players, [1])
    assert moment.question.given == (1,)
    moment = advance(Race(), moment.record, players, [2])
    assert isinstance(moment.question, Choice)
    assert moment.lines[-1].dice == ((1, 6, "white"), (2, 6, "white"))
    assert advance(Race(), moment.record, players, ["no"]).state.places[0] == 3


def test_an_illegal_order_is_refused():
    with pytest.raises(Refusal, match="no such move"):
        advance(Race(), advance(Race(), new(), PEOPLE).record, PEOPLE, [Order("fly")])


@pytest.mark.parametrize(("verbs", "kept"), [(("run", "rest"), 1), (("run",), 0)])
def test_after_a_rule_changes_a_battle_resumes_from_its_last_stage(verbs, kept):
    players = Players((HUMAN, HUMAN))
    moment = advance(Race(), new(), players)
    for order in (REST, REST, REST):
        moment = advance(Race(), moment.record, players, [order])
    changed = Race()
    changed.verbs = verbs
    again = advance(changed, fitted(changed, stored(moment.record)), players)
    assert (again.picture.turn, again.side) == (2, kept)


def test_a_battle_can_be_fought_on_from_where_it_stands():
    record = advance(Race(), new(), PEOPLE).record
    ahead = replace(record.stages[0], position='{"places": [39, 0]}')
    record = replace(record, stages=(ahead,))
    assert {fight_on(Race(), record, seed, [STANDARD] * 2).winner for seed in range(20)} == {0}


def test_a_side_sees_only_the_masks_of_secret_pieces():
    blip = Piece(id=1, side=1, name="Blip")
    hidden = (
        Piece(id=1, side=1, name="Zoat", secret=1, mask=blip),
        Piece(id=2, side=1, name="Lurker", secret=1),
    )
    picture = Picture(turn=1, phase="", pieces=hidden)
    assert as_seen(picture, 0).pieces == (blip,)
    assert as_seen(picture, 1) == as_seen(picture, None) == picture


def test_luck_is_even_across_neighbouring_seeds():
    firsts = [BotRandom(seed, stage, 0).below(4) for seed in range(100) for stage in range(40)]
    assert all(900 < firsts.count(n) < 1100 for n in range(4))
