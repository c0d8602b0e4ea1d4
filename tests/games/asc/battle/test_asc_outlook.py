"""Where a move is a charge, the view from a square, and an enemy's reach."""

from crusade_manager.games.asc.battle.state import MARINES
from tests.games.asc.battle.rig import DONE, Rig, duel, room


def test_the_squares_that_are_shaded_as_a_charge_are_those_that_leave_no_shot():
    rig, marine, _ = duel("marine", "ork", 7)
    move = rig.commands(marine)["Move"]
    squares = [(x, y) for x in range(9) for y in range(9) if rig.at(x, y) in move.spots]
    charges = {rig.at(*at) for at in squares if "charge" in rig.preview("move", marine, at).text}
    assert charges == {*move.charges} != set()


def test_the_outlook_gives_the_sight_and_odds_that_the_move_leads_to():
    rig, marine, ork = duel("marine", "ork", 6, plan=room(walls=[(3, 3), (3, 4), (3, 5)]))
    behind, out, charged = (
        rig.engine.outlook(rig.state, rig.request, rig.order("move", marine, at))
        for at in ((2, 4), (3, 2), (6, 1))
    )
    assert (behind.sees, behind.seen_by, behind.cover) == ((), (), "none")
    assert (out.sees, out.seen_by) == (charged.sees, charged.seen_by) == ((ork.id,), (ork.id,))
    assert charged.aims == ()
    rig.play(rig.order("move", marine, (3, 2)))
    aims = (aim for command in rig.commands(marine).values() for aim in command.aims)
    assert max(aim.chance for aim in aims if aim.piece == ork.id) == out.aims[0].chance


def test_looking_ahead_in_the_midst_of_an_action_spends_none_of_it():
    rig, marine, _ = duel("marine", "ork", 7)
    rig.play(rig.order("move", marine, (2, 4)))
    assert rig.engine.outlook(rig.state, rig.request, rig.order("move", marine, (4, 4)))
    assert (rig.request.action.used, rig.square_of(marine)) == (1, (2, 4))


def test_a_far_square_is_approached_round_a_wall():
    rig, marine, _ = duel("marine", "ork", 7, plan=room(walls=[(3, y) for y in range(1, 9)]))
    rig.put(marine, 2, 8)
    _, y = rig.engine.toward(rig.state, rig.request, rig.order("move", marine, (4, 8)))
    assert y == rig.at(2, 2)[1]


def test_nothing_tells_the_marines_what_a_blip_is_or_how_it_faces():
    told = set()
    for models, facing in (("ork", "left"), ("genestealer genestealer", "right")):
        rig = Rig("marine", models, plan=room(walls=[(3, 3), (3, 4), (3, 5)]))
        marine, blip = rig.put(rig.marines[0], 1, 4), rig.put(rig.blips[0], 6, 4, facing)
        rig.cyst(7, 6)
        seen = rig.engine.seen_by(rig.state, MARINES)
        outlook = rig.engine.outlook(seen, rig.request, rig.order("move", marine, (2, 0)))
        reach = rig.engine.reach(seen, blip.id)
        assert (outlook.seen_by, reach.weapon) == ((blip.id,), "")
        told.add((outlook.cover, reach.move, reach.spots))
    assert len(told) == 1


def test_a_model_that_has_acted_may_go_again_but_is_not_yet_to_act():
    rig = Rig("marine marine", "ork")
    first, second = rig.put(rig.marines[0], 1, 4), rig.put(rig.marines[1], 1, 6)
    rig.state.extras = 2
    rig.play(rig.order("move", first, (2, 4)), DONE)
    menu = rig.engine.menu(rig.state, rig.request, 0)
    assert (menu.waiting, menu.again) == ((first.id, second.id), (first.id,))
    assert rig.commands(first)["End the turn"].forfeits == (second.id,)
