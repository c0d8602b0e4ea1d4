"""What must hold for every situation of every game."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest
from msgspec.structs import astuple

from crusade_manager.app.lists.files import samples
from crusade_manager.core.dice import Roll, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.situations import joined
from crusade_manager.games import GAMES, built_in, built_in_editions

SITUATIONS = [(game, s) for game in GAMES for s in GAMES[game].combat().situations]
every_situation = pytest.mark.parametrize(
    ("game", "situation"), SITUATIONS, ids=[f"{game} {s.id}" for game, s in SITUATIONS]
)
VARIATIONS = 8
"""Of each situation's example. Raise it for a deeper search."""


def varied(catalogue, field, value, random):
    """Another value for a field. Numbers stay near the example's, to keep the odds quick."""
    choices = [choice for choice, _ in catalogue.choices(field)]
    match field.shape:
        case "flag":
            return not value
        case "number":
            near = (value or 0) + random.randint(-2, 3)
            return min(max(near, field.about.low), field.about.high)
        case "choice":
            return random.choice(choices)
        case "choices":
            return tuple(random.sample(choices, random.randint(1, min(len(choices), 3))))
    return value


@cache
def variations(game, situation):
    """(values, setup) for the example and for seeded variations of it that are not refused."""
    catalogue, random = built_in(game), Random(f"{game} {situation.id}")
    found = [(situation.start, situation.set_up(catalogue, situation.start))]
    for _ in range(VARIATIONS * 4 * bool(situation.fields)):
        values = situation.start
        for field in situation.fields:
            if random.random() < 0.35:
                values[field.key] = varied(catalogue, field, values[field.key], random)
        try:
            found.append((values, situation.set_up(catalogue, values)))
        except Refusal:
            continue
        if len(found) > VARIATIONS:
            break
    return found


@cache
def odds_of(setup):
    return setup.odds()


@every_situation
def test_odds_sum_to_exactly_one(game, situation):
    for values, setup in variations(game, situation):
        odds = odds_of(setup)
        assert sum(chance for _, chance in odds.outcomes) == 1, values
        assert all(0 < chance <= 1 for _, chance in odds.outcomes + odds.also), values
        assert setup.needed
        for listed in (setup.outcomes, setup.events):
            assert len({outcome.key for outcome in listed}) == len(listed), values


@every_situation
def test_seeded_faces_typed_back_give_the_same_result(game, situation):
    for values, setup in variations(game, situation):
        possible = dict(odds_of(setup).outcomes)
        for seed in range(6):
            rolled = setup.roll(seed)
            faces = [answer for answer in rolled.answers if isinstance(answer, int)]
            assert setup.resolve(faces, by_policy=True) == rolled, values
            assert setup.resolve(rolled.answers) == rolled, values
            assert rolled.outcome in possible, values
            assert rolled.sentence


@every_situation
def test_any_answers_to_the_questions_reach_an_outcome(game, situation):
    random, dice = Random(1), Seeded(1)
    for values, setup in variations(game, situation) * 2:
        played = setup.resolve()
        while question := played.question:
            if isinstance(question, Roll):
                answer = dice.throw(question.waiting)[0]
            else:
                assert question.policy in [option.key for option in question.options], values
                answer = random.choice(question.options).key
            played = setup.resolve([*played.answers, answer])
        assert played.outcome in setup.outcomes


@pytest.mark.parametrize(
    ("game", "situation", "key"),
    [pytest.param(g, s, key, id=f"{g} {s.id} {key}") for g, s in SITUATIONS for key in s.armour],
)
def test_better_armour_never_raises_the_chance_of_harm(game, situation, key):
    most = next(field.about.high for field in situation.fields if field.key == key)
    for values, setup in variations(game, situation):
        if values[key] is not None and values[key] < most:
            better = situation.set_up(built_in(game), values | {key: values[key] + 1})
            assert better.odds().harm() <= odds_of(setup).harm(), values


@pytest.mark.parametrize("game", GAMES)
def test_every_shot_declares_its_armour(game):
    assert GAMES[game].combat().situation("shoot").armour


@cache
def forces(game):
    """(catalogue, figures) for each sample list."""
    edition, rules = built_in_editions()[game], GAMES[game].combat()
    armies = samples(built_in_editions(), game, extra=True)
    lists = [(edition.catalogue_for(army), army) for army in armies]
    return [(catalogue, rules.figures(catalogue, army)) for catalogue, army in lists]


@every_situation
def test_figures_of_every_sample_and_type_fill_the_form(game, situation):
    everyone = [*forces(game), (built_in(game), GAMES[game].combat().types(built_in(game)))]
    for role in filter(None, (situation.attacker, situation.target)):
        presets = {
            repr(preset.values): (catalogue, preset.values)
            for catalogue, figures in everyone
            for figure in figures
            for preset in role.presets(figure.profile)
        }
        assert presets, role.label
        for catalogue, values in presets.values():
            assert situation.set_up(catalogue, situation.start | values).roll(1).outcome


@pytest.mark.parametrize("game", GAMES)
def test_each_sample_can_duel_and_be_matched_against_the_next(game):
    rules, lists = GAMES[game].combat(), forces(game)
    assert rules.duel_policy
    assert rules.measures
    for (ours, mine), (others, theirs) in zip(lists, lists[1:] + lists[:1], strict=True):
        assert {entry.id for entry in others} <= {entry.id for entry in joined(ours, others)}
        for first, second in ((mine[0], theirs[-1]), (mine[-1], theirs[len(theirs) // 2])):
            chances = astuple(rules.duel(first.profile, second.profile))
            assert sum(chances) == 1
            assert min(chances) >= 0
            for measure in rules.measures:
                chance = measure.chance(first.profile, second.profile)
                assert chance is None or (isinstance(chance, Fraction) and 0 <= chance <= 1)
