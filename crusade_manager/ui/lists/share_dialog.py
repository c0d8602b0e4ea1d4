"""Choose a form in which to share a list, see it, then copy or save it."""

from contextlib import suppress

from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.lists import sharing
from crusade_manager.app.lists.sharing import FORMS, Form, ShareChoices, Shared
from crusade_manager.app.miniatures.store import photos
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.posts import MARKUPS
from crusade_manager.ui.preview.share_preview import SharePreview
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker
from crusade_manager.ui.widgets.layouts import row

_ADVICE: dict[Form, str] = {
    "short": "A line for each unit. Anyone with this app can paste it in as a list.",
    "full": "With stats, weapons, notes and rules. It too can be pasted in as a list.",
    "picture": "Copy it, and paste it into a chat.",
    "page": "One file that works offline, with boxes to tick and the quick reference after the "
    "cards. Save it and send it to your phone. The preview is close to what a phone shows.",
}


class ShareDialog(SharePreview):
    """Previews a list as a post, a picture or a page. It opens on the form that was last used."""

    manual = "sharing.md"

    def __init__(self, shell: Shell, army: ArmyList) -> None:
        super().__init__(shell, "Share this list")
        self._army = army
        workspace = shell.workspace
        self._photos = photos(workspace)
        self._has_photos = any(map(self._photos, army.units))
        self._has_own_entries = sharing.has_own_entries(workspace.editions, army)
        self.forms = Chips("Form", [*FORMS.items()])
        self.forms.show_value(workspace.setting("share form", ""))
        self.forms.picked.connect(self._change_form)
        self.markups = Picker("Markup", MARKUPS.items())
        self.markups.show_value(workspace.setting("share markup", ""))
        self.markups.picked.connect(self._show)
        self.own_entries = QCheckBox("Add my own entries, so that it imports without my packs")
        self.own_entries.clicked.connect(self._show)
        self.with_photos = QCheckBox("With photos")
        self.with_photos.setChecked(True)
        self.with_photos.clicked.connect(self._show)
        self.lay_out(row((self.forms, 1), self.markups, self.with_photos), self.own_entries)
        self._change_form()
        self.forms.buttons[self.forms.value()].setFocus()

    @property
    def choices(self) -> ShareChoices:
        return ShareChoices(
            form=next(form for form in FORMS if form == self.forms.value()),
            markup=next(markup for markup in MARKUPS if markup == self.markups.value()),
            own_entries=self.own_entries.isChecked(),
        )

    def _change_form(self) -> None:
        self.own_entries.setChecked(self.choices.form == "full")
        self._show()

    def _show(self) -> None:
        choices = self.choices
        self.markups.setVisible(choices.is_post)
        self.own_entries.setVisible(choices.is_post and self._has_own_entries)
        self.with_photos.setVisible(not choices.is_post and self._has_photos)
        self.advice.setText(_ADVICE[choices.form])
        self.show_preview(as_phone=choices.form == "page")

    def make(self) -> tuple[Shared, bytes]:
        editions = self.shell.workspace.editions
        chosen_photos = self._photos if self.with_photos.isChecked() else None
        shared = sharing.share(editions, self._army, self.choices, chosen_photos)
        if self.choices.form == "page":
            with suppress(Refusal):  # One too long to draw is previewed as its source.
                return shared, sharing.page_preview(editions, self._army, chosen_photos)
        return shared, shared.png

    @property
    def form_name(self) -> str:
        return FORMS[self.choices.form].lower()

    @property
    def file_name(self) -> str:
        return self._army.name

    def remember_choices(self) -> None:
        self.shell.workspace.set_setting("share form", self.choices.form)
        self.shell.workspace.set_setting("share markup", self.choices.markup)
