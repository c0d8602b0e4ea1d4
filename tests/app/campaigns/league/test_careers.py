"""An advance and a scar reach the price, the printed sheet, the Resolver and a battle."""

import io

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.campaigns import store
from crusade_manager.app.resolver.figures import GameFigures
from crusade_manager.core.dice import Recorded
from crusade_manager.league import experience, lineups, outcomes
from crusade_manager.league.facts import Fixture
from crusade_manager.league.tables import SCARS, Effects
from tests.app.campaigns.league.printouts import game_pdf
from tests.app.campaigns.league.test_battles import fought
from tests.league.club import Club, sample_lists

FIXTURE = Fixture(id=1, sides=(1, 2), scenario="straight-fight")
BRAWLER, LAME = (3, 3), (2, 3)
STATS = {
    "iten": lambda profile: (profile.fv, profile.speed),
    "rules-crusade": lambda profile: (profile.unarmed.dice.white, profile.move),
    "dice-crusade": lambda profile: (profile.unarmed.dice, profile.move),
}
"""The two stats that Brawler and Lame change, in a profile of each game."""


class Veterans:
    """A stored league whose first side's first figure can be given an advance and a scar."""

    def __init__(self, workspace, game):
        self.workspace, self.game = workspace, game
        self.club = Club(*[*sample_lists(game)][:2], game=game, rules="veterans")
        self.club.agree(limit=300)
        self.campaign = store.create(workspace, "Winter", game, 300)

    @property
    def args(self):
        side = self.club.league.side(1)
        return self.club.context, side, side.figure(1)

    def advance(self):
        effects = Effects(name="Old hand", counters={"experience": 4})
        self.club.add(outcomes.ruling(*self.args, effects, "A test"))
        rolled = experience.roll_advance(Recorded((*BRAWLER, 1, 1)), *self.args)
        self.club.add(replace(rolled, kept=0))

    def scar(self):
        context, *whom = self.args
        self.club.add(outcomes.roll_on_table(Recorded(LAME), context, context.tables[SCARS], *whom))

    def printed(self, layout):
        campaign = replace(self.campaign, journal=self.club.journal)
        data = game_pdf(self.workspace, campaign, FIXTURE, layout)
        return " ".join(
            " ".join(p.extract_text() for p in PdfReader(io.BytesIO(data)).pages).split()
        )

    def in_resolver(self):
        new = (e.fact for e in self.club.journal.entries[len(self.campaign.journal.entries) - 1 :])
        longer = self.campaign.journal.add("Steps", *new)
        self.campaign = store.store(self.workspace, self.campaign, longer)
        source = GameFigures(self.workspace, self.game).sources[f"{self.campaign.id} 1"]
        return STATS[self.game](source.options[0].figure.profile)

    @property
    def price(self):
        army = lineups.lineup(self.club.context, FIXTURE).armies[0]
        return self.club.edition.price(army).units[0].each

    def battles(self):
        """How long some seeded battles last, and who falls to whom."""
        results = (fought(self.club, FIXTURE, seed=seed).result for seed in range(3))
        return [(r.turns, [(f.side, f.unit, f.by) for f in r.fates if f.lost]) for r in results]


@pytest.mark.parametrize("game", STATS)
def test_an_advance_and_a_scar_are_priced_printed_and_obeyed(workspace, game):
    league = Veterans(workspace, game)
    price, (melee, move), battles = league.price, league.in_resolver(), league.battles()
    assert "Brawler" not in league.printed("roster")

    league.advance()
    dearer, advanced = league.price, league.battles()
    assert dearer > price
    assert league.in_resolver() == (melee + 1, move)
    assert advanced != battles

    league.scar()
    assert league.price < dearer
    assert league.in_resolver() == (melee + 1, move - (1 if game == "iten" else 2))
    assert league.battles() != advanced
    for layout in ("roster", "cards"):
        text = league.printed(layout)
        assert all(words in text for words in ("Brawler (advance)", "Lame (scar)", "Experience 4"))
