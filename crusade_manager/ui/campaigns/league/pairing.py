"""Pairing a round: who is here, and the games that this gives."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.campaigns.club import received
from crusade_manager.app.campaigns.league import seasons
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.words import counted
from crusade_manager.league import conquest, rounds
from crusade_manager.league.facts import Fixture
from crusade_manager.league.fixtures import PairingSystem
from crusade_manager.league.state import Side
from crusade_manager.ui.campaigns.league.bot_dialog import BotDialog
from crusade_manager.ui.campaigns.league.side_ticks import SideTicks
from crusade_manager.ui.widgets.controls import Chips, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text

_SYSTEMS = (("round-robin", "Round robin"), ("swiss", "Swiss"))
_NEIGHBOURS = ("neighbours", "Neighbours")


class PairingDialog(CommandDialog):
    """Previews the next round as sides are ticked, and hands its first game to `then`."""

    def __init__(
        self, parent: QWidget, controller: LeagueController, then: Callable[[Fixture], object]
    ) -> None:
        league, number = controller.league, controller.league.next_round
        super().__init__(parent, rounds.round_title(league, number), "Pair the round")
        self._controller, self._then = controller, then
        self.here = SideTicks("Who is here", league.active, self._preview)
        self.system = Chips("Pairing", (_NEIGHBOURS, *_SYSTEMS) if league.on_map else _SYSTEMS)
        self.system.show_value(controller.pairing_system)
        self.system.picked.connect(lambda: self._preview())
        self.games = RowList("The games", one_click=True, empty="Tick at least two sides.")
        self.even_up = button("", self._even_up, "robot-outline")
        self.roll = QCheckBox("Roll every scenario")
        if league.on_map:
            self.roll.setText("Use each territory's scenario, and roll the rest")
            self.roll.setChecked(True)
        about = f"Each side may field {league.terms.limit_in(number)} points."
        if league.fixtures:
            about += f" From earlier: {counted(len(league.fixtures), 'game')} still to play."
        self.about = label(about, "quiet", wrap=True)
        heading = row(label("Who is here tonight?", "heading"), None, label("Can field", "quiet"))
        left = card(heading, (self.here, 1))
        right = card(
            row(label("The games", "heading"), (self.system, 1), gap=16),
            (self.games, 1),
            self.even_up,
        )
        self.buttons.insertWidget(0, self.roll)
        self.warning = Notice()
        self.set_body(self.about, (row((left, 2), (right, 3)), 1), self.warning)
        self.warning.show_text(received.waiting_warning(controller.workspace, controller.campaign))
        self.resize(900, min(350 + 36 * len(league.active), 640))
        self._preview()

    def run(self) -> None:
        paired = self._controller.pair_round(self._system, self._absent, self.roll.isChecked())
        self._then(paired.fixtures[0])

    @property
    def _system(self) -> PairingSystem:
        return cast(PairingSystem, self.system.value())

    @property
    def _absent(self) -> set[int]:
        return {side.id for side in self._controller.league.active} - self.here.ticked

    @property
    def _spare_bot(self) -> Side | None:
        """The bot whose coming or going would remove a bye: one that is away, or else the last."""
        bots = [side for side in reversed(self._controller.league.active) if side.bot]
        return min(bots, key=lambda side: side.id in self.here.ticked, default=None)

    def _even_up(self) -> None:
        if bot := self._spare_bot:
            self.here.toggle(bot.id)
        else:
            dialog = BotDialog(self, self._controller)
            dialog.accepted.connect(lambda: self.here.show_sides(self._controller.league.active))
            dialog.open()
        self.confirm.setFocus()

    def _preview(self) -> None:
        offer = "Add a bot to remove the bye…"
        if bot := self._spare_bot:
            verb = "Leave out" if bot.id in self.here.ticked else "Bring in"
            offer = f"{verb} {bot.name[:30]} to remove the bye"
        self.even_up.setText(menu_text(offer))
        enough = len(self.here.ticked) > 1
        self.even_up.setVisible(enough and len(self.here.ticked) % 2 == 1)
        self.confirm.setEnabled(enough)
        with self.guard():
            proposal = self._controller.context, self._system, self._absent
            games, bye = seasons.proposed_round(*proposal) if enough else ([], None)
            self.games.show_rows(self._rows(games, bye))
            self.here.show_points({b.side: b.own for game in games for b in game.balances})

    def _rows(self, games: Sequence[seasons.ProposedGame], bye: Side | None) -> Iterator[Row]:
        for game in games:
            title = " v ".join(side.marked_name for side in game.sides)
            worth = game.strengths
            if game.meetings:
                met = f"Rematch, after {counted(game.meetings, 'game')} this season. {worth}"
                yield Row(
                    title, title, worth, badges=("Rematch",), icon="repeat", tone="warn", tip=met
                )
            else:
                yield Row(title, title, worth, icon="sword-cross")
            if game.stake.attacker:
                stake = conquest.in_words(self._controller.league, game.stake)
                yield Row((title, stake), stake, icon="flag-variant-outline", note=True)
        if bye:
            yield Row(bye.id, f"{bye.name} has the bye", icon="sleep")
