"""A league's bot sides, and a season that bots play to its end."""

import argparse

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.lists.files import read_list
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import at
from crusade_manager.league import rosters, season, story
from crusade_manager.league.facts import Noted
from crusade_manager.league.standings import summary, title_in_words


def join_bot(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `join` action with `--bot`."""
    army = read_list(args.list, workspace.editions)
    with at(args.list):
        store.check_game(campaign, army)
        fact = rosters.join_fact(recording.context_of(workspace, campaign), army, bot=True)
        longer = campaign.journal.add(f"{army.name} joins as a bot", fact)
    line = f"{army.name} joined as a bot. {summary(longer.state)}"
    return store.store(workspace, campaign, longer), [line]


def play(
    workspace: Workspace, campaign: LeagueCampaign, args: argparse.Namespace
) -> tuple[LeagueCampaign, list[str]]:
    """The `play` action: bots run every side to the season's end, as one step."""
    from crusade_manager.app.battles.store import fresh_seed
    from crusade_manager.app.campaigns.league.bot_season import play_season

    seed = fresh_seed() if args.seed is None else args.seed
    note = Noted(text=f"Bots ran every side from here to the season's end, with the seed {seed}.")
    with at(campaign.name):
        store.check_organiser(campaign, "have the bots play")
        steps = [*play_season(recording.context_after(workspace, campaign), seed)]
        longer = campaign.journal.add("Bots play the season", note).also(steps)
    league = longer.state
    lines = [
        f"{'The final' if game.final else f'Round {game.round}'}: {story.score(game.result)}."
        for game in league.played[campaign.state.games :]
    ]
    lines += [title_in_words(league), *(award.line for award in season.awards(league))]
    return store.store(workspace, campaign, longer), lines
