"""What an assault brings to a battle: trap effects, strangers and artifacts."""

import pytest

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS
from tests.games.asc.battle.rig import BOLTER, DONE, END, Rig, dead, duel, room

LASGUN, GUARDSMAN = "lasgun-shot", "stranger-guardsman"


def marked(*marks, model="marine", foe="ork", gap=4):
    return duel(model, foe, gap, condition=Condition(marks=marks))


def bearing(artifact, model="marine", foe="ork", gap=4, **options):
    rig, bearer, enemy = duel(
        model, foe, gap, condition=Condition(artifacts=(artifact,)), **options
    )
    return rig, bearer, enemy, rig.order("activate", bearer, option=artifact)


@pytest.mark.parametrize(
    ("mark", "gone"),
    [
        ("weapon-damaged", "Snap fire: Bolter"),
        ("no-grenades", "Throw a Frag Grenade"),
        ("no-reloads", "Reload the Spare"),
        ("blinded", "Close combat"),
        ("shock-timid", "Close combat"),
        ("rage-reckless", "Aimed fire: Bolter"),
        ("rage-charge", "Snap fire: Bolter"),
    ],
)
def test_an_effect_takes_a_command_away(mark, gone):
    for marks in ((), (mark,)):
        rig, marine, _ = marked(*marks, gap=1)
        marine.empty = ("Spare",)
        assert (gone in rig.commands(marine)) == (not marks)


@pytest.mark.parametrize(("mark", "furthest"), [("spiked", 3), ("blinded", 2)])
def test_an_effect_slows_a_model(mark, furthest):
    rig, marine, _ = marked(mark, gap=7)
    assert rig.refusal("move", marine, (furthest, 4)) == ""
    assert rig.refusal("move", marine, (furthest + 1, 4))


@pytest.mark.parametrize("mark", ["encrusted", "shock-slow"])
def test_an_effect_bars_extra_actions(mark):
    rig, marine, _ = marked(mark)
    rig.state.extras = marine.actions = 1
    assert rig.refusal("overwatch", marine)


def test_the_blind_defend_as_from_the_rear_and_see_again_on_a_twelve():
    rig, marine, ork = marked("blinded", gap=1)
    assert "from the rear" in rig.tyranids_turn().preview("fight", ork, marine).text
    assert rig.next_turn(12, 1).outcome().conditions == {"squad-A/1": Condition()}


def test_the_mind_slaver_takes_its_host_on_a_one():
    rig, marine, _ = marked("infected")
    assert rig.next_turn(2, 1).next_turn(1).marines[0].side == MARINES
    rig.next_turn(1, 1)
    assert (marine.side, rig.outcome().conditions["squad-A/1"].lost) == (TYRANIDS, True)
    assert rig.refusal("move", marine, (2, 2)) == ""


def test_a_stranger_who_knows_the_ship_lays_it_out_but_not_its_blips():
    rig = Rig(GUARDSMAN, "ork | zoat", condition=Condition(marks=("untried",)))
    stranger, ork = rig.put(rig.marines[0], 1, 4), rig.put(rig.tyranids[0], 5, 4)
    rig.finish(rig.order("aim", stranger, ork, LASGUN), 1, 6)
    assert len(rig.state.laid) == 7
    assert all(organ.cell for organ in rig.state.organs)
    assert rig.blips[1].id not in {piece.id for piece in rig.seen(MARINES).pieces}


def test_a_stranger_who_is_a_mind_slave_acts_at_once_for_the_tyranids():
    rig = Rig(f"{GUARDSMAN} marine", "ork", condition=Condition(marks=("untried",)))
    stranger, _ = rig.put(rig.marines[0], 1, 4), rig.put(rig.marines[1], 1, 0)
    rig.play(rig.order("snap", stranger, rig.put(rig.tyranids[0], 5, 4), LASGUN), 1, 10)
    assert (rig.asked, rig.question.actor) == (TYRANIDS, stranger.id)


def test_a_rooted_stranger_fires_unbidden_until_a_kill_cures_him():
    rig, stranger, ork = marked("shock-rooted", model=GUARDSMAN)
    rig.finish(2, 12)
    assert (dead(ork), stranger.condition.marks) == (True, ())


def test_a_cowed_stranger_keeps_his_distance():
    rig, stranger, _ = marked("shock-timid", model=GUARDSMAN)
    assert rig.refusal("move", stranger, (3, 4)) == ""
    assert rig.refusal("move", stranger, (4, 4))


def test_a_reckless_stranger_must_have_an_extra_action():
    rig, stranger, _ = marked("rage-reckless", model=GUARDSMAN)
    rig.state.extras = stranger.actions = 1
    assert "must be given" in rig.engine.refusal(rig.state, rig.request, END)


def test_a_furious_stranger_charges_unbidden():
    rig, _, ork = marked("rage-charge", model=GUARDSMAN)
    rig.finish(5, 5)
    assert dead(ork)


