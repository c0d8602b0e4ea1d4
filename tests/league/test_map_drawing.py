"""A map's outlines, its edits, its marks and its past."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Caption
from crusade_manager.league import conquest, fixtures, map_edits, map_story, map_symbols, maps
from crusade_manager.league.facts import Fixture, SeasonBegun, SeasonEnded
from crusade_manager.league.map_facts import MOST_MAP_SIDES, Granted, MapEdited
from crusade_manager.league.map_generator import generate
from crusade_manager.league.map_labels import labels, text_width
from crusade_manager.league.map_marks import attack_arrow, box_of, game_mark
from crusade_manager.league.map_outlines import outlines_of
from crusade_manager.league.map_story import Moment
from crusade_manager.printing import html
from crusade_manager.printing.pdf import render
from tests.league.club import HAND, NINE, SORE, Club, sample_lists


@pytest.fixture
def club():
    return Club(HAND, SORE, NINE, rules="conquest")


def borders(drawn):
    return {(t.id, other) for t in drawn.territories for other in t.borders if t.id < other}


def fight(club, winner, territory):
    game = club.game({HAND: [], SORE: []})
    name = club.league.territories[territory].name
    club.add(replace(game, winner=winner, attacker=1, territory=territory, territory_name=name))


@pytest.mark.parametrize("sides", [2, 3, 6, 9, 16])
def test_two_territories_border_exactly_when_their_shapes_share_an_edge(sides):
    drawn, _ = generate(sides, sides, ["usual"])
    outlines = outlines_of(drawn)
    points = {key: {*shape} for key, shape in outlines.shapes.items()}
    touching = {(a, b) for a in points for b in points if a < b and points[a] & points[b]}
    assert touching == borders(drawn) == outlines.edges.keys()
    for key, middle in outlines.middles.items():
        assert outlines.territory_at(middle) == key
        assert all(0 < x < outlines.width and 0 < y < outlines.height for x, y in points[key])
    assert outlines.territory_at((0.01, 0.01)) == 0


def test_sides_differ_in_emblem_as_well_as_in_colour():
    emblems = [map_symbols.emblem(side) for side in range(1, MOST_MAP_SIDES + 1)]
    assert len({e.points for e in emblems}) == len({e.fill_colour for e in emblems}) == len(emblems)


def test_borders_follow_the_land_but_keep_what_the_organiser_set(club):
    drawn = club.league.map
    closed = min(borders(drawn))
    opened = next((1, t.id) for t in drawn.territories[:0:-1] if 1 not in t.borders)
    drawn = map_edits.with_border(map_edits.with_border(drawn, *closed, False), *opened, True)
    club.add(MapEdited(map=drawn))
    club.add(MapEdited(map=map_edits.added(club.league, opened[1])))
    new = club.league.map.territories[-1]
    assert new.borders
    drawn = map_edits.moved(club.league.map, new.id, (0.1, 0.1))
    assert borders(drawn) == outlines_of(drawn).edges.keys() - {closed} | {opened}
    key = [name for _, name in map_story.drawing_at(club.league, None).key]
    assert {"Route, as a border", "Wall, not a border"} <= {*key}

    club.add(MapEdited(map=map_edits.removed(drawn, new.id)))
    assert map_edits.added(club.league).territories[-1].id == new.id + 1


def test_a_territory_stays_on_the_map_and_off_the_others(club):
    drawn = club.league.map
    one, other = drawn.territories[:2]
    far = map_edits.moved(drawn, one.id, (-99, -99))
    assert 0 < far.territories[0].x < 0.1
    assert borders(far) == outlines_of(far).edges.keys()
    onto = (other.x - one.x) * drawn.aspect / drawn.spacing, (other.y - one.y) / drawn.spacing
    with pytest.raises(Refusal, match=f"too near {other.name}"):
        map_edits.moved(drawn, one.id, onto)


def test_any_stored_map_can_be_drawn(club):
    drawn = club.league.map
    heaped = tuple(replace(each, x=0, y=1) for each in drawn.territories)
    club.add(MapEdited(map=replace(drawn, territories=heaped)))
    club.add(Fixture(id=1, sides=(1, 2)))
    assert len(outlines_of(club.league.map).shapes) == len(heaped)
    assert render([map_story.map_sheet(club.league, "Heap", None, b"no picture")], "a4").pages == 1
    for bare in replace(drawn, territories=()), replace(drawn, territories=(), picture="lost"):
        assert outlines_of(bare).territory_at((1, 1)) == 0


def test_the_past_has_each_round_of_each_season_and_each_territory_its_history(club):
    assert map_story.moments(club.league) == []
    target = conquest.suggested_target(club.league, 1, (1, 2))
    fight(club, 2, target)
    fight(club, 1, target)
    club.add(Granted(territory=target, side=3))
    name = club.league.territories[target].name
    assert map_story.history(club.league, target) == [
        f"Start: {SORE} was given it.",
        f"Round 1: {SORE} held {name} against {HAND}.",
        f"Round 2: {HAND} took it from {SORE}.",
        f"Round 2: {NINE} was given it in place of {HAND}.",
    ]
    club.add(SeasonEnded())
    club.add(SeasonBegun(limit=200))
    league, past = club.league, map_story.moments(club.league)
    assert past == [Moment(1, 0), Moment(1, 1), Moment(1, 2), Moment(2, 0)]
    assert [map_story.owners_at(league, moment)[target] for moment in past[:3]] == [2, 2, 3]
    assert map_story.moment_name(league, past[2]) == "Season 1, after round 2"

    club.add(maps.new_map(club.context, 5))
    assert map_story.moments(club.league) == [Moment(2, 0)]
    assert len(map_story.history(club.league, target)) <= 1


def test_the_largest_map_prints_on_one_page_with_its_games():
    club, army = Club(), sample_lists()[HAND]
    for number in range(MOST_MAP_SIDES):
        club.join(replace(army, name=f"The Most Penitent Brotherhood of Hall {number}"))
    club.grow(conquest=True)
    club.add(maps.new_map(club.context, 1))
    club.add(fixtures.pair_round(club.league, fixtures.usual_system(club.league), ()))
    club.add(replace(club.league.fixtures[1], territory=0))
    sheet = map_story.map_sheet(club.league, "Winter", None, b"")
    (drawing,) = sheet.blocks
    assert drawing.note.count(" attacks ") + drawing.note.count(" raids") == 8
    assert {"Attack", "Raid", "Home"} <= {name for _, name in drawing.key}
    written = " ".join(part.text for part in drawing.parts if isinstance(part, Caption))
    assert written == " ".join(each.name for each in club.league.territories.values())
    assert [render([sheet], paper).pages for paper in ("a4", "letter")] == [1, 1]


def test_a_small_map_shares_its_page_with_a_long_title(club):
    sheet = map_story.map_sheet(club.league, "The War of the Long Winter " * 7, None, b"")
    assert [render([sheet], paper).pages for paper in ("a4", "letter")] == [1, 1]


def test_a_web_page_has_the_map_in_colour_and_on_its_picture(club):
    jpeg = io.BytesIO()
    Image.new("RGB", (30, 20)).save(jpeg, "JPEG")
    club.add(MapEdited(map=map_edits.on_picture(club.league.map, "id", 30, 20)))
    page = html.render([map_story.map_sheet(club.league, "Winter", None, jpeg.getvalue())])
    assert f'fill="{map_symbols.colour_of(1)}"' in page
    assert '<image href="data:image/jpeg' in page


@pytest.mark.parametrize("on_picture", [False, True])
def test_no_arrow_covers_a_name_or_an_emblem(club, on_picture):
    for seed in range(4):
        club.add(maps.new_map(club.context, seed))
        if on_picture:
            club.add(MapEdited(map=map_edits.on_picture(club.league.map, "id", 30, 20)))
        league = club.league
        boxes = [*map(box_of, labels(league, league.owners, league.territories.values()))]
        for stake in conquest.choices(league, (1, 2, 3)):
            if stake.territory:
                for x, y in attack_arrow(game_mark(league, 1, (1, 2, 3), stake)).points:
                    assert not any(a < x < c and b < y < d for a, b, c, d in boxes)


@pytest.mark.parametrize("name", ["St Aurelia's <b>Great</b> Salt & Ash Pan", "W" * 40, "Mill"])
def test_a_name_is_whole_and_in_one_size(club, name):
    territory = replace(club.league.territories[1], name=name)
    lines = [p for p in labels(club.league, {}, [territory]) if isinstance(p, Caption)]
    assert "".join(line.text for line in lines).replace(" ", "") == name.replace(" ", "")
    assert len({line.size for line in lines}) == 1
    assert all(text_width(line.text) * line.size <= line.room for line in lines)
