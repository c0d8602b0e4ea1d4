import json

import pytest

SHOT = ("roll", "dice-crusade", "shoot", "--attack", 2, "--defence", 1)


def test_typed_dice_are_told_step_by_step(cli):
    status, out, _ = cli(*SHOT, "--dice", "5,5,2", "--json")
    report = json.loads(out)
    assert (status, report["outcome"], report["also"]) == (0, "2", ["fail"])
    assert report["steps"] == [
        "Attack (2D6): 5, 5",
        "Defence (1D6): 2",
        "The target takes 2 hits. The weapon jams.",
    ]


def test_a_choice_follows_its_policy_unless_it_is_typed(cli):
    def outcome(dice):
        return json.loads(cli(*SHOT, "--aim", "--dice", dice, "--json")[1])["outcome"]

    assert outcome("5,1,2,6") == "2"
    assert outcome("5,1,2,keep") == "1"
    assert outcome("5,1,2,own-5,1") == "0"


def test_a_fresh_roll_can_be_repeated_from_its_seed_or_its_dice(cli):
    first = json.loads(cli(*SHOT, "--aim", "--json")[1])
    for again in (("--seed", first["seed"]), ("--dice", ",".join(map(str, first["dice"])))):
        assert json.loads(cli(*SHOT, "--aim", *again, "--json")[1])["steps"] == first["steps"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--dice", "5,7,2"), "--dice: Attack: a D6 cannot show 7: it shows 1 to 6"),
        (("--dice", "5"), 'too few dice: "Attack" still needs 1D6'),
        (("--dice", ""), 'too few dice: "Attack" still needs 2D6'),
        (("--dice", "5,4,2,1"), "too many dice: the rule asked for 3 dice, which leaves 1"),
        (("--dice", "5,4,2,parry"), '"parry" answers no question'),
        (("--dice", "5,4,2", "--seed", 1), "not both"),
    ],
)
def test_dice_that_do_not_fit_are_refused(cli, flags, cause):
    status, out, err = cli(*SHOT, *flags)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_white_die_has_no_three(cli):
    flags = ("--attack", "1R+1W", "--armour", 1, "--dice", "3,3")
    assert (
        "a white die cannot show 3: it shows 0, 1 or 2"
        in cli("roll", "rules-crusade", "shoot", *flags)[2]
    )
