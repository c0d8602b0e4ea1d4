"""A battle's forecast as it comes in."""

from collections.abc import Callable, Collection

from crusade_manager.app.battles.forecast_controller import ForecastController
from crusade_manager.app.battles.forecasts import interval_text
from crusade_manager.app.battles.workers import ForecastPlan
from crusade_manager.battle.forecast import CONFIDENCE
from crusade_manager.core.words import counted
from crusade_manager.ui.battles.forecast.chart import ForecastChart
from crusade_manager.ui.battles.forecast.tally_pane import TallyPane
from crusade_manager.ui.widgets.layouts import card, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading


class ForecastPane(TallyPane[ForecastController]):
    """The chances of one battle, beside each figure's fortunes."""

    def __init__(self) -> None:
        chart, figures = ForecastChart(), RowList("Each figure's kills and survival")
        cards = row((card(chart), 5), (card(figures, margin=6), 4))
        super().__init__(ForecastController, "Fight", (cards, 1))
        self.chart, self.figures = chart, figures
        self._hidden: Collection[int] = ()

    def start(self, make_plan: Callable[[], ForecastPlan], hidden: Collection[int] = ()) -> None:
        """Begin a new forecast, or say why not. The figures of `hidden` sides are not listed."""
        self._hidden = hidden
        self.begin(make_plan)

    def show_tally(self) -> str:
        forecast = self.controller
        tally, names = forecast.tally, forecast.names
        self.chart.show_forecast(forecast.outcomes, len(names), forecast.history, forecast.planned)
        self.figures.show_rows(row for side in enumerate(names) for row in self._rows(*side))
        return (
            f"{counted(tally.runs, 'battle')} between bots, of {tally.mean_turns:.1f} turns on "
            f"average. Ranges are {CONFIDENCE:.0%} intervals."
        )

    def _rows(self, side: int, name: str) -> list[Row]:
        if side in self._hidden:
            return [heading(name), Row(side, "Its figures are secret", muted=True)]
        return [
            Row((side, "name"), name, trailing="Survives", heading=True),
            *(
                Row(
                    (side, figure.unit, figure.number),
                    figure.name,
                    f"{figure.mean_kills:.2f} kills a battle",
                    f"{figure.survival.value:.0%}",
                    tip=f"{figure.name} survived {figure.survived} of {figure.battles} battles "
                    f"({interval_text(figure.survival)}), and took out {figure.kills} in all.",
                )
                for figure in self.controller.tally.figures
                if figure.side == side
            ),
        ]
