"""With real dice, each roll and choice goes to the player that it belongs to."""

import pytest

from crusade_manager.core.dice import D6
from crusade_manager.games.crusade.battle.state import Health

HERE, TOUCHING, NEAR = (20, 20), (21, 20), (25, 20)
US, THEM = 0, 1
MISLEADING = ("Defender", "Target", "Force field", "Reroll", "Attacker")


@pytest.mark.parametrize("name", MISLEADING)
def test_each_side_makes_its_own_roll_and_reroll_whatever_it_is_called(battle, name):
    model = {"name": name, "hits": 9, "arms": [battle.blade("reroll")]}
    battle.set([{"at": HERE, **model}], [{"at": TOUCHING, **model}])
    reroll = "own-white-1" if battle.is_rules else "own-1"
    battle.do("melee", 1, 5, *(1, 1), *(1, 1), choose={"reroll": reroll})
    assert battle.rollers == [US, THEM, US, THEM]
    assert [side for side, prompt in battle.asked if "reroll" in prompt] == [US, THEM]


def test_the_wording_of_a_roll_or_a_choice_does_not_say_whose_it_is(rules):
    class Table:
        narrating, shown, side = False, (), None

        def roll(self, *question, **topic):
            return self.side

        choose = roll

    rules.set([{"at": HERE}], [{"at": NEAR}])
    position = rules.engine.new_position(rules.state)
    position.table = Table()
    dice = position.attack_dice(position[1], position[5])
    for words in MISLEADING:
        assert (dice.by("defender").die(D6, words), dice.die(D6, words)) == (THEM, US)
        assert dice.by("defender").choose(words, [None], "") == THEM
        assert dice.by("defender").by("attacker").choose(words, [None], "") == US


def test_a_force_field_is_rolled_by_its_bearer_even_when_that_attacks(rules):
    rules.set([{"at": HERE, "has": ["force-field"]}], [{"at": TOUCHING}])
    attack, defence = (0, 0), (2, 1)
    assert rules.do("melee", 1, 5, *attack, *defence).rollers == [US, THEM, US]


def test_a_defender_that_wins_chooses_between_a_kill_and_a_knockout(rules):
    rules.set([{"at": HERE, "state": {"health": Health(wounded=True)}}], [{"at": TOUCHING}])
    attack, defence = (0, 0), (1, 0)
    rules.do("melee", 1, 5, *attack, *defence)
    assert rules.asked == [(THEM, "Stunned and wounded: kill it or knock it out?")]
