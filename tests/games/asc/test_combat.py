from fractions import Fraction as F
from itertools import product

import icepool
import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.combat import RULES
from crusade_manager.games.asc.profiles import profile_of


@pytest.fixture
def odds(catalogue):
    def of(action, **values):
        found = RULES.situation(action).set_up(catalogue, values).odds()
        return {outcome.key: chance for outcome, chance in (*found.outcomes, *found.also)}

    return of


@pytest.fixture
def play(catalogue):
    return lambda action, answers, **values: (
        RULES.situation(action).set_up(catalogue, values).resolve(answers)
    )


def keys(played):
    return [told.key for told in (played.outcome, *played.also)]


@pytest.mark.parametrize(
    ("values", "killed"),
    [
        ({}, F(7, 12)),
        ({"hit": "2D+3"}, 1 - F(5, 12) ** 2),
        ({"stance": "cover"}, F(5, 12)),
        ({"stance": "prone"}, F(5, 12)),
        ({"stance": "cover", "area": True}, F(7, 12)),
        ({"stance": "prone", "area": True}, F(5, 12)),
        ({"stance": "prone", "effect": "flamer"}, F(7, 12)),
        ({"shield": True}, F(6, 12)),
        ({"shield": True, "outside_arc": True}, F(7, 12)),
        ({"hit": "1D", "effect": "beamer", "shield": True, "stance": "cover"}, F(6, 12)),
        ({"hit": "1D", "effect": "beamer", "unmanoeuvrable": True}, F(8, 12)),
        ({"hit": "1D+6", "effect": "hellfire", "stance": "cover"}, F(10, 12)),
        ({"hit": "1D+6", "effect": "hellfire", "armoured": True}, F(4, 12)),
        ({"portals": 2}, F(2, 3) ** 2 * F(7, 12)),
        ({"hit": "1D+8"}, 1),
        ({"hit": "1D-4"}, 0),
        ({"target_fate": 1}, 0),
        ({"hit": "1D+8", "target_fate": 3}, 1),
        ({"target_fate": 1, "shots": 2}, F(7, 12) ** 2),
        ({"fate": 1}, F(7, 12)),
        ({"fate": 1, "fate_to_kill": True}, 1),
        ({"ammo": 1, "shots": 2}, F(7, 12) + F(4, 12) * F(7, 12)),
        ({"single_shot": True, "shots": 2}, F(7, 12)),
    ],
)
def test_shooting(odds, values, killed):
    shot = {"hit": "1D+3", "armour": 9, "cover_armour": 11} | values
    assert odds("shoot", **shot).get("killed", 0) == killed


def test_any_die_can_empty_the_weapon(odds, play):
    assert odds("shoot", hit="2D+3", armour=9, ammo=3)["out-of-ammo"] == 1 - F(9, 12) ** 2
    assert odds("shoot", hit="1D", armour=9, single_shot=True, portals=1)["out-of-ammo"] == 1
    assert keys(play("shoot", [12, 3], hit="2D+3", armour=9, ammo=3)) == ["killed", "out-of-ammo"]


@pytest.mark.parametrize(
    ("values", "destroyed"),
    [
        ({"hit": "1D+8", "object": "closed-door"}, F(7, 12)),
        ({"hit": "1D+8", "object": "dermal-sphincter"}, F(5, 12)),
        ({"hit": "1D+3", "object": "dermal-sphincter"}, 0),
        ({"hit": "1D+4", "psi": 3, "object": "teleporter-cyst"}, F(8, 12)),
        ({"hit": "1D", "effect": "beamer", "object": "closed-door"}, F(9, 12)),
        ({"hit": "1D", "effect": "beamer", "object": "energy-cortex"}, F(10, 12)),
    ],
)
def test_doors_and_objectives(odds, values, destroyed):
    assert odds("demolish", **values).get("destroyed", 0) == destroyed


