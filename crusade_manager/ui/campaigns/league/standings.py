"""The Standings tab: the champion, and the table with its plots."""

from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.words import listed
from crusade_manager.league import report, solo
from crusade_manager.league.standings import (
    HEADERS,
    TERRITORIES_HEADER,
    TREASURY_HEADER,
    past_champions,
    points_working,
    ranking_rules,
    standings,
    standings_table,
    treasury_working,
    value_working,
)
from crusade_manager.ui.campaigns.league.chart import LineChart
from crusade_manager.ui.campaigns.league.honours import HonoursCard
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label, show_or_hide

_COLUMNS = (*HEADERS, TERRITORIES_HEADER, TREASURY_HEADER)


class StandingsTab(Tab):
    """Shows the league table, and charts of the sides' VP and value."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.table = CellTable("Standings", _COLUMNS, (1, 2))
        self.table.clicked.connect(self._plot)
        self.table.activated.connect(self._plot)
        self.charts = (LineChart(), LineChart())
        self._titles = (label("", "strong"), label("", "strong"))
        self._rules = label("", "quiet", wrap=True)
        foot = row((self._rules, 1), button("Save as CSV…", self._save, "table-arrow-right"))
        pairs = zip(self._titles, self.charts, strict=True)
        self._plots = frame(row(*((card(title, (chart, 1)), 1) for title, chart in pairs)))
        self.honours, self.past = HonoursCard(), label("", "strong", wrap=True)
        table = card(self.table, foot, self.past)
        self._body = scrolling(column(self.honours, table, (self._plots, 1000), None))
        self._empty = self.no_sides()
        self.setLayout(column(self._body, self._empty))

    def refresh(self) -> None:
        league = self.controller.league
        places = standings(league)
        tips = {}
        for number, side in enumerate(place.side for place in places):
            by_game = ", ".join(str(vp) for vp, _ in side.progress[1:]) or "no games yet"
            for header, working in (
                ("Points", points_working(league, side)),
                ("VP", f"The total after each game: {by_game}"),
                ("VP difference", f"{side.vp} scored − {side.conceded} conceded"),
                ("Value", value_working(side)),
                (TERRITORIES_HEADER, listed(each.name for each in league.territories_of(side.id))),
                (TREASURY_HEADER, treasury_working(side)),
            ):
                tips[number, _COLUMNS.index(header)] = working
        headers, rows = standings_table(league)
        cells = [dict(zip(headers, cells, strict=True)) for cells in rows]
        for place, each in zip(places, cells, strict=True):
            if place.side is solo.lone_person(league) and not each["Player"]:
                each["Player"] = "You"
        bar = self.table.horizontalHeader()
        for position, header in enumerate(headers):
            bar.moveSection(bar.visualIndex(_COLUMNS.index(header)), position)
        self.table.show_rows([[each.get(name, "") for name in _COLUMNS] for each in cells], tips)
        shown = {*headers} - report.unused_headers(league)
        for number, header in enumerate(_COLUMNS):
            self.table.setColumnHidden(number, header not in shown)
        self.honours.show_league(league)
        past = ". ".join(past_champions(league))
        show_or_hide(self.past, f"Past champions. {past}." if past else "")
        self.table.fit_rows(8)
        self._rules.setText(ranking_rules(league))
        self._body.setVisible(bool(places))
        self._empty.setVisible(not places)
        self._plots.setVisible(bool(league.season_games))
        self._plot()

    def _plot(self) -> None:
        """Chart the leading sides, and the one that is chosen in the table."""
        sides = [place.side for place in standings(self.controller.league)]
        shown, chosen = sides[: report.MOST_LINES], self.table.currentIndex().row()
        if chosen >= len(shown):
            shown[-1] = sides[chosen]
        hint = " (choose a side above to see its line)" if len(sides) > len(shown) else ""
        charts = report.charts(shown)
        for title, widget, chart in zip(self._titles, self.charts, charts, strict=True):
            title.setText(chart.y_label + hint)
            widget.show_chart(chart)

    def _save(self) -> None:
        name = f"{self.controller.campaign.name} standings"
        if path := dialogs.choose_target(self, "Save the standings", name, {"CSV": "*.csv"}):
            with self.guard():
                printouts.write_standings(self.controller.league, path)
                self.shell.tell(f"Saved {path.name}.")