def test_bloodlust_turns_on_the_nearest_model_with_twice_the_dice_and_ends_in_a_coma():
    rig = Rig(f"{GUARDSMAN} scout", "ork", condition=Condition(marks=("rage-bloodlust",)))
    stranger, scout = rig.put(rig.marines[0], 1, 4), rig.put(rig.marines[1], 2, 3)
    rig.finish(rig.order("aim", stranger, rig.put(rig.tyranids[0], 5, 4), LASGUN), 12, 1, 12, 1)
    assert (dead(scout), stranger.prone) == (True, True)
    assert rig.next_turn(1).next_turn(1).refusal("stand", stranger)


def infested(*dice):
    rig, stranger, ork = marked("larvae", model=GUARDSMAN, gap=1)
    rig.put(rig.blips[0], 0, 0).where = "unused"
    return (
        rig.tyranids_turn().finish(rig.order("aim", ork, stranger, "ork-bolter-shot"), 12, *dice),
        stranger,
        ork,
    )


def test_the_four_kinds_of_larvae():
    rig, stranger, ork = infested(1)
    assert dead(stranger)
    assert rig.next_turn(1).next_turn(1).refusal("overwatch", ork)
    assert rig.next_turn(1).next_turn(1).refusal("overwatch", ork) == ""

    rig, stranger, _ = infested(3)
    kit = rig.position.kit(stranger)
    assert (stranger.side, kit.speed, kit.unmanoeuvrable) == (TYRANIDS, 3, True)
    assert str(kit.aimed[LASGUN].shot.roll) == "1D"

    assert dead(*infested(6, 6)[1:]) == [True, True]

    rig, stranger, ork = infested(8)
    ork.actions = 0
    rig.finish(rig.order("aim", ork, stranger, "ork-bolter-shot"), 12, 7)
    assert (dead(stranger), str(rig.position.kit(stranger).snap[LASGUN].shot.roll)) == (
        False,
        "1D−2",
    )


@pytest.mark.parametrize(("answer", "dies", "spent"), [("yes", False, 1), ("no", True, 0)])
def test_a_hero_may_spend_fate_when_the_larvae_fail_to_heal_him(answer, dies, spent):
    rig, hero, ork = marked("larvae-healed", model="stranger-inquisitor")
    rig.tyranids_turn().asking(MARINES)
    rig.play(rig.order("aim", ork, hero, "ork-bolter-shot"), 12, "no", 6, answer)
    assert (dead(hero), hero.condition.fate_spent) == (dies, spent)


def test_an_unknown_artifact_is_rolled_for_and_keeps_its_name():
    rig, marine, _, use = bearing("unknown")
    rig.finish(use, 7)
    assert rig.outcome().conditions["squad-A/1"].artifacts == ("refractor-field",)
    assert rig.position.kit(marine).profile.exposed == 10


def test_a_refractor_field_overloads_before_the_shot_is_rolled():
    rig, marine, ork, use = bearing("refractor-field")
    shot = rig.order("snap", ork, marine, "ork-bolter-shot")
    rig.finish(use).tyranids_turn().finish(shot, 2, 8, shot, 1, 8, DONE)
    assert (dead(marine), marine.condition.artifacts) == (True, ())


def test_a_doomsday_device_kills_all_near_and_attacks_the_rest():
    rig = Rig("marine", "zoat | ork", condition=Condition(artifacts=("doomsday-device",)))
    marine, zoat, ork = rig.put(rig.marines[0], 4, 4), *rig.tyranids
    rig.put(zoat, 12, 0), rig.put(ork, 13, 0)
    rig.state.wrecked = tuple(door for door in rig.ship.joins if door != rig.cell(9, 4))
    rig.finish(rig.order("activate", marine, option="doomsday-device"), 6, 9)
    assert dead(marine, zoat, ork) == [True] * 3
    assert (rig.state.objective.destroyed, rig.cell(9, 4) in rig.state.wrecked) == (False, True)


def test_a_teleporter_first_scatters_and_then_obeys():
    rig, marine, _, use = bearing("unknown")
    rig.state.extras = 1
    rig.finish(use, 2, 1, 4)
    assert rig.square_of(marine) == (8, 4)
    rig.finish(
        rig.order("activate", marine, option="teleporter"), rig.order("place", marine, (18, 0)), 3
    )
    assert (rig.square_of(marine), marine.condition.artifacts) == ((18, 0), ())


@pytest.mark.parametrize(("model", "dies"), [("marine", False), (GUARDSMAN, True)])
def test_nerve_toxin_spares_space_marines(model, dies):
    rig, bearer, zoat, use = bearing("nerve-toxin", model, "zoat")
    rig.finish(use)
    assert dead(bearer, zoat) == [dies, True]


