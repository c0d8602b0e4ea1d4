"""What every game's battles must do. These tests know no game."""

import inspect
from functools import cache
from itertools import count, cycle, product
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.orders import OrderRequest
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.planning import PlanningEngine
from crusade_manager.battle.record import Record, replay
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.runner import advance, fight
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import checked_values
from crusade_manager.games import GAMES, battle_rules, built_in_editions, has_battles

FIGHTING = [game for game in GAMES if has_battles(game)]
SCENARIOS = [(game, scenario.id) for game in FIGHTING for scenario in battle_rules(game).scenarios]
INSPECT_EVERY = 29
ANSWERS_BY_HAND = 40
TURNS = 5
SKELETON = {"state", "context", "position", "requests", "orders", "umpire", "turns", "menus"}
SKELETON |= {"drawing", "results", "scenarios", "bot", "engine", "outlook"}


@cache
def sample_sides(game):
    editions = built_in_editions()
    return [frozen_side(editions[game], army) for army in samples(editions, game)]


def setup_for(game, scenario_id, seed, most=False, companion=False, short=True, shaped=True):
    """The seed's pick of the ways in which the samples may fight the scenario."""
    rules = battle_rules(game)
    scenario = next(s for s in rules.scenarios if s.id == scenario_id)
    line_ups = list(product(sample_sides(game), repeat=scenario.sides[most]))
    options = {field.key: TURNS for field in scenario.fields if short and field.key == "turns"}
    refusal = None
    for line_up in BotRandom(seed, len(scenario_id)).shuffled(line_ups):
        sides = [replace(side, name=f"{side.name} {n}") for n, side in enumerate(line_up, 1)]
        try:
            seats = rules.seating(sides) if rules.seating else range(len(sides))
            seated = tuple(sides[n] for n in seats)
            setup = Setup(
                game=game,
                scenario=scenario_id,
                sides=seated,
                seed=seed,
                shaped=shaped,
                companion=companion,
                options=options,
            )
            rules.engine(setup)
        except Refusal as error:
            refusal = error
        else:
            return setup
    pytest.fail(f"no samples can fight {scenario_id}: {refusal}")


def through_json(value, kind=None):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind or type(value))


class Inspector:
    """An engine that checks its menus and its bot every so often, as it checks an order."""

    def __init__(self, setup):
        self._setup = setup
        self._engine = battle_rules(setup.game).engine(setup)
        self._orders = count()
        self.inspections = 0

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def refusal(self, state, request, order):
        if request.side >= 0 and next(self._orders) % INSPECT_EVERY == 0:
            self.inspections += 1
            before = msgspec.json.encode(state)
            self._check_picture(state)
            self._check_menus(state, request)
            if not self._setup.companion:
                self._check_bot(state, request)
            assert msgspec.json.encode(state) == before, "looking at a position changed it"
        return self._engine.refusal(state, request, order)

    def _check_picture(self, state):
        picture = self._engine.picture(state)
        ids = [piece.id for piece in picture.pieces]
        assert len(set(ids)) == len(ids)
        assert (picture.board is None) == self._setup.companion
        for piece in picture.pieces:
            if piece.at:
                assert 0 <= piece.at[0] <= picture.board.width, piece
                assert 0 <= piece.at[1] <= picture.board.depth, piece

    def _check_menus(self, state, request):
        engine, random = self._engine, BotRandom(self.inspections)
        first = engine.menu(state, request, request.actor)
        assert first.prompt
        assert first.waiting or any(not command.umpire for command in first.commands)
        visible = {piece.id for piece in as_seen(engine.picture(state), request.side).pieces}
        picked = [
            engine.menu(state, request, piece) for piece in random.shuffled(first.waiting)[:2]
        ]
        for menu in (first, *picked):
            assert {*menu.waiting, *menu.sees} <= visible, "the menu gives a secret away"
            for command in menu.commands:
                assert command.label
                assert {aim.piece for aim in command.aims} <= visible, command.label
                assert all(a.chance is None or 0 <= a.chance <= 1 for a in command.aims)
                for order in offered(command, random):
                    assert engine.refusal(state, request, order) == "", (command.label, order)
                    odds = engine.preview(state, request, order).odds
                    assert all(0 <= chance <= 1 for _, chance in odds)

    def _check_bot(self, state, request):
        engine = self._engine
        seen = engine.seen_by(state, request.side)
        known = {(p.id, p.name, p.about, p.at) for p in engine.picture(seen).pieces}
        for piece in engine.picture(state).pieces:
            disguised = piece.mask is None or piece.mask.about != piece.about
            if piece.secret not in (None, request.side) and piece.at and piece.about and disguised:
                assert (piece.id, piece.name, piece.about, piece.at) not in known
        # An engine that has never held the true position cannot have kept a secret from it.
        stranger = battle_rules(self._setup.game).engine(self._setup)
        order = stranger.decide(through_json(seen), request, BotRandom(1))
        assert order == engine.decide(seen, request, BotRandom(1))
        assert engine.refusal(state, request, order) == ""


