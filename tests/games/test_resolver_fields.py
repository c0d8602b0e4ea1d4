"""Every field that the Resolver offers, in every game, can change some odds."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.games import GAMES, built_in
from tests.games.test_combat_conformance import SITUATIONS, every_situation, variations, varied

TRIES = 2_000
"""The search ends as soon as every field has mattered, which is far sooner."""
TEXTS = {
    "iten": ("", "3,1"),
    "asc": ("1D+2", "2D+4"),
    "rules-crusade": ("2W", "1R+1W"),
}
RANGES = (1, 6, 24, 36)


def catalogue_of(game):
    """The game's own, with a second flamethrower and grenade where only one profile is listed."""
    catalogue = built_in(game)
    if game != "iten":
        return catalogue
    listed = (catalogue["flamethrower"], catalogue["grenade"])
    return catalogue.extended(
        replace(weapon, id=f"big-{weapon.id}", name=f"Big {weapon.name}", aliases=(), bonus=3)
        for weapon in listed
    )


def other_value(game, catalogue, field, value, random):
    if field.shape == "text":
        return random.choice(TEXTS[game])
    return (
        random.choice(RANGES) if field.key == "range" else varied(catalogue, field, value, random)
    )


def chances(situation, catalogue, values):
    """The chance of each outcome and event, or None if the values are refused."""
    try:
        odds = situation.set_up(catalogue, values).odds()
    except Refusal:
        return None
    return {outcome.key: chance for outcome, chance in odds.outcomes + odds.also}


@every_situation
def test_every_field_can_change_the_odds(game, situation):
    catalogue, random, idle = catalogue_of(game), Random(1), list(situation.offered)
    for _ in range(TRIES):
        if not idle:
            break
        values = situation.start
        for field in situation.fields:
            if random.random() < 0.4:
                values[field.key] = other_value(game, catalogue, field, values[field.key], random)
        before = chances(situation, catalogue, values)
        for field in idle[:] if before else ():
            other = {field.key: other_value(game, catalogue, field, values[field.key], random)}
            if chances(situation, catalogue, values | other) not in (None, before):
                idle.remove(field)
    assert [field.key for field in idle] == []


@pytest.mark.parametrize(
    ("game", "situation", "key"), [(g, s, key) for g, s in SITUATIONS for key in s.unused]
)
def test_a_field_that_is_not_offered_changes_no_odds(game, situation, key):
    catalogue, random = built_in(game), Random(1)
    field = next(field for field in situation.fields if field.key == key)
    for values, _ in variations(game, situation):
        other = values | {key: other_value(game, catalogue, field, values[key], random)}
        assert chances(situation, catalogue, other) == chances(situation, catalogue, values)


@pytest.mark.parametrize(
    ("name", "values", "key", "outcome", "without", "with_it"),
    [
        ("shoot", {"fate": 1}, "fate_to_kill", "killed", Fraction(1, 2), 1),
        ("demolish", {"fate": 1, "hit": "1D+3"}, "fate_to_kill", "destroyed", Fraction(1, 6), 1),
        (
            "area",
            {"effect": "hellfire", "around": 0},
            "armoured",
            "1",
            Fraction(2, 3),
            Fraction(5, 12),
        ),
    ],
)
def test_fate_to_kill_needs_fate_points_and_armoured_needs_hellfire(
    name, values, key, outcome, without, with_it
):
    situation, catalogue = GAMES["asc"].combat().situation(name), built_in("asc")
    start = situation.start
    assert chances(situation, catalogue, start | {key: True}) == chances(
        situation, catalogue, start
    )
    found = [chances(situation, catalogue, start | values | {key: on}) for on in (False, True)]
    assert [each[outcome] for each in found] == [without, with_it]