def test_a_melta_bomb_is_for_unmanoeuvrable_models(catalogue, odds):
    presets = RULES.situation("melta-bomb").target.presets
    assert presets(profile_of(catalogue, "genestealer")) == ()
    assert odds("melta-bomb", **presets(profile_of(catalogue, "zoat"))[0].values)["killed"] == F(
        3, 4
    )


def test_frag_is_weaker_around_the_centre_and_only_the_first_roll_spends_ammo(odds):
    found = odds("area", hit="1D+3", ammo=3, effect="frag", armour=9, around=2)
    assert found["3"] == F(7, 12) * F(5, 12) ** 2
    assert found["out-of-ammo"] == F(3, 12)


def test_a_door_shelters_until_it_is_destroyed_and_always_stops_plasma(odds):
    sheltered = {"hit": "1D+6", "armour": 9, "around": 1, "behind_door": 1, "empty_centre": True}
    assert odds("area", effect="flamer", **sheltered)["1"] == F(5, 12) * F(10, 12)
    assert odds("area", effect="plasma", **sheltered) == {"0": 1, "door-destroyed": F(5, 12)}


def test_a_deathspitter_splashes_two_of_the_squares_around(odds, play):
    spit = {"hit": "1D+5", "effect": "deathspitter", "armour": 9, "around": 1}
    assert odds("area", **spit)["2"] == F(9, 12) * (1 - (1 - F(1, 8) * F(4, 12)) ** 2)
    assert keys(play("area", [4, 11, 1, 8, 1, 9], **spit)) == ["2"]


def test_a_grenade_scatters_and_its_target_may_dive(odds):
    def killed(armour):
        return F(4, 12) * F(16 - armour, 12) + F(8, 12) * F(14 - armour, 12)

    assert odds("grenade", armour=8, cover_armour=10, stance="cover")["killed"] == killed(8)
    diving = odds("grenade", armour=8, cover_armour=10, reaction=9)
    assert diving["killed"] == F(9, 12) * killed(10) + F(3, 12) * killed(8)


def test_a_thunder_hammer_takes_its_bearer_too(odds):
    found = odds("self-destruct", armour=11, models=2)
    assert (found["2"], found["bearer-dies"]) == (F(8, 12) ** 2, 1)


@pytest.mark.parametrize(
    ("values", "bonus", "defence_dice"),
    [
        ({}, 0, 3),
        ({"from_": "side"}, 0, 2),
        ({"from_": "rear"}, 2, 1),
        ({"prone": True}, 4, 3),
        ({"from_": "side", "prone": True}, 4, 2),
        ({"from_": "rear", "prone": True}, 4, 1),
        ({"attacker_psi": 3, "defender_psi": 1}, 2, 3),
        ({"from_": "side", "defender_psi": 5, "defender_parries": True}, 0, 2),
    ],
)
def test_close_combat_agrees_with_icepool(odds, values, bonus, defence_dice):
    lead = icepool.d12.highest(2, 1) + 4 + bonus - icepool.d12.highest(defence_dice, 1) - 5
    assert odds("melee", attacker="2D+4", defender="3D+5", **values) == {
        "attacker-wins": lead.probability(">", 0),
        "draw": lead.probability(0),
        "defender-wins": lead.probability("<", 0),
    }


@pytest.mark.parametrize("draws_too", [False, True])
def test_both_parrying_agrees_with_counting_every_face(odds, draws_too):
    wins = 0
    for first, second, defence, parried, riposted in product(range(1, 13), repeat=5):
        attack = max(first, second)
        if attack + 4 > defence + 6 - draws_too:
            attack = max(min(first, second), parried)
        wins += attack + 4 > (riposted if defence + 6 > attack + 4 - draws_too else defence) + 6
    both = {"attacker_parries": True, "defender_parries": True, "parry_draws": draws_too}
    found = odds("melee", attacker="2D+4", defender="1D+6", **both)
    assert found["attacker-wins"] == F(wins, 12**5)