def offered(command, random):
    """The command's order with a few of its targets and points, and its fields as they start."""
    order = command.order
    if command.fields:
        defaults = {field.key: field.default for field in command.fields if not field.required}
        values = checked_values(command.fields, defaults) | dict(order.values or {})
        order = replace(order, values=values)
    targets = [aim.piece for aim in random.shuffled(command.aims)[:3]] or [order.target]
    spots = [random.pick(command.spots) for _ in command.spots[:3]] or [order.at]
    return [through_json(replace(order, target=t, at=at)) for t, at in product(targets, spots)]


def check_result(setup, result):
    """Every figure of every list is accounted for, once."""
    assert result.reason
    assert result.winner in (None, *range(len(setup.sides)))
    assert len(result.vp) in (0, len(setup.sides))
    figures = [(fate.side, fate.unit, fate.number) for fate in result.fates]
    assert len(set(figures)) == len(figures)
    for number, side in enumerate(setup.sides):
        units = built_in_editions()[setup.game].price(side.army).units
        for unit in units:
            found = [n for s, key, n in figures if (s, key) == (number, unit.key)]
            assert sorted(found) == list(range(len(found))), unit.name
            assert len(found) >= unit.count * unit.figures, unit.name
        assert {key for s, key, _ in figures if s == number} <= {unit.key for unit in units}
    for fate in result.fates:
        assert fate.by is None or (fate.lost and fate.by in figures)
    assert through_json(result) == result


@pytest.mark.parametrize("game", FIGHTING)
def test_every_engine_plans_its_orders_and_has_the_same_files(game):
    engine = battle_rules(game).engine(setup_for(game, battle_rules(game).scenarios[0].id, 1))
    assert isinstance(engine, PlanningEngine)
    folder = Path(inspect.getfile(engine.state_type)).parent
    assert {path.stem for path in folder.iterdir()} >= SKELETON


def seats_for(setup, *bots):
    return tuple(bots[number % len(bots)] for number in range(len(setup.sides)))


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
@pytest.mark.parametrize(
    ("seed", "bots", "most"), [(1, (STANDARD, RANDOM), False), (2, (RANDOM, STANDARD), True)]
)
def test_a_battle_ends_and_all_that_it_offers_is_legal(game, scenario, seed, bots, most):
    setup = setup_for(game, scenario, seed, most, short=most)
    engine = Inspector(setup)
    check_result(setup, fight(engine, seed, seats_for(setup, *bots)))
    assert engine.inspections


def extra_pairs():
    """The samples of each game's extra armies in twos, with a scenario each in turn."""
    for game in FIGHTING:
        armies = samples(built_in_editions(), game, extra=True)[len(sample_sides(game)) :]
        scenarios = cycle(s.id for s in battle_rules(game).scenarios if s.sides[0] == 2)
        for first in range(0, len(armies), 2):
            pair = armies[first], armies[first - 1]
            yield pytest.param(game, next(scenarios), pair, id=" ".join(a.faction for a in pair))


@pytest.mark.parametrize(("game", "scenario", "armies"), list(extra_pairs()))
def test_an_extra_army_fights_and_all_that_it_is_offered_is_legal(game, scenario, armies):
    sides = tuple(frozen_side(built_in_editions()[game], army) for army in armies)
    setup = through_json(Setup(game=game, scenario=scenario, sides=sides, seed=6, shaped=True))
    engine = Inspector(setup)
    check_result(setup, fight(engine, setup.seed, (STANDARD, STANDARD)))
    assert engine.inspections


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_a_recorded_battle_is_the_one_that_a_forecast_fights(game, scenario):
    setup = setup_for(game, scenario, 3)
    rules, seats = battle_rules(game), seats_for(setup, STANDARD)
    result = fight(rules.engine(setup), setup.seed, seats)
    check_result(setup, result)
    moment = advance(rules.engine(through_json(setup)), Record(setup), Players(seats))
    assert moment.record.result == result
    steps = list(replay(through_json(moment.record)))
    assert steps[-1][1] == moment.picture
    assert any(lines for lines, _ in steps)


@pytest.mark.parametrize("game", FIGHTING)
def test_people_who_give_the_bots_answers_get_the_same_battle(game):
    rules = battle_rules(game)
    setup = setup_for(game, rules.scenarios[0].id, 4, shaped=False)
    bots, people = Players(seats_for(setup, STANDARD)), Players(seats_for(setup, HUMAN))
    whole = advance(rules.engine(setup), Record(setup), bots).record

    engine = rules.engine(setup)
    moment = advance(engine, Record(setup), people)
    for _ in range(ANSWERS_BY_HAND):
        if moment.record.result:
            break
        stages = moment.record.stages
        answer = whole.stages[len(stages) - 1].answers[len(stages[-1].answers)]
        if isinstance(moment.question, OrderRequest):
            assert engine.menu(moment.state, moment.question, moment.question.actor).prompt
        moment = advance(engine, through_json(moment.record), people, [answer])
    stored = through_json(moment.record)
    assert fitted(rules.engine(setup), stored) is stored
    record = advance(rules.engine(setup), stored, bots).record

    assert record.result == whole.result
    assert [stage.answers for stage in record.stages] == [stage.answers for stage in whole.stages]
    assert list(replay(record)) == list(replay(whole))


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_a_companion_game_needs_no_map(game, scenario):
    setup = setup_for(game, scenario, 5, companion=True)
    engine = Inspector(setup)
    check_result(setup, fight(engine, setup.seed, seats_for(setup, RANDOM)))
    assert engine.inspections
