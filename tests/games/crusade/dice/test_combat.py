from fractions import Fraction

import pytest

from crusade_manager.core.dice import Recorded, odds_of, read_answers
from crusade_manager.games import built_in
from crusade_manager.games.crusade.dice.combat import RULES, shooting
from crusade_manager.games.crusade.dice.combat.situations.forms import form_model
from crusade_manager.games.crusade.dice.profiles import WeaponProfile


def set_up(command):
    action, *flags = command.split()
    situation = RULES.situation(action)
    many = {field.key for field in situation.fields if field.shape == "choices"}
    pairs = (flag.partition("=") for flag in flags)
    values = {k: v.split(",") if k in many else v or True for k, _, v in pairs}
    return situation.set_up(built_in("dice-crusade"), values)


SHOT, FIGHT = "shoot attack=3 defence=2 ", "melee attacker=2 defender=2 "


@pytest.mark.parametrize(
    ("command", "dice", "expected"),
    [
        (SHOT, "6 5 1  4 2", "2"),
        (SHOT, "5 4 1  5 3", "1 tie"),
        (SHOT, "5 3 1  5 3", "1 tie"),
        (SHOT, "5 2 1  5 3", "0 tie"),
        (SHOT + "penetrate", "5 2 1  5 3", "1 tie"),
        (SHOT + "armoured", "5 4 1  5 3", "0 tie"),
        (SHOT + "armoured penetrate", "5 4 1  5 3", "1 tie"),
        (SHOT + "effects=knockdown", "5 2 1  5 3", "0 tie knocked-down"),
        (SHOT + "effects=knockdown abilities=heavy", "5 2 1  5 3", "0 tie"),
        (SHOT + "effects=plus-one", "5 2 1  5 3  raise-5", "1"),
        (SHOT + "effects=plus-one", "6 5 1  5 3  raise-5", "2 fail"),
        (SHOT + "effects=blast outer", "6 5 1  4 2", "1"),
        (SHOT + "effects=blast outer", "6 6 1  4 2", "1 fail"),
        (SHOT + "hits=2", "6 5 1  4 2", "2 killed"),
        (SHOT + "hits=2 effects=kill-ko", "6 5 1  4 2", "2 knocked-out"),
        (SHOT + "fail=none", "2 2 1  4 2", "0"),
        (SHOT + "triple=explode", "2 2 1  4 2", "0 fail"),
        (SHOT + "triple=explode", "2 2 2  4 2  6 1 2  3 3", "0 fail triple attacker-hit"),
        (SHOT + "fail=overheat", "2 2 1  4 2  1 1 2  3 3", "0 fail"),
        (SHOT + "aim", "5 5 1  4 2 own-5 6", "2"),
        (SHOT + "effects=reroll-opponent", "5 4 1  6 2 enemy-6 1", "2"),
        (FIGHT, "2 1  6 3", "-2"),
        (FIGHT, "4 2  4 2", "0 tie"),
        (FIGHT + "parry", "2 1  6 3", "0"),
        (FIGHT + "parry", "6 5  5 3", "1 tie"),
        (FIGHT + "defender_effects=spiky", "4 1  4 2", "-2 tie"),
        (FIGHT + "defender_effects=spiky", "4 3  4 2", "1/-1 tie"),
        (FIGHT + "attacker_effects=spiky", "4 2  4 2", "0 tie"),
        (FIGHT + "attacker_abilities=latch-on", "4 2  4 2", "0 tie latches-on"),
        (FIGHT + "defender_can_fail", "6 1  3 3", "1 defender-fail"),
        (FIGHT + "attacker_effects=reroll defender_effects=no-opponent-reroll", "2 1 6 3", "-2"),
        (FIGHT + "attacker_effects=reroll dive", "2 1 1  6 3", "-2"),
        (FIGHT + "mob=2 attacker_hits=1", "1 1 2 2  6 3", "-2"),
        ("mind-war attacker=1 defender=0", "6 2 1  6 3", "-1 tie defender-knocked-down"),
        (
            "mind-war attacker=1 defender=0 attacker_hits=2",
            "5 5 1  4 3  6 6 1  2 3 4",
            "2 incursion incursion-hits warp-spawn",
        ),
        ("incursion psy=1 hits=3", "6 2 1  5 4 3", "1"),
        ("unjam attack=3", "1 2 3", "cleared"),
        ("unjam attack=3", "1 3 3", "jammed"),
        ("command cmd=3", "4 5 6", "2"),
        ("jump distance=2", "2 1", "made-it knocked-down"),
        ("jump distance=2 height=5", "3 3  6 5  4 4", "hurt"),
        ("jump distance=3 abilities=trot", "4", "made-it"),
        ("climb distance=2 abilities=heavy", "1 2 2", "fails"),
        ("climb distance=2 abilities=trot", "", "fails"),
        ("fall height=7 hits=2", "6 6 1  5 5", "2 killed"),
        ("fall height=7 abilities=fly", "", "0"),
        ("building attack=2 building=shack taken=1", "6 5  4 4  1 2 3", "stands"),
        ("building attack=2 building=shack taken=1", "6 5  4 4  1 2 2", "cracks"),
        ("building attack=2 building=shack taken=1", "6 5  4 4  2 2 2", "collapses"),
        ("building attack=2 building=catwalk", "6 1  4 4", "collapses"),
        ("collapse building=bunker", "6 6 5 1 1  5 2", "2"),
    ],
)
def test_real_dice(command, dice, expected):
    played = set_up(command).resolve(read_answers(dice))
    assert " ".join(told.key for told in (played.outcome, *played.also)) == expected


