"""The controller of a season's forecast on screen."""

from collections.abc import Generator

from crusade_manager.app.battles.forecast_controller import TallyController
from crusade_manager.app.campaigns.league import season_forecast
from crusade_manager.app.campaigns.league.season_forecast import SeasonForecast, SeasonPlan


class SeasonForecastController(TallyController[SeasonPlan, SeasonForecast]):
    """The seasons that have been played so far, and the means to play more."""

    most_runs = season_forecast.MAX_SEASONS

    @property
    def usual_runs(self) -> int:
        return season_forecast.USUAL_SEASONS

    def empty(self, plan: SeasonPlan | None) -> SeasonForecast:
        return SeasonForecast.empty(plan)

    def tallies(
        self, plan: SeasonPlan, runs: int, so_far: SeasonForecast
    ) -> Generator[SeasonForecast, None, None]:
        return season_forecast.season_forecasts(plan, runs, workers_only=True, so_far=so_far)

    @property
    def outcomes(self) -> list[tuple[str, float]]:
        """Each side's name, with the titles that it has won."""
        names = self.plan.sides.values() if self.plan else ()
        return [*zip(names, self.tally.counts, strict=True)]
