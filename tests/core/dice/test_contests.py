from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from crusade_manager.core.dice import Contest, Recorded, Reroll, Side, Sweep, odds_of

EVERYTHING = Sweep(
    "every die",
    (),
    lambda seen, a, b: (*seen, (a, b)) if a or b else seen,
    lambda _: (True, True),
)
FIRST_TO_SHOW = Sweep(
    "the highest die",
    None,
    lambda seen, a, b: seen or ((a, b) if a or b else None),
    lambda seen: (seen is None,) * 2,
)
sides = st.builds(Side, st.just("Side"), st.integers(1, 3), st.integers(0, 2))
rerolls = st.builds(Reroll, st.integers(0, 1), st.integers(0, 4), st.none() | st.integers(1, 5))
contests = st.builds(
    Contest, st.tuples(sides, sides), st.lists(rerolls, max_size=2).map(tuple), st.integers(2, 3)
)


@given(contests, st.sampled_from([EVERYTHING, FIRST_TO_SHOW]))
@example(Contest((Side("A", 2), Side("B", 1, 1)), (Reroll(0, 3, 5), Reroll(1, 3, 5))), EVERYTHING)
def test_the_sweep_gives_the_odds_of_playing_out_every_hand(contest, sweep):
    played_out = odds_of(lambda dice: sweep.of(*dice.hands(contest)))
    assert odds_of(lambda dice: dice.contest(contest, sweep)) == played_out


def test_a_pool_may_face_no_dice():
    contest = Contest((Side("A", 2), Side("B", 0)))
    assert odds_of(lambda dice: dice.contest(contest, FIRST_TO_SHOW))[2, 0] == Fraction(1, 6)


def test_a_player_may_reroll_any_die_and_the_raise_comes_after():
    contest = Contest((Side("A", 2), Side("B", 2, 1)), (Reroll(0, 3, 5),))
    assert Recorded([1, 4, 2, 6, "enemy-2", 3]).hands(contest) == ((4, 1), (7, 3))
