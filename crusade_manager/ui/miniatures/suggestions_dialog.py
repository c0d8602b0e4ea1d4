"""Build a list from the shelf: choose a faction and a limit, then one of the suggestions."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.lists.store import add_lists, unused_name
from crusade_manager.app.miniatures.game_shelf import game_shelf, solo_list, with_lost_entries
from crusade_manager.app.miniatures.left_out import LeftOut
from crusade_manager.app.miniatures.list_suggestions import Suggestion, Suggestions, suggest_lists
from crusade_manager.app.miniatures.miniature_links import gear_difference
from crusade_manager.app.miniatures.roster_suggestions import ShelvedRoster, suggest_from_roster
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted, times
from crusade_manager.ui.builder.list_pane import LimitBox
from crusade_manager.ui.builder.shown_list import ShownList
from crusade_manager.ui.builder.unit_rows import unit_rows
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker, button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, column, form, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_PAUSE_MS = 250


class SuggestionsDialog(Dialog):
    """Suggests lists from the shelf, which must have a miniature with a type."""

    def __init__(self, shell: Shell, roster: ShelvedRoster | None = None) -> None:
        """With a `roster`, it keeps to that roster's miniatures and starts with its faction."""
        self._source = roster.name if roster else "the shelf"
        super().__init__(shell, f"Build a list from {self._source}", "Create this list")
        self._shell, self._roster = shell, roster
        self._shelf = shelf(shell.workspace)
        if roster:
            self._shelf = {key: m for key, m in self._shelf.items() if key in roster.miniatures}
        self._photos = Thumbnails(shell.workspace)
        self._result = Suggestions((), {})
        self._asked: ArmyList
        """The empty list that `_result` fills."""
        self._seed = 0
        owned = Counter(game for miniature in self._shelf.values() for game in miniature.counts_as)
        games = shell.workspace.editions.games.values()
        self.game = Chips("Game", [(game.id, game.name) for game in games if owned[game.id]])
        self.game.show_value(roster.game if roster else owned.most_common(1)[0][0])
        self.game.picked.connect(self._show_game)
        self.faction = Picker("Faction")
        self.faction.picked.connect(self._show_faction)
        self.limit = LimitBox()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._suggest)
        self.limit.number.valueChanged.connect(lambda: self._pause.start())
        self.painted = QCheckBox("Painted miniatures only")
        self.painted.clicked.connect(self._suggest)
        self.list = RowList("Suggestions", empty="No legal list can be made.")
        self.list.selected.connect(self._show_chosen)
        self.list.triggered.connect(self.accept)
        self.units = RowList("Its figures", one_click=True)
        self.left_out = RowList("Left on the shelf", one_click=True, empty="It uses them all.")
        self._left_title = label("", "caption")
        fields = form(("Faction", self.faction), ("Points limit", self.limit))
        again = row(self.painted, None, button("Suggest others", self._reroll, "shuffle-variant"))
        asked = column(self.game, fields, again, (card(self.list, margin=6), 1))
        figures, left = (card(rows, margin=6) for rows in (self.units, self.left_out))
        outcome = column(
            label("IN THIS LIST", "caption"), (figures, 1), self._left_title, (left, 1), gap=6
        )
        self.set_body((row((asked, 4), (outcome, 5), gap=14), 1))
        self.resize(1060, 660)
        self._show_game()

    def accept(self) -> None:
        if self._pause.isActive():
            self._suggest()
        elif chosen := self._chosen():
            workspace = self._shell.workspace
            army = replace(chosen.army, name=unused_name(workspace, chosen.army.name))
            with self._shell.guard():
                (list_id,) = add_lists(workspace, f"Create {army.name}", [army])
                super().accept()
                self._shell.go("lists", list_id)

    @property
    def _edition(self) -> Edition:
        return self._shell.workspace.editions[self.game.value()]

    def _blank(self) -> ArmyList:
        """An empty list, which carries the faction if no pack has it any more."""
        edition, faction = self._edition, str(self.faction.value())
        bare = ArmyList(game=edition.game.id, name="", faction="", limit=0)
        if faction not in edition.catalogue:
            bare = with_lost_entries(edition, bare, self._shelf.values())
        catalogue = edition.catalogue_for(bare)
        name = f"{catalogue[faction].name} from {self._source}"
        return replace(edition.rules.new_list(catalogue, name, faction), carried=bare.carried)

    def _show_game(self) -> None:
        edition = self._edition
        owned = game_shelf(self._shell.workspace.editions, self._shelf, edition.game.id).values()
        solo_lists = {
            t: solo_list(edition, m) for t, m in {m.model.type: m for m in owned if m.model}.items()
        }
        names = {faction.id: faction.name for faction in edition.catalogue.in_slot("faction")}
        names |= {a.faction: edition.catalogue_for(a)[a.faction].name for a in solo_lists.values()}
        homes = Counter(solo_lists[m.model.type].faction for m in owned if m.model)
        wanted = self._roster.faction if self._roster else ""
        self.faction.show_choices(
            names.items(), wanted if wanted in homes else homes.most_common(1)[0][0]
        )
        self._show_faction()

    def _show_faction(self) -> None:
        edition, blank = self._edition, self._blank()
        usual = edition.rules.list_form(edition.catalogue_for(blank), blank).limits
        self.limit.show_limit(
            self.limit.number.value() if self._pause.isActive() else blank.limit, usual
        )
        self._suggest()

    def _reroll(self) -> None:
        self._seed += 1
        self._suggest()

    def _suggest(self) -> None:
        self._pause.stop()
        blank = replace(self._blank(), limit=self.limit.number.value())
        owned = {k: m for k, m in self._shelf.items() if m.painted or not self.painted.isChecked()}
        owned = game_shelf(self._shell.workspace.editions, owned, blank.game, blank.faction)
        self._asked = blank
        if self._roster:
            result = suggest_from_roster(self._edition, blank, owned, self._roster, self._seed)
        else:
            result = suggest_lists(self._edition, blank, owned, seed=self._seed)
        self._result = result
        self.list.show_rows(_row(n, each) for n, each in enumerate(result.suggestions))
        self.list.select(0)
        self._show_chosen()
        self.notice.show_text(" ".join(result.obstacles))

    def _chosen(self) -> Suggestion | None:
        number = self.list.current_key()
        return self._result.suggestions[number] if isinstance(number, int) else None

    def _show_chosen(self) -> None:
        chosen = self._chosen()
        self.confirm.setEnabled(chosen is not None)
        self.units.show_rows(self._unit_rows(chosen) if chosen else ())
        editions, painted = self._shell.workspace.editions, self.painted.isChecked()
        left = LeftOut(editions, self._shelf, self._asked, self._result, chosen, painted)

        @cache
        def left_row(key: str) -> Row:
            name = times(left.counts[key], self._shelf[key].name or "Unnamed")
            photo = self._photos.of_miniature(key)
            return Row(key, name, left.reason(key), icon="chess-pawn", photo=photo)

        has_photos = any(self._shelf[key].photo for key in left.counts)
        self.left_out.show_lazily(list(left.counts), left_row, has_photos)
        self._left_title.setText(f"LEFT ON THE SHELF: {sum(left.counts.values()):,}")

    def _unit_rows(self, chosen: Suggestion) -> Iterator[Row]:
        shown = ShownList(self._edition, chosen.army, chosen.priced)
        refits = {
            unit.key: gear_difference(self._edition, chosen.army, unit, self._shelf[unit.miniature])
            for unit in chosen.army.units
        }
        for each in unit_rows(shown, self._photos):
            if isinstance(each.key, int) and refits.get(each.key):
                tip = f"{each.detail}\nTo be legal and armed, it {refits[each.key]}"
                each = replace(each, badges=(*each.badges, "Refitted"), tip=tip)
            if each.key in chosen.given_powers:
                tip = f"{each.detail}\nIt needs a psyker power. Choose another in the builder."
                yield replace(each, badges=(*each.badges, "Given a power"), tip=tip)
            else:
                yield each


def _row(number: int, suggestion: Suggestion) -> Row:
    priced = suggestion.priced
    spare = priced.limit - priced.total
    fit = f"{counted(spare, 'point')} to spare" if spare else "on the limit"
    return Row(
        number,
        f"{counted(priced.figures, 'figure')}, {fit}",
        ", ".join(times(unit.count, unit.name) for unit in priced.units),
        f"{priced.total} / {priced.limit}",
        icon="account-group",
    )
