"""Share a league with its club: the page for a phone, the standings, or a round's pairings."""

from typing import cast

from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.sharing import BulletinForm, LeagueSharing
from crusade_manager.app.lists.sharing import Shared
from crusade_manager.core.posts import MARKUPS
from crusade_manager.league.rounds import Round
from crusade_manager.ui.preview.share_preview import SharePreview
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker
from crusade_manager.ui.widgets.layouts import row

_SUBJECTS = {"page": "Page for a phone", "standings": "Standings", "pairings": "Pairings"}
_PAGE_ADVICE = (
    "One file that works offline, with the table, fixtures, results, map, rosters, heroes and "
    "chronicle. Save it and send it to the club. On it a player without the app can fill in a "
    "result, and send it back as text for your inbox. The preview shows only its table."
)
_ADVICE = "Copy it, and paste it into a chat."


class LeagueShareDialog(SharePreview):
    """Previews a league's page, standings or pairings. It offers the `chosen` round first."""

    manual = "club.md"

    def __init__(
        self,
        shell: Shell,
        campaign: LeagueCampaign,
        subject: str = "page",
        chosen: Round | None = None,
    ) -> None:
        super().__init__(shell, "Share this league")
        self._name = campaign.name
        self._sharing = sharing = LeagueSharing(shell.workspace, campaign)
        self._has_photos = sharing.has_photos
        self.subjects = Chips("What to share", [*_SUBJECTS.items()])
        self.subjects.show_value(subject)
        self.rounds = Picker("Round", enumerate(each.name for each in sharing.rounds))
        self.rounds.show_value(sharing.round_to_offer(chosen))
        self.forms = Picker("Form", [("picture", "Picture"), *MARKUPS.items()])
        self.forms.show_value(shell.workspace.setting("league share form", "picture"))
        self.with_photos = QCheckBox("With photos")
        for signal in (self.subjects.picked, self.rounds.picked, self.forms.picked):
            signal.connect(self._show)
        self.with_photos.clicked.connect(self._show)
        self.lay_out(row((self.subjects, 1), self.rounds, self.forms, self.with_photos))
        self._show()
        self.subjects.buttons[subject].setFocus()

    @property
    def _round(self) -> Round | None:
        rounds = self._sharing.rounds
        return rounds[self.rounds.currentIndex()] if rounds else None

    @property
    def form_name(self) -> str:
        return _SUBJECTS[self.subjects.value()].lower()

    @property
    def file_name(self) -> str:
        if self.subjects.value() == "pairings" and self._round:
            return f"{self._name} {self._round.name.lower()}"
        return self._name if self.subjects.value() == "page" else f"{self._name} standings"

    def _show(self) -> None:
        subject = self.subjects.value()
        self.rounds.setVisible(subject == "pairings" and self._round is not None)
        self.forms.setVisible(subject != "page")
        self.with_photos.setVisible(subject == "page" and self._has_photos)
        self.advice.setText(_PAGE_ADVICE if subject == "page" else _ADVICE)
        self.show_preview(as_phone=True)

    def make(self) -> tuple[Shared, bytes]:
        sharing, form = self._sharing, cast(BulletinForm, self.forms.value())
        if self.subjects.value() == "page":
            return sharing.page(self.with_photos.isChecked()), sharing.standings("picture").png
        if self.subjects.value() == "standings":
            shared = sharing.standings(form)
        else:
            shared = sharing.pairings(self._round, form)
        return shared, shared.png

    def remember_choices(self) -> None:
        self.shell.workspace.set_setting("league share form", str(self.forms.value()))
