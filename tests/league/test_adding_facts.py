"""A new fact is applied to a copy of the league, which must be as good as folding every fact."""

from pathlib import Path

from crusade_manager.app.campaigns.transfer import read_campaign
from crusade_manager.core.journal import Journal

SEASON = Path(__file__).parents[1] / "released/version-0.2.0/conquest.crusade"


def test_each_fact_gives_the_folded_league_and_leaves_the_earlier_ones_alone(workspace):
    whole = read_campaign(workspace, SEASON).campaign.journal
    journals = [Journal(whole.fold, whole.lines[:1])]
    for entry in whole.entries[1:]:
        journals.append(journals[-1].add(entry.label, entry.fact))
    assert journals[-1].state.season == 2
    for journal in journals:
        assert journal.state == Journal(whole.fold, journal.lines).state
