import pytest

from crusade_manager.app.battles import new_battle
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.tags import distinct_tags
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games import battle_rules, built_in_editions

EDITIONS = built_in_editions()


def initial(words, is_numbered):
    return words[0][0]


def tags_of(*names):
    return distinct_tags(tuple((0, name) for name in names), initial)


def test_figures_of_one_kind_share_letters_that_no_other_kind_has():
    assert tags_of("Ork Nob 1", "Ork Boy 1", "Ork Boy 2") == ("O1", "OB1", "OB2")
    assert tags_of("Warboss", "Warlock") == ("W", "War")
    assert distinct_tags(((0, "Warboss"), (1, "Warlock")), initial) == ("W", "W")


def test_no_two_tags_of_a_side_are_alike_and_newcomers_change_none():
    names = [f"{kind} {n}" for kind in ("Ork Boy", "Ork Nob", "O") for n in range(1, 130)]
    names += ["", "", "7", "7", *["Grot"] * 40]
    tags = tags_of(*names)
    assert len({tag.upper() for tag in tags}) == len(names)
    assert {len(tag) for tag in tags} <= {1, 2, 3}
    assert tags_of(*names[:200]) == tags[:200]


def board_tags(game, names):
    sample = samples(EDITIONS, game)[0]
    troop = sample.units[-1].type
    units = tuple(Unit(key=n, type=troop, name=name) for n, name in enumerate(names, 1))
    army = ArmyList(name="Mob", game=game, faction=sample.faction, limit=900, units=units)
    sides, _ = new_battle.seated(EDITIONS[game], [army, sample])
    rules = battle_rules(game)
    engine = rules.engine(Setup(game=game, scenario=rules.scenarios[0].id, sides=sides))
    return [piece.tag for piece in engine.picture(engine.start()).pieces if piece.side == 0]


@pytest.mark.parametrize(
    ("game", "tags"),
    [("iten", ["N1", "B1", "OB1"]), ("dice-crusade", ["ON1", "OB1", "Od1"])],
)
def test_the_board_tells_apart_figures_that_a_campaign_has_numbered(game, tags):
    assert board_tags(game, ["Ork Nob 1", "Ork Boy 1", "Odd Boy 1"]) == tags
