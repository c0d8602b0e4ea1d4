"""A map through time and in words: its rounds, each territory's history, and its printout."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.grounds import GROUNDS
from crusade_manager.core.sheets import (
    Block,
    Column,
    Definitions,
    Drawing,
    Heading,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import listed
from crusade_manager.league import boons, conquest, maps
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.map_drawing import map_drawing
from crusade_manager.league.map_facts import Territory
from crusade_manager.league.map_marks import GameMark, game_mark
from crusade_manager.league.state import League, Takeover


class Moment(Struct, frozen=True, order=True):
    """The end of a round. Round 0 is the start of its season."""

    season: int
    round: int


def moments(league: League) -> list[Moment]:
    """The past moments of this map, earliest first. It has none until a game is played."""
    if not league.played or not league.takeovers:
        return []
    found = {Moment(game.season, game.round) for game in league.played}
    found |= {Moment(change.season, change.round) for change in league.takeovers}
    found |= {Moment(season + 1, 0) for season in range(league.season)}
    drawn = Moment(league.takeovers[0].season, league.takeovers[0].round)
    return sorted(moment for moment in found if moment >= drawn)


def moment_name(league: League, moment: Moment | None) -> str:
    """What a moment is called. None is the present."""
    if moment is None:
        return "Now"
    if league.season == 1:
        return f"After round {moment.round}" if moment.round else "At the start"
    when = f"after round {moment.round}" if moment.round else "at the start"
    return f"Season {moment.season}, {when}"


def owners_at(league: League, moment: Moment | None) -> dict[int, int]:
    return maps.owners_after(league, moment.season, moment.round) if moment else league.owners


def coming_games(league: League) -> list[GameMark]:
    """The mark of each planned game that has something at stake."""
    planned = league.fixtures.values()
    marks = (game_mark(league, f.id, f.sides, conquest.stake_of(league, f)) for f in planned)
    return [mark for mark in marks if mark]


def drawing_at(league: League, moment: Moment | None, picture: bytes = b"") -> Drawing:
    """The map after a round, with what was won in it, or else now, with the coming games."""
    if moment is None:
        return map_drawing(league, league.owners, coming_games(league), picture=picture)
    won = [t.territory for t in league.takeovers if t.game and Moment(t.season, t.round) == moment]
    return map_drawing(league, owners_at(league, moment), taken=won, picture=picture)


def owner_in_words(league: League, territory: int, moment: Moment | None = None) -> str:
    """Who holds a territory, as a sentence."""
    owner = owners_at(league, moment).get(territory)
    if not owner:
        return "Nobody holds it."
    name = league.side(owner).name
    return f"The home of {name}." if league.homes.get(owner) == territory else f"Held by {name}."


def summary(league: League, territory: int, moment: Moment | None = None) -> str:
    """A territory's name, owner and boon, as sentences."""
    place = league.territories[territory]
    boon = boons.BOON_NAMES[place.boon]
    return f"{place.name}. {owner_in_words(league, territory, moment)} {boon}."


def history(league: League, territory: int) -> list[str]:
    """What has happened to a territory on this map, earliest first, as sentences."""
    changes = [each for each in league.takeovers if each.territory == territory]
    told = [(Moment(t.season, t.round), t.game, _change(league, t)) for t in changes]
    name, won_in = league.territories[territory].name, {each.game for each in changes}
    for game in league.played[league.games_before_map :]:
        if game.result.territory == territory and game.number not in won_in:
            result = replace(game.result, territory_name=name)
            if words := conquest.outcome_in_words(league, result):
                told.append((Moment(game.season, game.round), game.number, words))
    # What no game did, such as a gift, follows the games of its round.
    told.sort(key=lambda each: (each[0], not each[1], each[1]))
    return [f"{_when(league, moment)}: {words}" for moment, _, words in told]


def _when(league: League, moment: Moment) -> str:
    when = f"round {moment.round}" if moment.round else "start"
    return f"Season {moment.season}, {when}" if league.season > 1 else when.capitalize()


def _change(league: League, change: Takeover) -> str:
    loser = league.side(change.loser).name if change.loser else ""
    if not change.side:
        return f"{loser} gave it up."
    verb = "took" if change.game else "was given"
    source = f" from {loser}" if change.game else f" in place of {loser}"
    return f"{league.side(change.side).name} {verb} it{source if loser else ''}."


def with_games_in_words(league: League, moment: Moment | None, picture: bytes) -> Drawing:
    """The map, with a note of what each coming game is fought for."""
    games = () if moment else coming_games(league)
    note = " ".join(conquest.in_words(league, game.stake) for game in games)
    return replace(drawing_at(league, moment, picture), note=note)


def report_blocks(league: League, picture: bytes) -> Iterator[Block]:
    """The map's part of a season's report."""
    if league.on_map:
        yield Heading("The map")
        yield with_games_in_words(league, None, picture)


def map_sheet(league: League, name: str, moment: Moment | None, picture: bytes) -> Sheet:
    """The map on a page of its own, as large as its key and its coming games leave room for."""
    drawing = with_games_in_words(league, moment, picture)
    landscape = drawing.width > drawing.depth
    last = moment or next(reversed(moments(league)), Moment(league.season, 0))
    return Sheet(
        title=name,
        corner=moment_name(league, last),
        blocks=(replace(drawing, share=None),),
        landscape=landscape,
    )


def in_name_order(league: League) -> list[Territory]:
    return sorted(league.territories.values(), key=lambda each: each.name.casefold())


def territories_sheet(context: LeagueContext, name: str, moment: Moment | None) -> Sheet:
    """A table of the territories in order of name, and what their boons do."""
    league, rows = context.league, []
    owners = owners_at(league, moment)
    for each in in_name_order(league):
        side = owners.get(each.id, 0)
        owner = league.side(side).name if side else ""
        row = (
            (Text(each.name, "bold"),),
            f"{owner} (home)" if league.homes.get(side) == each.id else owner,
            boons.BOON_NAMES[each.boon] if each.boon else "",
            GROUNDS[each.ground].name,
            context.scenario(each.scenario).name if each.scenario else "",
            listed(league.territories[other].name for other in each.borders),
        )
        rows.append((row,))
    titles = {"Territory": 2, "Owner": 2, "Boon": 2, "Ground": 1.5, "Scenario": 2, "Borders": 5}
    table = Table(tuple(Column(*column) for column in titles.items()), tuple(rows))
    used = {each.boon for each in league.territories.values()} - {""}
    meanings = ((n, boons.in_words(context, b)) for b, n in boons.BOON_NAMES.items() if b in used)
    blocks = (Definitions(tuple(meanings)), table)
    return Sheet(title=name, subtitle="The territories and their boons", blocks=blocks)