def test_the_defender_decides_to_parry_first(play):
    fight = {"attacker": "2D", "defender": "1D", "attacker_parries": True, "defender_parries": True}
    assert "defender" in play("melee", [11, 3, 7], **fight).question.prompt
    assert "attacker" in play("melee", [11, 3, 7, "yes", 2], **fight).question.prompt
    assert keys(play("melee", [11, 3, 7, "yes", 2, "yes", 3], **fight)) == ["draw"]


def test_fate_changes_either_roll_but_each_only_once(play):
    fight = {"attacker": "1D+8", "defender": "1D", "defender_fate": 3}
    assert keys(play("melee", [9, 2, "no"], **fight)) == ["attacker-wins"]
    assert keys(play("melee", [9, 2, "own", "other"], **fight)) == ["defender-wins", "fate-spent"]
    assert keys(play("melee", [9, 2], **fight | {"defender_fate": 1})) == ["attacker-wins"]


def test_fate_is_spent_only_by_a_hero_who_would_die(odds):
    plain = odds("melee", attacker="3D+5", defender="1D+8")
    fated = odds("melee", attacker="3D+5", defender="1D+8", defender_fate=1)
    assert "attacker-wins" not in fated
    assert (fated["fate-spent"], fated["draw"]) == (plain["attacker-wins"], plain["draw"])


def test_a_leap_is_fought_until_one_dies(odds, play):
    once = odds("melee", attacker="1D", defender="2D+3", from_="rear")
    found = odds("leap", defender="2D+3", from_="rear")
    assert found["attacker-wins"] == once["attacker-wins"] / (1 - once["draw"])
    assert keys(play("leap", [8, 5, 4, 1, 12, 2], defender="1D+3")) == ["attacker-wins"]


@pytest.mark.parametrize(
    ("action", "values", "expected"),
    [
        ("react", {"reaction": 9}, {"reacts": 9, "fails": 3}),
        ("react", {"reaction": 9, "modifier": -3}, {"reacts": 6, "fails": 6}),
        ("react", {"reaction": 2, "overwatch": True}, {"reacts": 12}),
        ("react", {"reaction": 12, "prone": True}, {"fails": 12}),
        (
            "react",
            {"reaction": 9, "fate": 1, "fate_to_pass": True},
            {"reacts": 12, "fate-spent": 3},
        ),
        ("extra-actions", {}, {"0": 4, "1": 4, "2": 4}),
        ("extra-actions", {"sergeants": 2, "commanders": 1}, {"1": 1, "2": 4, "3": 4, "4": 3}),
        ("extra-actions", {"synapse": "fallen"}, {"0": 6, "1": 4, "2": 2}),
        ("reinforcements", {}, {"0": 6, "1": 6}),
        ("reinforcements", {"table": "raid"}, {"0": 4, "1": 4, "2": 4}),
        (
            "reinforcements",
            {"table": "all-out-assault", "synapse_fallen": True},
            {"1": 6, "2": 4, "3": 2},
        ),
        ("surprise", {}, {"marines": F(11, 2), "tyranids": F(13, 2)}),
        ("cortex", {"collapsed": True}, {"acts": 9, "killed": 3}),
    ],
)
def test_single_rolls_in_twelfths(odds, action, values, expected):
    assert {key: chance * 12 for key, chance in odds(action, **values).items()} == expected


def test_too_many_dice_are_refused(odds):
    assert odds("shoot", hit="24D", armour=12)["survives"] == F(11, 12) ** 24
    with pytest.raises(Refusal, match="from 1 to 24"):
        odds("shoot", hit="25D", armour=12)


def test_a_duel_without_tricks_is_one_fight_without_its_draws(catalogue, odds):
    once = odds("melee", attacker="1D+3", defender="3D+5")
    found = RULES.duel(profile_of(catalogue, "marine"), profile_of(catalogue, "genestealer"))
    assert found.first_wins == once["attacker-wins"] / (1 - once["draw"]) == 1 - found.second_wins


