"""The right pane for a figure: its name and stats, what it has and what it can take."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.core.fields import Value
from crusade_manager.core.item_names import with_item_name
from crusade_manager.core.lists import MAX_COUNT, Unit, change_unit, set_leader
from crusade_manager.core.options import (
    Action,
    EntryOption,
    Pick,
    UnitForm,
    in_campaign,
    step_label,
    with_picks,
)
from crusade_manager.core.prices import PricedUnit, TextGrid
from crusade_manager.core.words import counted
from crusade_manager.ui.builder.actions import ActionButtons
from crusade_manager.ui.builder.gear_page import GearPage
from crusade_manager.ui.builder.pages import Page, Pages, flat_button
from crusade_manager.ui.builder.profile_page import ADVICE, ProfilePage, profile_with
from crusade_manager.ui.builder.shown_list import Edit, ShownList, price_text
from crusade_manager.ui.widgets.controls import NotesBox, NumberBox, Picker, TextBox, button
from crusade_manager.ui.widgets.dialogs import NameDialog
from crusade_manager.ui.widgets.layouts import column, row, scrolling
from crusade_manager.ui.widgets.stats import GridTables, StatTiles
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide, tooltip


class UnitPane(QWidget):
    """The form of the selected unit."""

    shown = Signal(object)
    """The unit in view, for the extra pages."""
    save_wanted = Signal()
    """The user wants to keep the unit's own design as a type."""

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._shown: ShownList
        self._key = 0
        self.name = TextBox("Name", role="heading")
        self.name.textEdited.connect(lambda name: self._change("Rename", "name", name=name))
        self.price = label("", "figure")
        self._type = ElidedLabel("", "quiet")
        self._type.setContentsMargins(6, 0, 0, 0)
        self.count = NumberBox("How many", 1, MAX_COUNT)
        self.count.setPrefix("× ")
        self.count.setToolTip(tooltip("How many there are like this one"))
        self.count.valueChanged.connect(
            lambda n: self._change("Change the number of", "n", count=n)
        )
        self.leader = QCheckBox("Leader")
        self.leader.clicked.connect(self._lead)
        self.carrier = Picker("Aboard")
        self.carrier.setMinimumContentsLength(13)
        self.carrier.picked.connect(self._board)
        self.tiles = StatTiles(low=True)
        self.legend = ElidedLabel("", "quiet")
        self._first_note = ElidedLabel("", "quiet")
        self.career = ElidedLabel("", "strong")
        self.remark = label("", "quiet")
        """For the builder's owner to say something of the unit, such as its refund."""
        self.remark.hide()
        self.buttons = ActionButtons(self._act)
        self.gear = GearPage()
        self.gear.picked.connect(self._pick)
        self.gear.held.names_items = True
        self.gear.held.name_wanted.connect(self._ask_item_name)
        self.held, self.options = self.gear.held, self.gear.options
        self.pages = Pages(self.gear)
        self.notes = NotesBox("Notes", "Anything worth remembering. It goes on the sheets.")
        self.notes.edited.connect(
            lambda notes: self._change("Edit the notes of", "notes", notes=notes)
        )
        self.profile = ProfilePage()
        self.profile.changed.connect(self._set_value)
        self.save_type = button("Save as a type…", self.save_wanted.emit, "content-save-outline")
        self.save_type.setToolTip(tooltip("Keep this design as a troop type of your own"))
        self.profile.top.addWidget(self.save_type)
        self.save_loadout = flat_button("Save loadout…", "bookmark-plus-outline")
        self.save_loadout.setToolTip(tooltip("Keep its type and gear, to add to other lists"))
        self.pages.footer.addWidget(self.save_loadout)
        for saving in (self.save_type, self.save_loadout):
            saving.hide()  # Until an owner that has somewhere to save shows it.
        self._play = GridTables()
        self._play_page = scrolling(self._play)
        self.extra_pages: list[Page] = []
        """Pages that the builder's owner adds."""
        self.title_row = row((self.name, 1), self.price)
        top = column(
            self.title_row,
            row((self._type, 1), self.leader, self.carrier, self.count, gap=10),
            gap=2,
        )
        about = (self.legend, self._first_note, row((self.career, 1), self.remark), self.buttons)
        self.setLayout(column(top, self.tiles, *about, (self.pages, 1), gap=6))

    @property
    def unit(self) -> Unit:
        return self._shown.army.unit(self._key)

    def reset(self) -> None:
        """Go back to the gear and forget its search, before another unit is shown."""
        self.pages.open()
        self.gear.reset()

    def show_unit(self, shown_list: ShownList, key: int) -> None:
        self._shown, self._key = shown_list, key
        unit, priced = self.unit, self._priced()
        form = shown_list.rules.unit_form(shown_list.catalogue, shown_list.army, unit)
        if benched := shown_list.army.is_benched(key):
            form = replace(form, leads=None, carriers=())
        self.name.setPlaceholderText(f"Name this {priced.type_name}")
        self.name.show_text(unit.name)
        each = price_text(counted(priced.each, "pt"), priced.estimate)
        self.price.setText(each + (" each" if unit.count > 1 else ""))
        self._type.setText(priced.type_name + (" · benched, so not counted" if benched else ""))
        self.count.show_value(unit.count)
        self.leader.setVisible(form.leads is not None)
        self.leader.setChecked(bool(form.leads))
        self._show_carriers(form)
        self.tiles.show_stats(priced.stats)
        star = "* is explained under In play" if any(s.working for s in priced.stats) else ""
        show_or_hide(self.legend, " · ".join(filter(None, (priced.legend, star))))
        show_or_hide(self._first_note, unit.notes.strip())
        show_or_hide(self.career, unit.career.summary)
        self.buttons.show_actions(form.actions)
        self.notes.show_text(unit.notes)
        self._show_in_play(priced)
        groups = tuple(in_campaign(group, unit, shown_list.stash) for group in form.groups)
        self.gear.show_unit(shown_list.catalogue, unit, replace(form, groups=groups), priced.lines)
        self.shown.emit(unit)
        self._show_pages(self._show_profile(form))

    def _show_pages(self, has_profile: bool) -> None:
        pages = [Page("Profile", "tune-variant", self.profile)] if has_profile else []
        if self._play.grids:
            pages.append(Page("In play", "sword-cross", self._play_page))
        self.pages.show_pages(
            [*pages, *self.extra_pages, Page("Notes", "note-text-outline", self.notes)]
        )

    def _priced(self) -> PricedUnit:
        return self._shown.priced_unit(self._key)

    def _show_carriers(self, form: UnitForm) -> None:
        places: list[tuple[object, str]] = [((0, False), "On foot")]
        for key, name in form.carriers:
            places += [((key, True), f"Crew of {name}"), ((key, False), f"Aboard {name}")]
        self.carrier.show_choices(places, (self.unit.aboard, self.unit.crew))
        self.carrier.setVisible(bool(form.carriers))

    def _show_profile(self, form: UnitForm) -> bool:
        catalogue = self._shown.catalogue
        fields = self._shown.rules.profile_fields(catalogue[self.unit.type])
        if fields:
            self.profile.show_profile(fields, catalogue, form.profile)
            marked = "Its advances and scars are added to these."
            self.profile.advice.setText(marked if self.unit.career.steps else ADVICE)
        return bool(fields)

    def _show_in_play(self, priced: PricedUnit) -> None:
        worked = tuple((s.label, s.value, s.working) for s in priced.stats if s.working)
        grids = (*priced.grids, *([TextGrid(("Stat", "In play", "Why"), worked)] if worked else []))
        self._play.show_grids(grids)

    def _change(self, verb: str, merge: str = "", **changes: Any) -> None:
        army = change_unit(self._shown.army, self._key, **changes)
        whom = self._priced().type_name if "name" in changes else self._priced().name
        self._edit(army, f"{verb} {whom}", merge and f"{merge} {self._key}")

    def _lead(self, leads: bool) -> None:
        self._edit(set_leader(self._shown.army, self._key, leads), "Change the leader")
        self.show_unit(self._shown, self._key)

    def _board(self, place: tuple[int, bool]) -> None:
        self._change("Move", aboard=place[0], crew=place[1])

    def _set_value(self, key: str, value: Value) -> None:
        self._change("Change the profile of", key, profile=profile_with(self.unit, key, value))

    def _pick(self, picks: Sequence[Pick]) -> None:
        self._replace(with_picks(self.unit, picks), step_label(picks))

    def _ask_item_name(self, option: EntryOption) -> None:
        def rename(name: str) -> None:
            self._replace(with_item_name(self.unit, option.id, name), f"Rename {option.name}")

        advice = (
            f"Give {option.name} a name of your own, to be shown and printed beside the real one."
            " Its rules and its price stay the same. Leave it empty for none."
        )
        name = self.unit.item_names.get(option.id, "")
        NameDialog(self, f"Counts as {option.name}", "Name it", name, rename, advice).open()

    def _replace(self, unit: Unit, step: str) -> None:
        changes = {key: value for key, value in asdict(unit).items() if key != "key"}
        self._edit(change_unit(self._shown.army, self._key, **changes), step)

    def _act(self, action: Action) -> None:
        self._edit(action.apply(self._shown.army, Random()), action.label)
