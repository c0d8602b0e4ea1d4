"""Forecasting a season: each side's chance of the title, and its likely value by round."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QPainter

from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.app.campaigns.league import season_forecast
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.forecast_controller import SeasonForecastController
from crusade_manager.battle.forecast import CONFIDENCE
from crusade_manager.core.sheets import Chart, Series, Shape
from crusade_manager.core.words import counted
from crusade_manager.league.map_symbols import emblem
from crusade_manager.league.report import MOST_LINES
from crusade_manager.ui.battles.forecast.chart import ForecastChart
from crusade_manager.ui.battles.forecast.tally_pane import TallyPane
from crusade_manager.ui.campaigns.league.chart import LineChart
from crusade_manager.ui.campaigns.league.map.painting import emblem_colour, paint_emblem
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, column, row, scrolling
from crusade_manager.ui.widgets.text import label

_SIZE = QSize(1120, 670)
_HEADERS = ("Side", "Next round", "Last round", "In 4 seasons of 5")


class _TitleChart(ForecastChart):
    """The sides' chances, each with the colour and the emblem that it has on the map."""

    emblems: Sequence[Shape] = ()

    def _colour(self, number: int) -> QColor:
        return emblem_colour(self.emblems[number])

    def _paint_sign(self, painter: QPainter, number: int, at: QPointF) -> None:
        paint_emblem(painter, self.emblems[number], at, 12)


class SeasonForecastPane(TallyPane[SeasonForecastController]):
    """The chances of the title, beside the sides' values."""

    def __init__(self) -> None:
        chart, values = _TitleChart("Seasons played"), LineChart()
        table = CellTable("Each side's likely value", _HEADERS, (0,))
        titles = card(label("Chance of the title", "strong"), (scrolling(column(chart)), 1))
        worth = card(label("Likely value, going into each round", "strong"), (values, 1), table)
        super().__init__(SeasonForecastController, "Play", (row((titles, 1), (worth, 1)), 1))
        self.chart, self.values, self.table = chart, values, table

    def show_tally(self) -> str:
        forecast = self.controller
        tally, names = forecast.tally, forecast.plan.sides if forecast.plan else {}
        self.chart.emblems = [emblem(side) for side in names]
        self.chart.show_forecast(forecast.outcomes, len(names), forecast.history, forecast.planned)
        lines, rows = [], []
        for side, name in names.items() if tally.rounds else ():
            by_round = tally.values(side)
            likely = tuple((n, value.likely) for n, value in by_round.items())
            lines.append(Series(name, likely, emblem(side)))
            first, last = by_round[min(by_round)], by_round[max(by_round)]
            rows.append((name, first.likely, last.likely, f"{last.low} to {last.high}"))
        self.values.show_chart(Chart(tuple(lines[:MOST_LINES]), "Round", "Likely value"))
        self.table.show_rows(rows)
        self.table.setColumnHidden(_HEADERS.index("Last round"), len(tally.rounds) < 2)
        self.table.fit_rows(6)
        return f"{counted(tally.runs, 'season')}. Chances have {CONFIDENCE:.0%} intervals."


class SeasonForecastDialog(Dialog):
    """Plays the rest of a league's season many times. Refuses one that cannot be played on."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        plan = season_forecast.plan_season(controller.context, fresh_seed())
        super().__init__(shell, "Forecast the season", "Close")
        self.cancel.hide()
        self.pane = SeasonForecastPane()
        left = counted(plan.games, "game")
        if not controller.league.terms.rounds:
            left += ", as if the season were one round robin,"
        about = f"Bots run every side through the next {left} again and again. Nothing changes."
        self.set_body(label(about, "quiet", wrap=True), (self.pane, 1))
        self.finished.connect(self.pane.work.drop)
        self.resize(_SIZE.boundedTo(shell.size() - QSize(30, 30)))
        self.confirm.setFocus()
        self.pane.begin(lambda: plan)
