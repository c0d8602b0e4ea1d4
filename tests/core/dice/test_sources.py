from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from crusade_manager.core.dice import (
    D6,
    FACES,
    HIGHEST,
    LOWEST,
    SUM,
    Choice,
    Die,
    Pending,
    Recorded,
    Roll,
    Seeded,
    at_least,
    both,
    exact,
    highest,
    odds_of,
    read_answers,
)
from crusade_manager.core.errors import Refusal

RED = Die("red", (0, 0, 0, 1, 2, 3), "red")


def shot(dice):
    hit = dice.roll(D6 * 2, "To hit", SUM) >= 8
    if not hit and dice.confirm("Again?", policy=True):
        hit = dice.die(D6, "Second try") == 6
    dice.say("Hit: {}", hit)
    return hit


@pytest.mark.parametrize(
    ("reading", "read"),
    [
        (SUM, sum),
        (HIGHEST, max),
        (LOWEST, min),
        (FACES, lambda faces: tuple(sorted(faces, reverse=True))),
        (highest(2), lambda faces: tuple(sorted(faces, reverse=True)[:2])),
        (both(SUM, at_least(3)), lambda faces: (sum(faces), sum(n >= 3 for n in faces))),
    ],
)
def test_grouped_odds_match_counting_every_face(reading, read):
    pool = D6 * 2 + RED * 1
    counted = Counter(map(read, product(*(die.faces for die in pool))))
    expected = {value: Fraction(ways, 216) for value, ways in counted.items()}
    assert odds_of(lambda dice: dice.roll(pool, "Roll", reading)) == expected


def test_odds_follow_the_policy():
    assert odds_of(shot)[True] == Fraction(15, 36) + Fraction(21, 36) / 6


def test_steps_and_stages_change_the_cost_and_not_the_odds():
    def add(dice, hits):
        return hits + dice.step(shot)

    plain = odds_of(lambda dice: shot(dice) + shot(dice) + shot(dice))
    assert odds_of(lambda dice: dice.stages(0, add, add, add)) == plain
    assert odds_of(lambda dice: dice.stages(0, *[add] * 60))[60] == odds_of(shot)[True] ** 60


@pytest.mark.parametrize(
    ("answers", "question"),
    [
        ([], Roll(D6 * 2, "To hit", "the total")),
        ([3], Roll(D6 * 2, "To hit", "the total", (3,))),
        ([3, 1, "yes"], Roll(D6 * 1, "Second try", "the total")),
    ],
)
def test_recorded_answers_stop_at_the_next_roll(answers, question):
    with pytest.raises(Pending) as pending:
        shot(Recorded(answers))
    assert pending.value.question == question


def test_a_choice_is_asked_unless_left_to_its_policy():
    with pytest.raises(Pending) as pending:
        shot(Recorded([3, 1]))
    assert isinstance(pending.value.question, Choice)
    assert shot(Recorded([3, 1, 6], by_policy=True))
    assert not shot(Recorded([3, 1, "no"], by_policy=True))


@pytest.mark.parametrize(
    ("answers", "cause"),
    [([7, 1], "a D6 cannot show 7"), (["yes"], "cannot show yes"), ([1, 1, 4], "choose yes or no")],
)
def test_an_answer_that_does_not_fit_is_refused(answers, cause):
    with pytest.raises(Refusal, match=cause):
        shot(Recorded(answers))


def test_seeded_dice_finish_what_was_typed_and_replay():
    dice = Recorded([1], by_policy=True, then=Seeded(4))
    hit = shot(dice)
    again = Recorded(dice.answers)
    assert (shot(again), again.steps) == (hit, dice.steps)
    assert dice.answers[0] == 1


def test_a_seed_gives_the_same_faces_in_every_release():
    assert Seeded(1).throw(D6 * 5) == (1, 6, 5, 2, 3)


def test_a_draw_weighs_repeated_cards_and_is_told_by_name():
    def rule(dice):
        return dice.draw(["Trap", "Passage", "Passage"], "Explore")

    assert odds_of(rule) == {"Trap": Fraction(1, 3), "Passage": Fraction(2, 3)}
    dice = Recorded([2])
    assert (rule(dice), str(dice.steps[0])) == ("Passage", "Explore: Passage")


def test_endless_and_enormous_rules_are_refused(monkeypatch):
    def until_six(dice):
        while dice.die(D6, "Again") != 6:
            pass

    with pytest.raises(Refusal, match="for ever"):
        odds_of(until_six)
    monkeypatch.setattr(exact, "MAX_CASES", 100)
    with pytest.raises(Refusal, match="too many cases"):
        odds_of(lambda dice: dice.roll(D6 * 5, "Roll", FACES))


@pytest.mark.parametrize("typed", ["5,2,yes", " 5 2 YES", "[5, 2, yes]", "5;2;yes,"])
def test_answers_are_read_as_people_type_them(typed):
    assert read_answers(typed) == (5, 2, "yes")
