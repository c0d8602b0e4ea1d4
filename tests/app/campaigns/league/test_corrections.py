"""Changing the past adds nobody to a later game."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league import recording
from crusade_manager.league import results
from crusade_manager.league.facts import Fixture, Loss

KADE = 2


def play(controller, *losses, says_who_fought=True):
    """Record a game between the first two sides, and give its entry's number."""
    draft = results.blank_draft(controller.context, Fixture(id=0, sides=(1, 2)))
    first, second = draft.sides
    game = results.settle(
        controller.context, replace(draft, sides=(replace(first, losses=losses), second))
    )
    if not says_who_fought:
        game = replace(game, sides=tuple(replace(side, fought=None) for side in game.sides))
    controller.store(recording.with_game(controller.campaign, game))
    return controller.campaign.journal.entries[-1].number


def correct(controller, number, dice=()):
    controller.open_result(controller.campaign.journal.entry(number).fact, number)
    if dice:
        controller.post_game.set_loss(1, KADE, Loss(figure=KADE, dice=dice))
    controller.record_result()


def kade(controller):
    figure = controller.league.side(1).figure(KADE)
    return figure.status, figure.games


@pytest.mark.parametrize("says_who_fought", [True, False])
@pytest.mark.parametrize(("die", "games"), [(1, 1), (3, 2)])
def test_a_corrected_fate_adds_no_later_game(controller, open_league, says_who_fought, die, games):
    first = play(controller, Loss(figure=KADE, dice=(die,)), says_who_fought=says_who_fought)
    second, _ = (play(controller, says_who_fought=says_who_fought) for _ in range(2))
    before = controller.campaign.journal.history
    correct(controller, first, (6,))
    assert kade(controller) == kade(open_league(controller.campaign.id)) == ("ready", games)
    journal = controller.campaign.journal
    assert [entry.number for entry in journal.history if entry.corrected] == [first]
    assert [entry.label for entry in journal.history] == [entry.label for entry in before]
    controller.undo()
    assert controller.campaign.journal.history == before
    controller.redo()
    correct(controller, second)
    assert kade(controller) == ("ready", games)


@pytest.mark.parametrize("says_who_fought", [True, False])
def test_a_voided_death_adds_no_later_game(controller, says_who_fought):
    first = play(controller, Loss(figure=KADE, dice=(1,)), says_who_fought=says_who_fought)
    play(controller, says_who_fought=says_who_fought)
    controller.store(recording.revised(controller.campaign, "Void it", first, None))
    assert kade(controller) == ("ready", 0)
    assert controller.undo_labels()[0] == "Void it"
