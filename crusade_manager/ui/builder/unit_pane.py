"""The right pane for a figure: its name, its stats, its itemised price and its options."""

from random import Random
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.core.fields import Value
from crusade_manager.core.lists import MAX_COUNT, Unit, change_unit, set_leader
from crusade_manager.core.options import (
    Action,
    EntryOption,
    OptionGroup,
    UnitForm,
    in_campaign,
    with_count,
)
from crusade_manager.core.prices import PricedUnit, TextGrid, working
from crusade_manager.core.words import counted, points
from crusade_manager.ui.builder.actions import ActionButtons
from crusade_manager.ui.builder.options import OptionTabs, step_label
from crusade_manager.ui.builder.profile_page import ProfilePage, profile_with
from crusade_manager.ui.builder.shown_list import Edit, ShownList, price_text
from crusade_manager.ui.widgets.controls import NotesBox, NumberBox, Picker, TextBox, button
from crusade_manager.ui.widgets.layouts import column, frame, row, scrolling
from crusade_manager.ui.widgets.stats import GridTables, StatTiles
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide, tooltip

_LONGEST_WORKING = 330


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
        self.count.setToolTip(tooltip("How many like this"))
        self.count.valueChanged.connect(lambda n: self._change("Change number of", "n", count=n))
        self.leader = QCheckBox("Leader")
        self.leader.clicked.connect(self._lead)
        self.carrier = Picker("Aboard")
        self.carrier.setMinimumContentsLength(13)
        self.carrier.picked.connect(self._board)
        self.tiles = StatTiles()
        self.working = label("", "quiet", wrap=True)
        self.career = ElidedLabel("", "strong")
        self.remark = label("", "quiet")
        """For the builder's owner to say something of the unit, such as its refund."""
        self.remark.hide()
        self.buttons = ActionButtons(self._act)
        self.tabs = OptionTabs()
        self.tabs.counted.connect(self._pick)
        self.notes = NotesBox("Notes", "Anything worth remembering. It goes on the sheets.")
        self.notes.edited.connect(lambda notes: self._change("Edit notes of", "notes", notes=notes))
        self.profile = ProfilePage()
        self.profile.changed.connect(self._set_value)
        self._save = button("Save as a type…", self.save_wanted.emit, "content-save-outline")
        self._save.setToolTip(tooltip("Keep this design, so that any list can add it"))
        self.saves_types = True
        self._play = GridTables()
        self._play_page = scrolling(self._play)
        self.extra_pages: list[tuple[str, QWidget]] = []
        """Tabs that the builder's owner adds."""
        self.title_row = row((self.name, 1), self.price)
        top = column(
            self.title_row,
            row((self._type, 1), self._save, self.leader, self.carrier, self.count, gap=10),
            gap=2,
        )
        rule = frame(role="rule")
        about = (self.tiles, self.working, row((self.career, 1), self.remark), self.buttons)
        self.setLayout(column(top, *about, rule, (self.tabs, 1)))

    @property
    def unit(self) -> Unit:
        return self._shown.army.unit(self._key)

    def show_unit(self, shown_list: ShownList, key: int) -> None:
        if key != self._key:
            self.tabs.search.clear()
        self._shown, self._key = shown_list, key
        unit, priced = self.unit, self._priced()
        form = shown_list.rules.unit_form(shown_list.catalogue, shown_list.army, unit)
        self.name.setPlaceholderText(f"Name this {priced.type_name}")
        self.name.show_text(unit.name)
        each = price_text(counted(priced.each, "pt"), priced.estimate)
        self.price.setText(each + (" each" if unit.count > 1 else ""))
        self._type.setText(priced.type_name)
        self.count.show_value(unit.count)
        self.leader.setVisible(form.leads is not None)
        self.leader.setChecked(bool(form.leads))
        self._show_carriers(form)
        self.tiles.show_stats(priced.stats)
        self._show_working(priced)
        show_or_hide(self.career, unit.career.summary)
        self.buttons.show_actions(form.actions)
        self.notes.show_text(unit.notes)
        self._show_in_play(priced)
        before = [("Profile", self.profile)] if self._show_profile(form) else []
        self._save.setVisible(bool(before) and self.saves_types)
        in_play = [("In play", self._play_page)] if self._play.grids else []
        self.shown.emit(unit)
        after = [*in_play, *self.extra_pages, ("Notes", self.notes)]
        groups = [in_campaign(group, unit, shown_list.stash) for group in form.groups]
        self.tabs.show_groups(shown_list.catalogue, groups, before, after)

    def _priced(self) -> PricedUnit:
        return self._shown.priced.units[self._shown.army.position(self._key)]

    def _show_working(self, priced: PricedUnit) -> None:
        items = working(priced.lines)
        self.working.setToolTip(tooltip(items))
        if len(items) > _LONGEST_WORKING:
            items = items[:_LONGEST_WORKING] + "…"
        self.working.setText(f"{items} = {points(priced.each)}")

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
            self.profile.before_marks.setVisible(bool(self.unit.career.steps))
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

    def _pick(self, group: OptionGroup, option: EntryOption, count: int) -> None:
        assert group.slot != "options"
        ids = with_count(self.unit.slot(group.slot), group, option.id, count)
        army = change_unit(self._shown.army, self._key, **{group.slot: ids})
        self._edit(army, step_label(option, count))

    def _act(self, action: Action) -> None:
        self._edit(action.apply(self._shown.army, Random()), action.label)
