"""The sections, the hidden set-up, what stays secret, and battles between plain lists."""

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.record import Record, replay
from crusade_manager.battle.runner import advance, fight
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD, Setup, Side
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.layout import hidden_layout, rejoined
from crusade_manager.games.asc.battle import RULES
from crusade_manager.games.asc.battle.scenarios import engagement_of, setup_of
from crusade_manager.games.asc.sections import our_sections, read_section, section_board
from crusade_manager.games.asc.ship import ship_of
from tests.games.asc.battle.rig import Rig, room, sides

BOTS = (STANDARD, STANDARD)


def plain(scenario="sensory-cluster", seed=1, **more):
    return Setup(game="asc", scenario=scenario, seed=seed, **{"sides": sides()} | more)


@pytest.mark.parametrize(("kind", "count"), [("ambush", 5), ("primary", 6)])
def test_every_hidden_set_up_is_one_ship_with_six_doors_on_show(kind, count):
    layouts = {hidden_layout(Seeded(seed), kind) for seed in range(25)}
    assert len(layouts) == 25
    for layout in layouts:
        ship = ship_of(layout)
        assert sorted(ship.routes_from((0,))) == list(range(count + 1))
        assert ship.beside(0) == [ship.first] != [2]
        assert ship.edges[ship.first].bit_count() == 6


@pytest.mark.parametrize("kind", ["ambush", "primary"])
def test_however_the_tiles_are_joined_they_make_one_ship_and_the_app_makes_a_long_one(kind):
    def doors_to_the_heart(layout):
        ship = ship_of(layout)
        routes = ship.routes_from((0,))
        assert sorted(routes) == list(range(len(layout)))
        assert ship.beside(0) == [ship.first]
        return len(routes[2])

    gained = 0
    for seed in range(25):
        fell, random = hidden_layout(Seeded(seed), kind), BotRandom(seed)
        doors_to_the_heart(rejoined(fell, lambda _, joins, random=random: random.pick(joins)))
        gained += doors_to_the_heart(rejoined(fell, lambda _, joins: joins[0]))
        gained -= doors_to_the_heart(fell)
    assert gained >= 15


@pytest.mark.parametrize("scenario", ["sensory-cluster", "ambush"])
def test_the_tyranid_player_may_join_the_entry_to_section_2(scenario):
    setup, people = plain(scenario, seed=3), Players((HUMAN, HUMAN))
    engine = RULES.engine(setup)
    moment = advance(engine, advance(engine, Record(setup), people).record, people, ["myself"])
    while moment.question.prompt.startswith("Section"):
        moment = advance(engine, moment.record, people, ["0"])
    key = next(o.key for o in moment.question.options if o.label.endswith("section 2"))
    moment = advance(engine, moment.record, people, [key])
    assert engine.context_of(moment.state).ship.first == 2
    assert advance(engine, moment.record, Players(BOTS)).record.result


def test_the_tyranid_player_chooses_in_secret_where_each_tile_goes():
    setup, people = plain(), Players((HUMAN, HUMAN))
    engine = RULES.engine(setup)
    first, second = (tile.section for tile in engine.context.drawn[:2])
    for label, step in (("Above", (0, -1)), ("Left of", (-1, 0))):
        moment = advance(engine, advance(engine, Record(setup), people).record, people, ["myself"])
        assert (moment.side, moment.question.prompt[:9]) == (1, f"Section {second}")
        keys = {option.label: option.key for option in moment.question.options}
        answer = keys[f"{label} section {first}"]
        moment = advance(engine, moment.record, Players((HUMAN, STANDARD)), [answer])
        places = {n: place for place, n in engine.context_of(moment.state).ship.tiles.items()}
        assert places[second] == (places[first][0] + step[0], places[first][1] + step[1])
        told = [line for lines, _ in replay(moment.record) for line in lines if "tile" in line.text]
        assert told
        assert all(line.secret and line.side == 1 for line in told)


def test_a_drawing_gives_doors_portals_and_the_objectives_place():
    section = read_section(
        section_board("", ["..#....", "..+..X.", "..#....", ".......", "o......"])
    )
    assert (section.doors, section.portals, section.marker) == ({(2, 1)}, {(0, 4)}, {(5, 1)})


def rooms(*boxes, size=9):
    return Board(size, size, True, tuple(Feature("room", *box) for box in boxes))


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (Board(9, 9), "on squares"),
        (rooms((0, 0, 3, 3), size=3), "from 5 to 25"),
        (rooms((0, 0, 8, 9)), r"middle of its right side \(column 9, row 5\)"),
        (rooms((0, 0, 4, 9), (4, 0, 5, 9)), "thin bulkhead at column 4"),
        (section_board("", ["......#.."] * 9), "no way leads"),
        (section_board("", ["####.####"] * 4 + ["." * 9] + ["####.####"] * 4), "at least 20"),
        (
            section_board("", ["...#....."] * 4 + ["...X....."] + ["...#....."] * 4),
            "block the only way",
        ),
    ],
)
def test_a_section_that_cannot_be_joined_is_refused_with_the_reason(board, reason):
    with pytest.raises(Refusal, match=f"Section 3.*{reason}"):
        RULES.engine(plain(sections={"Section 3": board}))


