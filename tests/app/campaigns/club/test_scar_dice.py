"""What the organiser is told of a report's scar dice."""

from crusade_manager.league.facts import GameResult, Loss, Muster, SideResult
from crusade_manager.league.proposals.games import _unused_scar_dice


def test_scar_dice_that_a_fit_figure_does_not_need_are_not_dropped_in_silence():
    def game(*scar_dice):
        loss = Loss(figure=1, name="Kade", dice=(4,), scar_dice=scar_dice)
        return GameResult(sides=(SideResult(muster=Muster(side=1), losses=(loss,)),))

    [told] = _unused_scar_dice(game(3, 4), game())
    assert told.startswith("The scar dice of Kade are unused")
    assert not _unused_scar_dice(game(3, 4), game(3, 4))