def test_a_holo_image_draws_fire_and_spoils_overwatch():
    rig, marine, ork, use = bearing("holo-projector")
    ork.overwatch, rig.state.automatic = True, [False, False]
    rig.finish(use, rig.order("place", marine, (3, 3)), 1, 3)
    assert (ork.overwatch, ork.empty, rig.position.kit(ork).profile.reaction) == (
        False,
        ("Bolter",),
        3,
    )
    assert marine.condition.artifacts == ("holo-projector",)


def test_a_phase_shifter_passes_through_walls_and_kills_if_it_fails_in_one():
    rig, marine, ork, use = bearing("phase-shifter", plan=room(walls=[(2, 2)]))
    rig.state.extras = 1
    rig.finish(use, 4)
    assert rig.refusal("snap", marine, ork, BOLTER)
    assert rig.tyranids_turn().refusal("snap", ork, marine, "ork-bolter-shot")
    rig.state.side = MARINES
    rig.finish(rig.order("move", marine, (2, 2)), DONE, 3)
    assert dead(marine)


@pytest.mark.parametrize(("face", "dies"), [(7, False), (8, True)])
def test_a_warp_tunnel_takes_its_bearer_and_all_near_who_fail_to_react(face, dies):
    rig, marine, ork, use = bearing("warp-tunnel")
    rig.finish(use, face)
    assert dead(marine, ork) == [True, dies]


def test_a_daemon_gate_takes_its_bearer():
    rig, marine, _, use = bearing("daemon-gate")
    assert dead(rig.finish(use).marines[0])
    assert marine.condition.artifacts == ()


def test_an_assassinator_hunts_its_quarry_and_comes_home():
    rig, marine, zoat, use = bearing("assassinator", foe="zoat", gap=7)
    rig.finish(use, Order("hunt", target=zoat.id), 12, 1, 1)
    device = rig.state.figures[rig.context.devices[marine.id]]
    assert (dead(zoat), marine.kills, device.where) == (True, 1, "board")
    rig.next_turn(1).next_turn(1).finish()
    assert device.where == "unused"


def test_a_combi_weapon_adds_a_missile_until_it_runs_out():
    rig, marine, ork, _ = bearing("combi-weapon")
    rig.finish(rig.order("aim", marine, ork, f"{BOLTER}+combi-weapon"), 2, 7, 3)
    assert (dead(ork), marine.condition.artifacts) == (True, ())


@pytest.mark.parametrize(
    ("artifact", "before"),
    [("teleporter", ("jump",)), ("holo-projector", ()), ("phase-shifter", ())],
)
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_hero_may_spend_fate_when_an_artifact_fails_him(artifact, before, answer):
    rig, hero, _, use = bearing(artifact, "marine-chaplain", "genestealer")
    jump = [rig.order("place", hero, (0, 0)) for _ in before]
    rig.asking(MARINES).finish(use, *jump, 2, answer)
    kept = answer == "yes"
    assert (hero.condition.artifacts, hero.condition.fate_spent) == ((artifact,) * kept, kept)


@pytest.mark.parametrize(("face", "spent"), [(1, 1), (2, 0)])
def test_unasked_a_hero_spends_fate_on_a_teleporter_only_to_live(face, spent):
    rig, hero, _, use = bearing("teleporter", "marine-chaplain")
    rig.finish(use, rig.order("place", hero, (0, 0)), face)
    assert (dead(hero), hero.condition.fate_spent) == (False, spent)


def test_fate_keeps_a_refractor_field_from_fusing():
    rig, hero, ork, use = bearing("refractor-field", "marine-chaplain")
    rig.finish(use).tyranids_turn().asking(MARINES)
    rig.play(rig.order("snap", ork, hero, "ork-bolter-shot"), 1, "yes", 8)
    assert (dead(hero), hero.condition.artifacts) == (False, ("refractor-field",))


def test_fate_saves_a_hero_from_a_warp_tunnel():
    rig = Rig("marine marine-chaplain", "ork", condition=Condition(artifacts=("warp-tunnel",)))
    bearer, hero = rig.put(rig.marines[0], 1, 1), rig.put(rig.marines[1], 3, 3)
    rig.finish(rig.order("activate", bearer, option="warp-tunnel"), 12)
    assert (dead(bearer, hero), hero.condition.fate_spent) == ([True, False], 1)


def test_a_blinded_model_may_act_twice_but_moves_one_square_in_the_turn():
    rig, marine, _ = marked("blinded")
    rig.state.extras, marine.empty = 1, ("Bolter",)
    rig.finish(rig.order("move", marine, (2, 4)), DONE)
    assert rig.refusal("move", marine, (3, 4))
    rig.finish(rig.order("reload", marine, option="Bolter"))
    assert marine.empty == ()


def test_a_blinded_hero_may_spend_fate_to_see_again():
    rig, hero, _ = marked("blinded", model="marine-librarian")
    rig.asking(MARINES).tyranids_turn().next_turn(1, "yes", 1)
    assert (hero.condition.marks, hero.condition.fate_spent) == ((), 1)
