"""The points that a side is told it may field, before its next game is planned."""

import pytest

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.club.my_side import list_to_show
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.league import lineups, results
from crusade_manager.league.growth_terms import RULE_SETS
from tests.league.club import HAND, SORE, TITHE, sample_lists


@pytest.mark.parametrize(("pairs_rounds", "side"), [(True, 3), (False, 1)])
def test_the_editor_and_the_printed_list_have_the_next_games_limit(
    workspace, open_league, pairs_rounds, side
):
    growth = RULE_SETS["veterans"].terms
    league = open_league(store.create(workspace, "Winter", "iten", 200, growth_terms=growth).id)
    for name in (HAND, SORE, TITHE):
        league.join(sample_lists()[name])

    def plan(*sides):
        if pairs_rounds:
            return league.pair_round("round-robin", {1, 2, 3} - {*sides}).fixtures[0]
        return league.plan(sides)

    for _ in range(2):
        fixture = plan(1, 2)
        draft = results.blank_draft(league.context, fixture)
        league.add("A game", results.settle(league.context, draft))
    printed, _ = list_to_show(league, league.league.side(side))
    assert (RosterEditor(league, side).priced.limit, printed.limit) == (220, 220)
    fixture = plan(1, 3)
    assert lineups.limit_in(league.context, fixture, side) == 220
