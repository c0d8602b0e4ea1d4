"""A side's captives, its own and those that it holds, and the ways to send them home."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QFrame, QWidget

from crusade_manager.app.campaigns.league import captives
from crusade_manager.app.campaigns.league.captives import Captive
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.league import treasury
from crusade_manager.league.state import Side
from crusade_manager.ui.miniatures.thumbnails import ThumbnailLabel, Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NumberBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, form, frame, refill, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label

_RULE = (
    "A captive misses every game until it is ransomed, swapped or released, "
    "or its side beats the captor in a later game. It comes back fit."
)


class CaptivesPane(QWidget):
    """A tile for each captive that a side has lost or taken."""

    def __init__(self, shell: Shell, league: LeagueController) -> None:
        super().__init__()
        self._shell, self._league = shell, league
        self._tiles = column()
        self.setLayout(row(card(label(_RULE, "quiet", wrap=True), (scrolling(self._tiles), 1))))

    def show_side(self, side: Side) -> None:
        league, parts = self._league.league, list[QWidget]()
        for title, held in (
            ("Its own, held by others", captives.captives_of(league, side)),
            ("Those that it holds", captives.held_by(league, side)),
        ):
            if held:
                parts += (label(title, "heading"), *map(self._tile, held))
        refill(self._tiles, *parts, None)

    def _tile(self, captive: Captive) -> QFrame:
        figure, photo = captive.figure, ThumbnailLabel(44, 44)
        about = f"{figure.enlisted.type_name} of {captive.side.name}, {figure.points} points"
        words = column(
            ElidedLabel(figure.name, "strong"),
            ElidedLabel(f"{about}. Held by {captive.captor.marked_name}.", "quiet"),
            gap=2,
        )
        tile = frame(row(photo, (words, 1), *self._buttons(captive), margin=10), "tile")
        photo.show_thumbnail(Thumbnails(self._league.workspace).of_unit(figure.enlisted.unit))
        return tile

    def _buttons(self, captive: Captive) -> Iterator[QWidget]:
        league, name = self._league, captive.figure.name
        has_treasury = league.league.terms.growth_terms.treasury
        pays, holds = (league.campaign.acts_for(s.id) for s in (captive.side, captive.captor))
        if has_treasury and captive.side.bot:
            usual = treasury.usual_ransom(league.league, captive.figure)
            yield label(f"The bot will pay {usual} when it can.", "quiet")
        elif has_treasury and pays:
            ransom = button("Ransom…", lambda: RansomDialog(self, league, captive).open())
            ransom.setAccessibleName(f"Ransom {name}")
            yield ransom
        if (pays or holds) and captives.swaps_for(league.league, captive):
            swap = button("Swap…", lambda: SwapDialog(self, league, captive).open())
            swap.setAccessibleName(f"Swap {name}")
            yield swap
        if not holds or (has_treasury and captive.captor.bot):
            return
        release = button("Release", self._shell.guarded(partial(captives.free, league, captive)))
        release.setAccessibleName(f"Release {name}")
        yield release


class RansomDialog(CommandDialog):
    """Asks for the price of a captive, starting at the usual one."""

    def __init__(self, parent: QWidget, league: LeagueController, captive: Captive) -> None:
        super().__init__(parent, f"Ransom {captive.figure.name}", "Pay the ransom")
        self._league, self._captive = league, captive
        usual = treasury.usual_ransom(league.league, captive.figure)
        self.price, self.preview = NumberBox("Ransom", 0, MAX_LIMIT), label("", "strong", wrap=True)
        self.price.show_value(usual)
        self.price.valueChanged.connect(self._show_preview)
        advice = label(f"The usual ransom is {usual}. The two sides may agree another.", "quiet")
        if captive.captor.bot:
            advice.setText(f"The usual ransom is {usual}, and a bot does not haggle.")
            self.price.setEnabled(False)
        self.set_body(advice, form(("Ransom", self.price)), self.preview)
        self._show_preview()
        self.price.setFocus()

    def run(self) -> None:
        captives.free(self._league, self._captive, self.price.value())

    def _show_preview(self) -> None:
        lines: list[str] = []
        with self.guard():
            lines = captives.ransom_preview(self._captive, self.price.value())
        self.preview.setText("\n".join(lines))
        self.confirm.setEnabled(bool(lines))


class SwapDialog(CommandDialog):
    """Asks which of the other side's captives goes home in return."""

    def __init__(self, parent: QWidget, league: LeagueController, captive: Captive) -> None:
        super().__init__(parent, f"Swap {captive.figure.name}", "Swap them")
        self._league, self._captive = league, captive
        self._others = captives.swaps_for(league.league, captive)
        photos = Thumbnails(league.workspace)
        self.list = RowList("In return")
        self.list.show_rows(
            Row(
                n,
                f.name,
                f.enlisted.type_name,
                str(f.points),
                photo=photos.of_unit(f.enlisted.unit),
            )
            for n, (f, _, _) in enumerate(self._others)
        )
        self.list.select_first_if_none()
        advice = f"Who goes back to {captive.captor.name} in return?"
        self.set_body(label(advice, "quiet", wrap=True), (self.list, 1))

    def run(self) -> None:
        other = self._others[cast(int, self.list.current_key())]
        captives.swap(self._league, self._captive, other)
