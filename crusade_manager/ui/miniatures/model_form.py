"""What a miniature counts as in each game: its type and its gear, as the builder offers them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.app.miniatures.game_shelf import figures_in, in_game, solo_list, with_type
from crusade_manager.app.miniatures.type_suggestions import suggested_types
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.fields import Value
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature, with_counts_as, with_model
from crusade_manager.core.options import Pick, step_label, with_picks
from crusade_manager.core.type_names import with_faction
from crusade_manager.core.words import counted
from crusade_manager.ui.builder.gear_page import GearPage
from crusade_manager.ui.builder.pages import Page, Pages
from crusade_manager.ui.builder.profile_page import ProfilePage, profile_with
from crusade_manager.ui.builder.shown_list import price_text
from crusade_manager.ui.widgets.controls import NotesBox, Picker, button, window_shortcut
from crusade_manager.ui.widgets.layouts import column, frame, refill
from crusade_manager.ui.widgets.search_picker import SearchPicker
from crusade_manager.ui.widgets.text import label, show_or_hide

_MOST_SUGGESTIONS = 4


class ModelForm(QWidget):
    """A miniature's type and options in one game at a time. Its owner stores what `edited` gives.

    Choosing another game changes only what is shown.
    """

    edited = Signal(object, str, str)
    """The miniature as it is to be, the step's name, and its key for merging."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._miniature = Miniature(name="")
        self._catalogue: Catalogue
        self.game = Picker("Game", ((g.id, g.name) for g in workspace.editions.games.values()))
        self.game.show_value(workspace.setting("game", ""))
        self.game.picked.connect(lambda: self.show_miniature(self._miniature))
        self.type = SearchPicker("Troop type", "Find a type or a faction")
        self.type.picked.connect(self._change_type)
        self._suggestions = column(gap=4)
        self._suggested: list[tuple[str, str]] = []
        self._shown: tuple[str, bool] = ("", False)
        """The game in view, and whether the miniature had a type in it."""
        self.makes = label("", "quiet", wrap=True)
        self._advice = label("Choose a type, then tick what is modelled on it.", "quiet", wrap=True)
        self.price = label("", "strong")
        self.gear = GearPage()
        self.gear.picked.connect(self._pick)
        self.pages = Pages(frame(column((self.gear, 100), self._advice, None)))
        self.pages.footer.addWidget(self.price)
        self.notes = NotesBox("Notes", "Its maker, its paints, the case that it lives in.")
        self.notes.edited.connect(self._change_notes)
        self.profile = ProfilePage()
        self.profile.changed.connect(self._set_value)
        pickers = column(self.game, self.type, self._suggestions, self.makes, gap=4)
        self.setLayout(column(pickers, (self.pages, 1)))
        window_shortcut(self, "Ctrl+G", self._search_gear)

    @property
    def _edition(self) -> Edition:
        return self._workspace.editions[str(self.game.value())]

    @property
    def _model(self) -> Unit | None:
        counts_as = self._miniature.counts_as.get(self._edition.game.id)
        return counts_as.model if counts_as else None

    def start(self, miniature: Miniature, game: str = "") -> None:
        """Get ready for another miniature. The game in view stays if it has a type there."""
        self._reset()
        games = [*miniature.counts_as] or [miniature.game]
        if game or (games[0] and self.game.value() not in games):
            self.game.show_value(game or games[0])

    def _search_gear(self) -> None:
        """Go to the search for gear or, while there is none to choose, to the type."""
        self.pages.open()
        if self.gear.options.search.isVisible():
            self.gear.options.search.start_typing()
        else:
            self.type.setFocus()

    def _reset(self) -> None:
        self.pages.open()
        self.gear.reset()

    def show_miniature(self, miniature: Miniature) -> None:
        self._miniature = miniature
        edition, model = self._edition, self._model
        was_shown, self._shown = self._shown, (edition.game.id, model is not None)
        army = solo_list(edition, miniature) if model else None
        self._catalogue = edition.catalogue_for(army) if army else edition.catalogue
        self._show_pickers()
        self.notes.show_text(miniature.notes)
        if was_shown != self._shown:
            self._reset()
        self._advice.setVisible(army is None)
        self.gear.setVisible(army is not None)
        self.price.setVisible(army is not None)
        pages = [Page("Notes", "note-text-outline", self.notes)]
        if army:
            unit, priced = army.units[-1], edition.price(army).units[-1]
            self.price.setText(price_text(counted(priced.each, "pt"), priced.estimate))
            form = edition.rules.unit_form(self._catalogue, army, unit)
            self.gear.show_unit(self._catalogue, unit, form, priced.lines)
            if fields := edition.rules.profile_fields(self._catalogue[unit.type]):
                self.profile.show_profile(fields, self._catalogue, form.profile)
                pages.insert(0, Page("Profile", "tune-variant", self.profile))
        self.pages.show_pages(pages)

    def _show_pickers(self) -> None:
        editions, edition = self._workspace.editions, self._edition
        miniature, model = self._miniature, self._model
        self.game.show_choices((key, self._game_title(key)) for key in editions.games)
        name = partial(with_faction, edition, self._catalogue)
        types = sorted(self._catalogue.in_slot("type"), key=lambda troop: troop.name.casefold())
        blank = ("", "No type in this game" if model else "Choose what it is…")
        self.type.names = {troop.id: (troop.name, *troop.aliases) for troop in types}
        self.type.show_choices(
            [blank, *((troop.id, name(troop)) for troop in types)], model.type if model else ""
        )
        likely = [] if model else suggested_types(editions, miniature, edition.game.id)
        suggested = [(troop.id, name(troop)) for troop in likely[:_MOST_SUGGESTIONS]]
        if suggested != self._suggested:
            self._suggested = suggested
            refill(self._suggestions, *(self._suggestion(*each) for each in suggested))
        count, makes = in_game(editions, miniature, edition.game.id).count, ""
        if count != miniature.count:
            one = counted(figures_in(edition, miniature.counts_as[edition.game.id]), "model")
            makes = f"In this game one of these is {one}, so you own {count or 'too few for one'}."
        show_or_hide(self.makes, makes)

    def _game_title(self, game: str) -> str:
        """A game's name, with the miniature's type in it if that is not the game in view."""
        editions, counts_as = self._workspace.editions, self._miniature.counts_as.get(game)
        if counts_as is None or game == self.game.value():
            return editions.games[game].name
        troop = counts_as.catalogue(editions[game])[counts_as.model.type]
        return f"{editions.games[game].name}: {troop.name}"

    def _suggestion(self, troop: str, name: str) -> QWidget:
        def take() -> None:
            self.type.setFocus()
            self._change_type(troop)
            self._search_gear()

        return button(f"Make it {name}", take, "lightbulb-on-outline")

    def _change_type(self, troop: str) -> None:
        if troop:
            miniature = with_type(self._edition, self._miniature, troop)
            self.edited.emit(miniature, f"Make it {self._catalogue[troop].name}", "")
        else:
            miniature = with_counts_as(self._miniature, self._edition.game.id, None)
            self.edited.emit(miniature, "Clear the type", "")

    def _pick(self, picks: Sequence[Pick]) -> None:
        if model := self._model:
            self._remodel(with_picks(model, picks), step_label(picks))

    def _set_value(self, key: str, value: Value) -> None:
        if model := self._model:
            profile = profile_with(model, key, value)
            self._remodel(replace(model, profile=profile), "Change the profile", key)

    def _remodel(self, model: Unit, step: str, merge: str = "") -> None:
        self.edited.emit(
            with_model(self._miniature, self._edition, self._catalogue, model), step, merge
        )

    def _change_notes(self, notes: str) -> None:
        self.edited.emit(replace(self._miniature, notes=notes), "Edit the notes", "notes")
