"""A league for its club to read: the season as a page for a phone, its standings and pairings."""

from datetime import date
from typing import Literal

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import printouts, recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.lists.sharing import Shared, as_picture, as_post
from crusade_manager.app.miniatures.store import photos
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.core.long_page import LongPage
from crusade_manager.core.posts import Markup
from crusade_manager.core.sheets import Sheet
from crusade_manager.core.words import day_in_words
from crusade_manager.league import bulletins, phone_page
from crusade_manager.league.result_form import result_form
from crusade_manager.league.rounds import Round, next_fixture, season_rounds
from crusade_manager.league.standings import summary

BulletinForm = Literal["picture"] | Markup
_OWN_CHANGES = "Your changes that the organiser has not yet accepted are left out."


class LeagueSharing:
    """Makes what is shared of one league. From a player's copy, that is the organiser's part."""

    def __init__(self, workspace: Workspace, campaign: LeagueCampaign) -> None:
        journal, self.notice = campaign.journal, ""
        if 0 < journal.fixed < len(journal.lines):
            campaign = replace(
                campaign, journal=Journal(journal.fold, journal.lines[: journal.fixed])
            )
            self.notice = _OWN_CHANGES
        self._workspace, self._campaign = workspace, campaign
        self._context = recording.context_of(workspace, campaign)
        self.rounds = season_rounds(campaign.state, campaign.journal.entries)

    @property
    def has_photos(self) -> bool:
        sides = self._context.league.sides.values()
        units = (figure.enlisted.unit for side in sides for figure in side.living.values())
        return any(map(photos(self._workspace), units))

    def round_to_offer(self, chosen: Round | None) -> int:
        """The place in `rounds` of the chosen one, or else of the next to play, or of the last."""
        for place, each in enumerate(self.rounds):
            if chosen and (each.season, each.name) == (chosen.season, chosen.name):
                return place
        coming = next_fixture(self._context.league)
        places = (place for place, each in enumerate(self.rounds) if coming in each.planned)
        return next(places, len(self.rounds) - 1)

    def page(self, with_photos: bool = False) -> Shared:
        """The present season as one file, in which a result can be filled in."""
        from crusade_manager.printing import html

        campaign, context, workspace = self._campaign, self._context, self._workspace
        picture = printouts.map_picture(workspace, context.league)
        photo_of = photos(workspace) if with_photos else None
        page = LongPage(
            title=campaign.name,
            subtitle=f"{campaign.game.name}. {summary(context.league)}",
            parts=phone_page.parts(context, campaign.journal.entries, picture, photo_of),
            footer=f"As the league stood on {day_in_words(date.today().isoformat())}.",
        )
        form = result_form(context, campaign.identity, campaign.name, len(campaign.journal.lines))
        text = html.render_season(page, form)
        return Shared(kind="Web page", extension=".html", text=text, notice=self.notice)

    def standings(self, form: BulletinForm) -> Shared:
        league, name = self._context.league, self._campaign.name
        return self._shared(bulletins.standings_sheet(league, name, form != "picture"), form)

    def pairings(self, told: Round | None, form: BulletinForm) -> Shared:
        if told is None:
            raise Refusal("no round has been paired yet. Pair one on the Games tab")
        return self._shared(
            bulletins.pairings_sheet(self._context, self._campaign.name, told), form
        )

    def _shared(self, sheet: Sheet, form: BulletinForm) -> Shared:
        shared = as_picture(sheet, for_phone=True) if form == "picture" else as_post(sheet, form)
        return replace(shared, notice=f"{self.notice} {shared.notice}".strip())
