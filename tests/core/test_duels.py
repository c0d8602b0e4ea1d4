from fractions import Fraction

from crusade_manager.core.dice import D6
from crusade_manager.core.duels import Duel, Ending, ending, fight


def test_simultaneous_blows_can_fell_both():
    def one_round(dice, state):
        return ending(dice.die(D6, "B") > 4, dice.die(D6, "A") > 3) or state

    assert fight(one_round, 0) == Duel(Fraction(1, 2), Fraction(1, 4), Fraction(1, 4), 0)


def test_gamblers_ruin_has_its_known_odds():
    def one_round(dice, purse):
        purse += 1 if dice.die(D6, "Bet") > 2 else -1
        return ending(purse == 0, purse == 5) or purse

    half = Fraction(1, 2)
    assert fight(one_round, 2).first_wins == (1 - half**2) / (1 - half**5)


def test_a_loop_with_no_way_out_is_won_by_neither():
    def one_round(dice, state):
        if state == "start":
            return Ending.FIRST_WINS if dice.die(D6, "Charge") == 6 else "left"
        return "right" if dice.die(D6, "Circle") > 3 else "left"

    assert fight(one_round, "start") == Duel(Fraction(1, 6), 0, 0, Fraction(5, 6))
