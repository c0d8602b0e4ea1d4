"""A player's changes: those that wait, and what the organiser has said of the others."""

from PySide6.QtWidgets import QFrame

from crusade_manager.app.campaigns.club import outbox
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.facts import Ruled
from crusade_manager.ui.campaigns.club.send import waiting_row
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label, show_or_hide

_NONE = "What you change is listed here, to send to the organiser."


def ruled_row(ruled: Ruled, detail: str = "") -> Row:
    """A change that has been accepted or declined. Its `detail` is the ruling, unless given."""
    icon = "check" if ruled.accepted else "close"
    tone: Tone = "good" if ruled.accepted else "bad"
    return Row(ruled, ruled.title, detail or verdict(ruled), icon=icon, tone=tone)


def verdict(ruled: Ruled) -> str:
    return f"{'Accepted' if ruled.accepted else 'Declined'}. {ruled.reason}".strip()


class MyChangesCard(QFrame):
    """Lists the changes, and tells in full why the chosen one was declined or no longer fits."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._problems = controller, dict[object, str]()
        self.list = RowList("My changes", empty=_NONE)
        self.list.selected.connect(self._show_chosen)
        self.why = label(wrap=True)
        self._give_up = button("Give this change up", shell.guarded(self._discard), "close")
        parts = (label("My changes", "heading"), (self.list, 1), self.why, row(self._give_up, None))
        self.setLayout(column(*parts, margin=12))

    def show_changes(self, waiting: list[outbox.Waiting], answers: list[Ruled]) -> None:
        self._problems = {each.proposal.id: each.problem for each in waiting if each.problem}
        rows = [heading("Not yet accepted"), *map(waiting_row, waiting)] if waiting else []
        rows += [heading("The organiser's answers"), *map(ruled_row, answers)] if answers else []
        self.list.show_rows(rows)
        self._show_chosen()

    def _show_chosen(self) -> None:
        key = self.list.current_key()
        show_or_hide(
            self.why, key.reason if isinstance(key, Ruled) else self._problems.get(key, "")
        )
        self._give_up.setVisible(key in self._problems)

    def _discard(self) -> None:
        outbox.give_up(self._controller, str(self.list.current_key()))
        self.list.setFocus()