def test_sections_of_other_sizes_are_joined_and_fought_over():
    redrawn = {
        "Section 2": rooms((0, 0, 14, 14), size=14),
        "Section 4": rooms((0, 0, 5, 5), size=5),
    }
    redrawn["Entry Points"] = section_board("", ["......"] * 5)
    setup = plain(sections=redrawn)
    engine = RULES.engine(setup)
    assert engine.context.ship.areas[2].bit_count() >= 14 * 14
    result = fight(engine, 1, BOTS)
    assert "limit" not in result.reason
    assert any(fate.lost for fate in result.fates)
    with pytest.raises(Refusal, match="no such section"):
        RULES.engine(plain(sections={"Section 7": our_sections()["Section 1"]}))


def test_the_marines_learn_nothing_from_their_view_of_hidden_tiles_and_blips():
    engagement = engagement_of(plain(seed=4))
    first = RULES.engine(plain(seed=4)).context.ship.first
    hidden = [n for n in range(1, 7) if n != first]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    layout = tuple(replace(t, section=swap.get(t.section, t.section)) for t in engagement.layout)
    other = replace(engagement, layout=layout, tyranids=engagement.tyranids[:2])

    def first_sight(brought):
        setup = setup_of(brought, *sides())
        engine = RULES.engine(setup)
        asked = advance(engine, Record(setup), Players((HUMAN, HUMAN))).record
        moment = advance(engine, asked, Players((HUMAN, STANDARD)), ["drawn"])
        seen = replace(engine.seen_by(moment.state, 0), standing=["auto", "auto"])
        lines = [line for lines, _ in replay(moment.record) for line in lines if not line.secret]
        order = engine.decide(seen, moment.question, BotRandom(1))
        return (
            as_seen(moment.picture, 0),
            lines,
            order,
            engine.menu(moment.state, moment.question, 1),
        )

    assert first_sight(engagement) == first_sight(other)


def test_an_assaults_result_names_no_blip_that_stayed_hidden():
    setup = setup_of(engagement_of(plain()), *sides())
    engine = RULES.engine(setup)
    moment = advance(engine, Record(setup), Players((HUMAN, STANDARD)))
    ending = engine.menu(moment.state, moment.question, 0).commands[-1]
    assert ending.label == "End the turn, and so withdraw"
    result = advance(
        engine, moment.record, Players((HUMAN, STANDARD)), [ending.order]
    ).record.result
    assert {fate.side for fate in result.fates} == {0}


def test_lists_are_seated_marines_first_and_must_be_one_of_each():
    marines, tyranids = sides()
    assert RULES.seating([tyranids, marines]) == [1, 0]
    for wrong, reason in (((marines, marines), "one list of"), ((tyranids, marines), "first side")):
        with pytest.raises(Refusal, match=reason):
            RULES.engine(plain(sides=wrong))
    with pytest.raises(Refusal, match="no units"):
        RULES.engine(plain(sides=(Side("None", replace(marines.army, units=())), tyranids)))


@pytest.mark.parametrize("scenario", ["energy-cortex", "ambush"])
def test_lists_beyond_the_counters_still_fight(scenario, army_of):
    marines = Side("Many", army_of("Space Marines", ("Tactical Squad", 26)))
    tyranids = Side("More", army_of("Tyranids", ("Tyranid Blip", 20), ("Gretchin", 9)))
    options = {"turns": 1} | ({"squads": 24, "blips": 24} if scenario == "ambush" else {})
    setup = plain(scenario, sides=(marines, tyranids), options=options)
    result = fight(RULES.engine(setup), 1, BOTS)
    assert sum(fate.side == 0 for fate in result.fates) == 130
    assert msgspec.json.encode(result)


def test_the_bot_opens_a_door_whose_corner_parts_it_from_its_enemy():
    walls = [(x, 5) for x in range(5)] + [(x, 4) for x in (6, 7)] + [(5, 3), (6, 3)]
    rig = Rig("terminator-lightning-claws", "ork", plan=room(walls=walls, doors=[(5, 4)]))
    marine, _ = rig.put(rig.marines[0], 4, 4), rig.put(rig.tyranids[0], 5, 5)
    order = rig.engine.decide(rig.engine.seen_by(rig.state, 0), rig.request, BotRandom(1))
    assert order == rig.order("door", marine, (5, 4))


@pytest.mark.parametrize("seats", [(STANDARD, RANDOM), (RANDOM, STANDARD)])
def test_the_standard_bot_beats_the_random_one_from_either_side(seats):
    battles = [
        plain(s, seed, options={"turns": 8})
        for seed, s in enumerate(("ambush", "teleporter-nexus") * 3)
    ]
    winners = [fight(RULES.engine(setup), setup.seed, seats).winner for setup in battles]
    assert winners.count(seats.index(STANDARD)) >= 5
