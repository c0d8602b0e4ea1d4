"""Joining a campaign, and importing one whose name is taken."""

from collections.abc import Callable, Collection
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.lists import files as list_files
from crusade_manager.app.lists import store as lists
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import TextBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog, choose_files
from crusade_manager.ui.widgets.layouts import card, form, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label

_JOINING = "The campaign takes a copy. Later changes to the list do not reach it."


def list_row(key: object, army: ArmyList, editions: Editions) -> Row:
    """A list's name, faction, size and price, for choosing one to join a campaign."""
    edition = editions[army.game]
    priced, faction = edition.price(army), edition.catalogue_for(army)[army.faction]
    detail = f"{faction.name} · {counted(priced.figures, 'figure')}"
    return Row(key, army.name, detail, f"{priced.total}", () if priced.legal else ("Not legal",))


class JoinDialog(CommandDialog):
    """Choose one of the library's lists, a sample or a file, and hand it to `join`."""

    def __init__(
        self,
        shell: Shell,
        game: str,
        join: Callable[[ArmyList], object],
        *extra: QWidget,
        only: Callable[[ArmyList], bool] = lambda _: True,
        words: tuple[str, str, str] = ("Add a side", "Join", _JOINING),
        joined: Collection[str] = (),
    ) -> None:
        """`words` are its title, its verb and its advice. A list named in `joined` is marked."""
        title, verb, advice = words
        super().__init__(shell, title, verb)
        self._editions, self._join, self._joined = shell.workspace.editions, join, joined
        self._sections = {
            "Your lists": [saved.army for saved in lists.saved_lists(shell.workspace, game)],
            "Samples": list_files.samples(self._editions, game, extra=True),
        }
        self._sections = {name: [*filter(only, held)] for name, held in self._sections.items()}
        self.lists = RowList("Lists", empty="No lists yet. Build one, or open a file.")
        self.lists.setMinimumHeight(280)
        self.lists.triggered.connect(lambda _: self.accept())
        opener = button("Open a list file…", self._open_file, "folder-open-outline")
        body = (card(self.lists, margin=6), 1)
        self.set_body(label(advice, "quiet", wrap=True), body, *extra, row(opener, None))
        self._show()

    def run(self) -> None:
        if self.lists.current_key() is None:
            raise Refusal("choose a list")
        section, number = cast(tuple[str, int], self.lists.current_key())
        self._join(self._sections[section][number])

    def _open_file(self) -> None:
        with self.guard():
            if paths := choose_files(self, "Open a list", {"Lists": "*"}):
                opened = [list_files.read_list(path, self._editions) for path in paths]
                self._sections = {"Files": []} | self._sections | {"Files": opened}
                self._show()

    def _show(self) -> None:
        rows = []
        for section, armies in self._sections.items():
            rows += [heading(section)] if armies else []
            rows += (list_row((section, n), army, self._editions) for n, army in enumerate(armies))
        taken = [each.key for each in rows if not each.heading and each.title in self._joined]
        self.lists.show_rows(
            replace(each, badges=("Joined", *each.badges)) if each.key in taken else each
            for each in rows
        )
        free = (each.key for each in rows if not each.heading and each.key not in taken)
        self.lists.select(next(free, self.lists.first_key()))


class NamesakeDialog(CommandDialog):
    """Asks whether an imported campaign takes a new name, or replaces the one with its name."""

    def __init__(
        self, shell: Shell, checked: transfer.CheckedCampaign, take: Callable[[str, bool], None]
    ) -> None:
        from crusade_manager.app.campaigns.club import losses

        super().__init__(shell, "That name is taken", "Keep both")
        self._take = take
        name = checked.campaign.name
        self.name = TextBox("Import it as")
        self.name.setText(store.unused_name(shell.workspace, name))
        self.overwrite = button("Replace mine, and put it in the bin", self._overwrite)
        advice = label(f"You already have a campaign called {name}.", wrap=True)
        lost = losses.first_lines(losses.lost_by_replacing(shell.workspace, name, checked.campaign))
        title = (
            "Yours has this, which the file lacks:" if lost else "The file has all that yours has."
        )
        self.lost = label("\n".join(f"• {line}" for line in lost), wrap=True)
        told = [label(title, "strong", wrap=True), *([self.lost] if lost else [])]
        replacing = card(*told, row(self.overwrite, None))
        self.set_body(advice, form(("Import it as", self.name)), replacing)
        self.setMinimumWidth(560)
        self.name.setFocus()

    def run(self) -> None:
        self._take(store.checked_name(self.name.text()), False)

    def _overwrite(self) -> None:
        with self.guard():
            self._take("", True)
            self.close()
