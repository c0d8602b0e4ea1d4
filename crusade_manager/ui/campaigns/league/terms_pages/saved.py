"""The saved sets of terms: saving this league's, loading one, and their files."""

from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.term_sets import TermSet
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsPage
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text

_HOLDS = (
    "A set holds a league's scoring, growth, tables, counters, house rules and its own scenarios. "
    "New campaign offers every set that is saved for its game."
)
_LOADING = (
    "Loading a set puts it in place of this league's terms, and adds its scenarios. "
    "The limit, the rounds, the dates and past games stay as they are."
)
_SHARING = "Export a set as a small text file for another organiser, or import one of theirs."


class SavedPage(TermsPage):
    """The library's sets of terms for the league's game."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._workspace, self._game = shell.workspace, controller.campaign.game.id
        self._sets: dict[str, TermSet] = {}
        self.sets = RowList("Saved terms", empty="No terms are saved for this game yet.")
        save = button("Save this league's terms…", self._save, "content-save-outline")
        self._load = button("Load into this league", shell.guarded(self._load_chosen))
        self._export = button("Export these terms…", shell.guarded(self._export_chosen))
        self._remove = button("Remove", shell.guarded(self._remove_chosen), "delete-outline")
        self._undo = button("", shell.guarded(self._take_back), "undo")
        opener = button("Import terms…", shell.guarded(self._import), "folder-open-outline")
        buttons = row(self._load, self._export, self._remove, None, self._undo)
        sets = card(label("Saved terms", "heading"), (self.sets, 1), buttons)
        reuse = (label(_HOLDS, "quiet", True), label(_LOADING, "quiet", True), row(save, None))
        share = (label(_SHARING, "quiet", True), row(opener, None), None)
        beside = column(
            card(label("Reuse", "heading"), *reuse), (card(label("Share", "heading"), *share), 1)
        )
        self.setLayout(row((sets, 2), (beside, 1)))

    def refresh(self) -> None:
        self._sets = saved_terms.saved(self._workspace, self._game)
        self.sets.show_rows(Row(k, s.name, saved_terms.described(s)) for k, s in self._sets.items())
        self.sets.select_first_if_none()
        for each in (self._load, self._export, self._remove):
            each.setEnabled(bool(self._sets))
        # The window's Undo steps through the league's history, and these are the library's steps.
        step = self._workspace.undo_labels(saved_terms.TERMS)[0]
        self._undo.setText(menu_text(f"Take back: {step[:24]}"))
        self._undo.setVisible(bool(step))

    @property
    def _chosen(self) -> TermSet:
        return self._sets[str(self.sets.current_key())]

    def _show(self, key: str, message: str) -> None:
        self.refresh()
        self.sets.select(key)
        self.shell.tell(message.format(self._sets[key].name))

    def _save(self) -> None:
        def save(name: str) -> None:
            self._show(self.terms.save_as(name), "Saved {}.")

        name, advice = self.controller.campaign.name, "It replaces any saved set of that name."
        dialogs.NameDialog(self, "Save these terms", "Save", name, save, advice).open()

    def _load_chosen(self) -> None:
        chosen = self._chosen
        self.terms.load(chosen)
        self.shell.tell(f"The league now has the terms of {chosen.name}.")

    def _export_chosen(self) -> None:
        chosen = self._chosen
        if path := dialogs.choose_target(self, "Export the terms", chosen.name, saved_terms.FILES):
            saved_terms.export_set(self._workspace, chosen, path)
            self.shell.tell(f"Saved {path.name}.")

    def _import(self) -> None:
        for path in dialogs.choose_files(self, "Import terms", saved_terms.FILES):
            key = saved_terms.import_set(self._workspace, path, self._game)
            self._show(key, "Imported {}. Load it to play by it.")

    def _remove_chosen(self) -> None:
        saved_terms.remove(self._workspace, str(self.sets.current_key()))
        self.refresh()

    def _take_back(self) -> None:
        if self._workspace.undo_labels(saved_terms.TERMS)[0]:
            self._workspace.undo()
        self.refresh()
