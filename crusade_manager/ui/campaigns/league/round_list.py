"""A league's games as a list, round by round, and one that has been played."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from crusade_manager.app.battles.store import BATTLE
from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.core.words import day_in_words, listed, points
from crusade_manager.league import conquest, fixtures, story
from crusade_manager.league.between_games import after_each_game
from crusade_manager.league.chronicle import side_lines
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult, SideResult
from crusade_manager.league.rounds import RecordedGame, Round
from crusade_manager.league.state import League
from crusade_manager.ui.campaigns.league.chronicle import toggle_void
from crusade_manager.ui.campaigns.page import watch_replay
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, switch_off
from crusade_manager.ui.widgets.layouts import column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.rows import Row, heading
from crusade_manager.ui.widgets.text import label, show_or_hide


def played_key(recorded: RecordedGame) -> tuple[str, int]:
    """The key of a played game's row. That of a planned game's is its fixture's id."""
    return "played", recorded.entry.number


def _bot_badges(league: League, sides: Sequence[int]) -> tuple[str, ...]:
    bots = sum(league.side(side).bot for side in sides)
    return ("Bots" if bots > 1 else "Bot",) if bots else ()


def round_rows(campaign: LeagueCampaign, context: LeagueContext, shown: Round) -> Iterator[Row]:
    """A round's heading, its planned games, its played games, and who had no game."""
    league = context.league
    season = f"Season {shown.season}, " if league.season > 1 else ""
    yield heading(season + shown.name, shown.day)
    for fixture in shown.planned:
        scenario = context.scenario(fixture.scenario).name
        title = fixtures.title(league, fixture)
        bots = _bot_badges(league, fixture.sides)
        yield Row(fixture.id, title, scenario, badges=bots, icon="sword-cross", tone="accent")
    for recorded in shown.played:
        game = recorded.game.result
        title = game.side_names
        prize = game.territory_name if conquest.takeover_in(league, game) else ""
        detail = story.score(game, prize) + (" (corrected)" if recorded.entry.corrected else "")
        tip = f"{story.outcome(game)} {conquest.outcome_in_words(league, game)}".strip()
        key = played_key(recorded)
        if rights.is_unaccepted(campaign, recorded.entry.number):
            yield Row(key, title, f"Not yet accepted · {detail}", icon="clock-outline", tip=tip)
        else:
            yield Row(key, title, detail, icon="check", tone="good", tip=tip)
    if shown.pairing and shown.pairing.bye:
        bye = league.side(shown.pairing.bye).name
        yield Row(
            ("bye", shown.season, shown.number), f"Bye: {bye}", icon="sleep", muted=True, note=True
        )
    if away := listed(league.side(side).name for side in shown.absent):
        place = "away", shown.season, shown.number
        yield Row(place, f"Away: {away}", icon="account-off-outline", muted=True, note=True)


class PlayedPane(QFrame):
    """A played game's result, side by side, with buttons that correct it or void it."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._shell, self._controller = shell, controller
        self._recorded: RecordedGame
        self.title, self.about = label("", "heading", wrap=True), label("", "quiet", wrap=True)
        self.stake = label("", "strong", wrap=True)
        self._notes, self._sides = label(wrap=True), column()
        self._replay = button("Watch the replay", shell.guarded(self._watch), "play-outline")
        self._revisions = (
            button("Void…", shell.guarded(self._void), "cancel"),
            button("Correct…", shell.guarded(self._correct), "pencil-outline"),
        )
        foot = row(self._replay, None, *self._revisions)
        self.afterwards = label(wrap=True)
        body = scrolling(column(self._notes, self._sides, self.afterwards, None))
        self.setLayout(column(self.title, self.stake, self.about, (body, 1), foot, margin=16))

    def show_game(self, recorded: RecordedGame) -> None:
        self._recorded, played = recorded, recorded.game
        game = played.result
        about = [f"Game {played.number}", "the final" if played.final else f"round {played.round}"]
        if game.day:
            about.append(f"played on {day_in_words(game.day)}")
        corrected = " It has been corrected." if recorded.entry.corrected else ""
        campaign = self._controller.campaign
        if rights.is_unaccepted(campaign, recorded.entry.number):
            corrected += " The organiser has not accepted it yet."
        for revise in self._revisions:
            switch_off(revise, rights.cannot_revise(campaign, recorded.entry.number))
        journal = campaign.journal
        deeds = after_each_game(journal.state, journal.entries)[recorded.entry.number]
        show_or_hide(self.afterwards, "\n".join(("Afterwards:", *deeds)) if deeds else "")
        self.title.setText(story.outcome(game))
        self.about.setText(f"{', '.join(about)}.{corrected}")
        show_or_hide(self._notes, game.notes.strip())
        league = self._controller.league
        battle = self._shell.workspace.document(BATTLE, game.source)
        show_or_hide(self.stake, conquest.outcome_in_words(league, game))
        refill(self._sides, *(_side_tile(league, game, result) for result in game.sides))
        self._replay.setVisible(bool(battle and not battle.binned))

    def _watch(self) -> None:
        watch_replay(self._shell, self._recorded.game.result.source)

    def _correct(self) -> None:
        self._controller.open_result(self._recorded.game.result, self._recorded.entry.number)

    def _void(self) -> None:
        game = self._recorded.game
        title = f"Game {game.number}, {game.result.title}"
        toggle_void(self, self._controller, self._recorded.entry, title)


def _side_tile(league: League, game: GameResult, result: SideResult) -> QFrame:
    name = f"{result.name} (bot)" if league.side(result.side).bot else result.name
    top = row((label(name, "strong", True), 1), label(f"{points(result.vp)} VP", "figure"))
    lines = label("\n".join(side_lines(league, game, result)), wrap=True)
    lines.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return frame(column(top, lines, gap=4, margin=10), "tile")