@pytest.mark.parametrize(
    ("command", "dice"),
    [
        (SHOT + "cover range=24", "3D6 against 5D6"),
        (SHOT + "cover effects=burn", "3D6 against 2D6"),
        (SHOT + "cover cover_kind=bunker effects=burn", "3D6 against 3D6"),
        (SHOT + "cover abilities=big", "3D6 against 2D6"),
        (SHOT + "cover effects=scope", "3D6 against 3D6"),
        (SHOT + "cover effects=scope still", "3D6 against 2D6"),
        (SHOT + "range=24 attacker_abilities=sniper still", "3D6 against 2D6"),
        (SHOT + "effects=barrage cover", "3D6 against 3D6"),
        (SHOT + "attacker_taken=1 attacker_down taken=5", "1D6 against 1D6"),
        (SHOT + "attacker_taken=1 attacker_abilities=tough", "3D6 against 2D6"),
        (
            SHOT + "attacker_taken=1 attacker_abilities=frenzy taken=1 abilities=frenzy",
            "2D6 against 2D6",
        ),
        (SHOT + "template abilities=swarm,mount", "4D6 against 3D6"),
        (FIGHT + "attacker_taken=1 attacker_abilities=frenzy defender_taken=1", "2D6 against 1D6"),
        (FIGHT + "mob=4 ladder", "5D6 against 2D6"),
    ],
)
def test_the_dice_that_each_side_rolls(command, dice):
    assert set_up(command).needed.startswith(dice)


def test_one_roll_of_a_blast_serves_every_target():
    arm, model = WeaponProfile(name="Frag", dice=3, effects=frozenset({"blast"})), form_model()
    aims = [shooting.Target(model), shooting.Target(model, outer=True)]
    shots = shooting.shoot_many(Recorded([6, 5, 1, 4, 4]), model, arm, aims)
    assert [shot.harm.hits for shot in shots] == [2, 1]
    together = odds_of(lambda dice: shooting.shoot_many(dice, model, arm, aims)[1])
    assert together == odds_of(shooting.shoot, model, arm, aims[1])


def test_a_duel_of_one_hit_models_goes_to_the_first_win():
    def brawler(dice):
        return form_model(hits=1, melee=WeaponProfile(name="Fists", dice=dice)).profile

    assert RULES.duel(brawler(1), brawler(1)).first_wins == Fraction(1, 2)
    assert RULES.duel(brawler(3), brawler(1)).second_wins == Fraction(25, 144)
