"""The dialogs of an import: which league some changes are for, and what a newer copy brought."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt

from crusade_manager.app.campaigns.club.copies import Update
from crusade_manager.app.campaigns.club.losses import first_lines
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.core.words import counted
from crusade_manager.league.facts import Ruled
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.dialogs import CommandDialog, Dialog
from crusade_manager.ui.widgets.layouts import Part, card, column, row, scrolling
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


class WhichLeagueDialog(CommandDialog):
    """Asks which of some leagues is meant, and hands its id to `then`."""

    manual = "club.md"

    def __init__(
        self, shell: Shell, leagues: Sequence[LeagueCampaign], then: Callable[[str], object]
    ) -> None:
        super().__init__(shell, "Which league is this for?", "Open it there")
        self._then = then
        self.list = RowList("Leagues")
        self.list.show_rows(
            Row(each.id, each.name, each.game.name, badges=("Player's copy",) if each.copy else ())
            for each in leagues
        )
        self.list.select_first_if_none()
        self.list.triggered.connect(lambda _: self.accept())
        self.set_body((card(self.list, margin=6), 1))

    def run(self) -> None:
        self._then(str(self.list.current_key()))


class UpdateDialog(Dialog):
    """Tells what the organiser accepted and declined, and what still waits."""

    manual = "club.md"

    def __init__(self, shell: Shell, update: Update) -> None:
        super().__init__(shell, f"{update.campaign.name} is up to date", "Close")
        self.cancel.hide()
        games = counted(update.new_games, "new game") if update.new_games else "no new games"
        summary = label(f"The organiser's copy has {games}.", wrap=True)
        parts = [*_sections(update)] or [label("No change of yours was waiting.", "quiet")]
        body = scrolling(column(*parts, None, gap=10))
        body.setAccessibleName("What became of your changes")
        body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_body(summary, (body, 1))
        self.resize(620, min(230 + 60 * len(update.lines), 600))
        self.confirm.setFocus()


def _sections(update: Update) -> Iterator[Part]:
    """What needs the player's eye comes first."""
    again, misfits, waiting = (
        [f"{each.title}\n{update.remark_on(each)}".strip() for each in changes]
        for changes in (update.to_send_again, update.misfits, update.still_waiting)
    )
    sections: tuple[tuple[str, str, Tone, list[str]], ...] = (
        ("The season", "trophy-outline", "accent", update.seasons),
        ("Send these again: the organiser's inbox lacked them", "send-outline", "warn", again),
        ("Declined", "close", "bad", _told(update, update.declined)),
        ("No longer fits, and is kept", "alert-outline", "warn", misfits),
        ("Accepted", "check", "good", _told(update, update.accepted)),
        ("Still waiting", "clock-outline", "quiet", waiting),
        ("Undone or corrected by the organiser", "undo", "quiet", first_lines(update.undone)),
        ("Also", "information-outline", "quiet", update.notes),
    )
    for title, icon, tone, lines in sections:
        if lines:
            head = row(IconLabel(icon, tone), (label(title, "strong"), 1))
            told = (label(line, wrap=True) for line in lines)
            yield card(head, *told, gap=5)


def _told(update: Update, rulings: Sequence[Ruled]) -> list[str]:
    return [
        f"{r.title}\n{'' if r.accepted else 'Reason: '}{update.reason_for(r)}".strip()
        for r in rulings
    ]