def test_fate_wins_the_commander_a_duel(catalogue):
    pair = profile_of(catalogue, "warrior-boneswords"), profile_of(catalogue, "marine-commander")
    assert RULES.duel(*pair).second_wins == 1


def test_match_up_measures(catalogue):
    marine, stealer = profile_of(catalogue, "marine"), profile_of(catalogue, "genestealer")
    chance = {measure.id: measure.chance for measure in RULES.measures}
    shots = [chance[key](marine, stealer) for key in ("aimed", "aimed-cover", "snap")]
    assert shots == [F(6, 12), F(5, 12), F(4, 12)]
    assert chance["aimed"](stealer, marine) is None


def test_a_list_gives_each_kind_of_model_once(catalogue, army_of):
    figures = RULES.figures(catalogue, army_of("Space Marines", ("Tactical Squad", 2), "Chaplain"))
    assert [(figure.count, figure.unit) for figure in figures] == [(2, 1), (6, 1), (2, 1), (1, 2)]


def test_presets_carry_the_card_into_the_form(catalogue, odds):
    shoot = RULES.situation("shoot")
    hellfire = shoot.attacker.presets(profile_of(catalogue, "scout-heavy-bolter"))[1]
    (warrior,) = shoot.target.presets(profile_of(catalogue, "warrior-boneswords"))
    assert hellfire.label == "Hellfire Shell, aimed"
    found = odds("shoot", **hellfire.values, **warrior.values)
    assert (found["killed"], found["out-of-ammo"]) == (F(7, 12), 1)


@pytest.mark.parametrize("situation", RULES.situations, ids=lambda situation: situation.id)
def test_every_model_fits_every_form_and_its_rolls_replay(catalogue, situation):
    roles = [role for role in (situation.attacker, situation.target) if role]
    profiles = [figure.profile for figure in RULES.types(catalogue)]
    presets = [preset.values for role in roles for p in profiles for preset in role.presets(p)]
    for seed, values in enumerate([{}, *presets]):
        setup = situation.set_up(catalogue, situation.start | values)
        played = setup.roll(seed)
        assert setup.resolve(played.answers) == played
        assert played.sentence


def test_a_hero_may_spend_fate_on_an_objective(catalogue, odds):
    presets = RULES.situation("demolish").attacker.presets
    sword = presets(profile_of(catalogue, "marine-commander"))[0].values
    blow = {**sword, "object": "dermal-sphincter"}
    assert odds("demolish", **blow)["destroyed"] == F(5, 12)
    assert odds("demolish", **blow, fate_to_kill=True) == {"destroyed": 1, "fate-spent": F(7, 12)}
    assert odds("demolish", **blow | {"hit": "1D+3"}, fate_to_kill=True) == {"intact": 1}
    assert presets(profile_of(catalogue, "grabber-slasher")) == ()


def test_a_hero_may_spend_fate_on_a_thunder_hammers_blast(odds):
    found = odds("self-destruct", armour=13, models=2, target_fate=1)
    assert found == {"0": F(1, 2), "1": F(1, 2), "bearer-dies": 1, "fate-spent": F(1, 2)}


def test_fate_after_a_parry_agrees_with_counting_every_face(odds):
    killed = spent = 0
    for attack, defence, parried in product(range(1, 13), repeat=3):
        face = parried if attack + 12 > defence + 4 else attack
        behind = face + 12 - defence - 4
        saved = 0 < behind <= max(12 - defence, face - 1)
        killed += behind > 0 and not saved
        spent += saved
    found = odds("melee", attacker="1D+12", defender="1D+4", defender_parries=True, defender_fate=1)
    assert (found["attacker-wins"], found["fate-spent"]) == (F(killed, 12**3), F(spent, 12**3))
