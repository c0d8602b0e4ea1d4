"""What a person is asked, what the app answers, and the odds that come with a question."""

from fractions import Fraction

import pytest

from crusade_manager.battle.orders import Order
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import HUMAN
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Choice

HERE, TOUCHING, NEAR, FAR = (20, 20), (21, 20), (25, 20), (50, 50)
SHOOT = Order("shoot", 1, 5, option="0")


def after(battle, *answers, standing=()):
    players = Players((HUMAN, HUMAN), True, (standing, standing))
    battle.moment = advance(battle.engine, battle.opening, players)
    while not hasattr(battle.moment.question, "kind"):
        battle.moment = advance(battle.engine, battle.moment.record, players, [1])
    battle.moment = advance(battle.engine, battle.moment.record, players, answers)
    return battle.moment.question


def with_a_reroll(dice):
    return dice.set([{"at": HERE, "arms": [dice.gun("reroll", fail="none")]}], [{"at": NEAR}])


def test_each_option_of_a_reroll_has_the_odds_from_the_dice_so_far(dice):
    question = after(with_a_reroll(dice), SHOOT, 3, 1, 4, 2)
    odds = dict(zip((option.key for option in question.options), question.odds, strict=True))
    # Against 4 and 2, a new 5 or 6 wins. So does a new 4 that is followed by the 3.
    assert odds == {
        "keep": (),
        "own-1": (("B1 loses 1 hit", Fraction(3, 6)),),
        "own-3": (("B1 loses 1 hit", Fraction(2, 6)),),
    }


def test_a_reroll_that_can_change_nothing_is_not_asked(dice):
    assert not isinstance(after(with_a_reroll(dice), SHOOT, 2, 1, 6, 6), Choice)
    assert dice.moment.record.stages[-1].answers[-1] == "keep"


def test_a_standing_answer_takes_the_reroll_that_the_odds_assume(dice):
    question = after(with_a_reroll(dice), SHOOT, 3, 1, 4, 2, standing=("rerolls",))
    assert question.purpose == "Reroll of the 1"


@pytest.mark.parametrize(("standing", "asked"), [((), True), (("cards",), False)])
def test_cards_interrupt_only_a_person_who_wants_them(battle, standing, asked):
    theirs = {"at": NEAR, "psy": 1, "hits": 9}
    battle.set([{"at": HERE, "arms": [battle.gun()]}], [theirs], state={"hands": {1: ("Curse",)}})
    dice = (0, 0) if battle.is_rules else (1, 2, 6, 5, 4, 3, 1, 2, 3, 4, 5, 6)
    question = after(battle, SHOOT, standing=standing)
    players = Players((HUMAN, HUMAN), True, (standing, standing))
    for face in dice:
        if not hasattr(question, "kind"):
            battle.moment = advance(battle.engine, battle.moment.record, players, [face])
            question = battle.moment.question
    assert (question.kind == "react") == asked


@pytest.mark.parametrize(("place", "asked"), [(NEAR, True), (FAR, False)])
def test_a_cmd_point_is_offered_after_a_move_only_if_it_would_buy_an_attack(dice, place, asked):
    theirs = {"at": place, "cmd": 1, "arms": [dice.gun(range=12)]}
    dice.set([{"at": HERE}], [theirs], state={"cmd": {1: 1}})
    question = after(dice, Order("move", 1, at=TOUCHING))
    assert (question.kind == "react") == asked
    assert ("B1 could attack it, with a chance of" in dice.menu(0).prompt) == asked
