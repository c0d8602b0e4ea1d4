"""Generated maps: the rule of a fair start, and borders that are the drawing's."""

from collections import Counter
from random import Random
from zlib import crc32

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from crusade_manager.core.grounds import GROUNDS
from crusade_manager.league.map_facts import MOST_MAP_SIDES, MOST_TERRITORIES
from crusade_manager.league.map_generator import generate
from crusade_manager.league.map_mesh import shared_edges
from crusade_manager.league.place_names import place_name

SCENARIOS = ["usual", "ambush", "relic"]


def steps_from(start, places):
    found, waiting = {start: 0}, [start]
    for place in waiting:
        for other in places[place].borders:
            if other not in found:
                found[other] = found[place] + 1
                waiting.append(other)
    return found


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10**9), st.integers(2, MOST_MAP_SIDES))
@example(0, 2)
@example(0, MOST_MAP_SIDES)
def test_every_start_is_fair(seed, sides):
    drawn, shares = generate(seed, sides, SCENARIOS)
    places = {territory.id: territory for territory in drawn.territories}
    owners = {place: side for side, share in enumerate(shares) for place in share}
    homes = {share[0] for share in shares}
    assert (len(shares), len(owners)) == (sides, 4 * sides)
    assert sides // 2 < len(places) - len(owners) <= sides

    boons = {tuple(sorted(places[place].boon for place in share)) for share in shares}
    assert [len({*dealt}) for dealt in boons] == [3]
    for side, (home, *rest) in enumerate(shares):
        assert {*rest} <= {*places[home].borders}
        beside = {other for place in (home, *rest) for other in places[place].borders}
        rivals = {owners[place] for place in beside - homes if place in owners} - {side}
        assert len(rivals) >= min(2, sides - 1)
        assert beside - owners.keys()
        away = steps_from(home, places)
        assert away.keys() == places.keys()
        assert min(away[other] for other in homes - {home}) in (2, 3)
    for place in places.keys() - owners.keys():
        assert len({owners[other] for other in places[place].borders if other in owners}) >= 2

    assert {place: {*each.borders} for place, each in places.items()} == shared_edges(drawn)
    assert len({each.name for each in places.values()}) == len(places)
    assert {each.ground for each in places.values()} == GROUNDS.keys()
    suggested = Counter(each.scenario for each in places.values())
    assert suggested.keys() == {*SCENARIOS}
    assert 0.4 <= suggested["usual"] / len(places) <= 0.6


def test_a_seed_gives_one_map_on_any_machine():
    assert crc32(msgspec.json.encode(generate(7, 6, SCENARIOS))) == 2634572590
    assert generate(8, 6, SCENARIOS) != generate(7, 6, SCENARIOS)


def test_one_ground_can_name_a_whole_map():
    names, random = [], Random(1)
    for _ in range(MOST_TERRITORIES):
        names.append(place_name(random, "woods", names))
    assert len({*names}) == MOST_TERRITORIES
