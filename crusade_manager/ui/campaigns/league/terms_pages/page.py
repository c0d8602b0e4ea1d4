"""What the pages of the Terms tab share."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.terms import TermsController, idle_terms
from crusade_manager.core.fields import Field
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.text import label, show_or_hide


class TermsPage(Tab):
    """One page of the Terms tab."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.terms = TermsController(controller)


class TermsForm(QWidget):
    """Some of the terms' fields. One that does nothing is greyed, and a line below says why."""

    def __init__(self, page: TermsPage, fields: Iterable[Field]) -> None:
        super().__init__()
        self._terms = page.terms
        self.form = FieldForm([*fields])
        self.form.changed.connect(page.shell.guarded(page.terms.set_field))
        self.reasons = label("", "quiet", wrap=True)
        self.setLayout(column(self.form, self.reasons, gap=6))

    def refresh(self) -> None:
        terms = self._terms.terms
        idle = idle_terms(terms)
        self.form.show_values(asdict(terms) | asdict(terms.growth_terms))
        self.form.grey_out(idle)
        reasons = dict.fromkeys(idle[key] for key in self.form.editors if idle.get(key))
        show_or_hide(self.reasons, " ".join(reasons))


def ungrouped(fields: Iterable[Field], group: str) -> list[Field]:
    """The fields of one group without its name, for a card whose heading gives that."""
    return [replace(f, about=replace(f.about, group="")) for f in fields if f.about.group == group]
