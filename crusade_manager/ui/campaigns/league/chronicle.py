"""The Chronicle tab: all that has happened, and putting mistakes right."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league import seasons
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.journal import JournalEntry
from crusade_manager.league import facts, growth_facts
from crusade_manager.league.chronicle import Chapter, chronicle
from crusade_manager.league.facts import Fact, GameResult, Noted
from crusade_manager.ui.campaigns.league.dialogs import ChangeDialog, write_note
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, button, switch_off
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_ICONS: dict[type, str] = {
    GameResult: "sword-cross",
    Noted: "note-text-outline",
    facts.Joined: "account-plus-outline",
    facts.Adjusted: "gavel",
    facts.Paired: "tournament",
    facts.RosterChanged: "account-edit-outline",
    facts.SeasonEnded: "trophy-outline",
    facts.SeasonBegun: "flag-variant-outline",
    growth_facts.Advance: "chevron-triple-up",
    growth_facts.OutcomeApplied: "dice-multiple-outline",
    growth_facts.Freed: "lock-open-variant-outline",
    growth_facts.StoryWritten: "feather",
}


class ChronicleTab(Tab):
    """Lists the journal's entries, newest first, and lets one be corrected, voided or restored."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._chapters: dict[object, Chapter] = {}
        self.filter = Chips("Show", (("all", "Everything"), ("games", "Games and notes")))
        self.filter.picked.connect(lambda: self.refresh())
        self.list = RowList("Chronicle", empty="No games yet.")
        self.list.selected.connect(self._show_chapter)
        self._title = label("", "heading", wrap=True)
        self.story = label(wrap=True)
        self.story.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._correct = button("Correct…", self._start_correcting, "pencil-outline")
        self._void = button("Void…", self._toggle_void, "cancel")
        note = button("Add a note…", lambda: write_note(self, controller), "note-plus-outline")
        switch_off(note, rights.cannot_play(controller.campaign))
        left = card(row((self.filter, 1), note), (self.list, 1), margin=8)
        story = scrolling(column(self.story, None))
        right = card(self._title, (story, 1), row(None, self._void, self._correct), margin=16)
        self.setLayout(row((left, 1), (right, 1)))

    def refresh(self) -> None:
        chapters = chronicle(self.controller.league, self.controller.campaign.journal.history)
        if self.filter.value() == "games":
            chapters = list(filter(_is_game_or_note, chapters))
        self._chapters = {chapter.entry.number: chapter for chapter in reversed(chapters)}
        self.list.show_rows(_row(self.controller, each) for each in self._chapters.values())
        self.list.select_first_if_none()
        self._show_chapter()

    @property
    def _chapter(self) -> Chapter:
        return self._chapters[self.list.current_key()]

    def _show_chapter(self) -> None:
        chapter = self._chapters.get(self.list.current_key())
        self._title.setText(chapter.title if chapter else "")
        self.story.setText("\n\n".join(chapter.lines) if chapter else "")
        self._correct.setVisible(chapter is not None and _is_game_or_note(chapter))
        self._void.setVisible(chapter is not None and chapter.entry.number > 0)
        self._void.setText("Restore…" if chapter and chapter.entry.voided else "Void…")
        number = chapter.entry.number if chapter else 0
        for revise in (self._correct, self._void):
            switch_off(revise, rights.cannot_revise(self.controller.campaign, number))

    def _start_correcting(self) -> None:
        entry = self._chapter.entry
        with self.guard():
            if isinstance(entry.fact, GameResult):
                self.controller.open_result(entry.fact, entry.number)
            elif isinstance(entry.fact, Noted):
                write_note(self, self.controller, entry.fact.text, entry.number)

    def _toggle_void(self) -> None:
        with self.guard():
            toggle_void(self, self.controller, self._chapter.entry, self._chapter.title)


def toggle_void(
    parent: QWidget, controller: LeagueController, entry: JournalEntry[Fact], title: str
) -> None:
    """Ask whether to void the entry that has this title, or to restore it if it is voided."""
    verb = "Restore" if entry.voided else "Void"
    ways = seasons.ways_to_toggle_void(controller, f"{verb} {title}", entry)
    ChangeDialog(parent, controller, f"{verb} {title}", verb, ways).open()


def _is_game_or_note(chapter: Chapter) -> bool:
    return isinstance(chapter.entry.fact, GameResult | Noted)


def _row(controller: LeagueController, chapter: Chapter) -> Row:
    entry = chapter.entry
    states = {"Voided": entry.voided, "Lapsed": chapter.lapsed, "Corrected": entry.corrected}
    if not entry.voided and rights.is_unaccepted(controller.campaign, entry.number):
        states = {"Not yet accepted": True}
    return Row(
        entry.number,
        chapter.title,
        chapter.lines[0] if chapter.lines else "",
        badges=tuple(name for name, holds in states.items() if holds)[:1],
        icon=_ICONS.get(type(entry.fact), "circle-small"),
        muted=entry.voided or chapter.lapsed,
    )
