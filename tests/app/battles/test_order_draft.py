import pytest

from crusade_manager.app.battles.board_clicks import click_piece, click_point, hover_point
from crusade_manager.app.battles.command_choice import usual_command
from crusade_manager.battle.orders import Aim, Command, Order


@pytest.fixture
def drafting(start):
    """Gives a brawl's controller and its draft, which is offered each new moment."""

    def started(**setup_fields):
        controller = start(**setup_fields)

        def offer(_=None):
            moment = controller.timeline.moment
            controller.draft.offer(moment, moment.picture)

        controller.moved.connect(offer)
        offer()
        return controller, controller.draft

    return started


def first_answer(controller):
    return controller.battle.record.stages[0].answers[0]


def test_a_click_moves_the_picked_figure_and_undo_picks_it_again(drafting):
    controller, draft = drafting()
    assert (draft.picked, draft.armed.order.verb, draft.order) == (1, "move", None)
    click_point(draft, (5, 9), False)
    assert (first_answer(controller), draft.picked) == (Order("move", 1, at=(5, 9)), 2)
    controller.undo()
    assert draft.picked == 1


def test_a_point_out_of_reach_means_the_nearest_place_in_it(drafting):
    _, draft = drafting()
    hover_point(draft, (16, 8), False)
    assert (draft.checked.order.at, draft.checked.refusal) == ((5, 8), "")


def test_clicks_arm_an_attack_add_a_helper_and_give_it(drafting):
    controller, draft = drafting()
    click_piece(draft, 4)
    assert draft.checked.preview.text == "Needs 7"
    draft.toggle_helper(2)
    assert draft.checked.preview.text == "Needs 6"
    click_piece(draft, 4)
    assert first_answer(controller) == Order("hit", 1, target=4, others=(2,))


def test_a_form_changes_the_chance_on_every_target(drafting):
    _, draft = drafting(companion=True)
    assert draft.chances == {3: 21 / 36, 4: 21 / 36}
    draft.fill_in({"cover": True})
    assert (draft.chances, draft.order.values) == ({3: 10 / 36, 4: 10 / 36}, {"cover": True})


def test_backing_out_disarms_and_then_lets_go_and_a_new_go_starts_at_its_first_figure(drafting):
    _, draft = drafting()
    draft.pick_next()
    draft.back_out()
    assert (draft.picked, draft.armed) == (2, None)
    draft.back_out()
    assert (draft.picked, draft.offered) == (0, [])
    draft.choose(draft.ending)
    assert (draft.picked, draft.waiting) == (3, (3, 4))


def test_the_umpire_changes_any_figure_once(drafting):
    _, draft = drafting()
    draft.toggle_override()
    click_piece(draft, 3)
    [remove] = draft.offered
    draft.choose(remove)
    assert (draft.pieces[3].state, draft.overriding) == ("out", False)


@pytest.mark.parametrize(
    ("details", "armed"),
    [
        ({"aims": (Aim(3, 0.2),)}, True),
        ({"spots": ((1, 1),), "places": True}, True),
        ({"aims": (Aim(3, 0.2),), "risky": True}, False),
        ({"aims": (Aim(3, 0),)}, False),
        ({"aims": (Aim(2, 0.8),)}, False),
        ({"spots": ((1, 1),)}, False),
    ],
    ids=["attack", "placing", "risky", "hopeless", "at a friend", "grenade"],
)
def test_only_what_is_safe_is_armed_unasked(drafting, details, armed):
    command = Command(label="It", order=Order("it", 1), **details)
    assert (usual_command([command], drafting()[1].pieces) is command) == armed
