"""A season told as a story: its games round by round, its heroes and its fallen.

`chronicle` has the full history, with every die and every sum.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from crusade_manager.core.careers import MarkKind
from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.sheets import Block, Heading, Paragraph, Text
from crusade_manager.core.words import counted, day_in_words, listed, points, signed, times
from crusade_manager.league import conquest, facts
from crusade_manager.league.between_games import after_each_game
from crusade_manager.league.facts import FIRST_HIRED, Fact, GameResult, Loss, SideResult
from crusade_manager.league.rounds import RecordedGame, Round, season_rounds
from crusade_manager.league.state import Figure, League, Side

MOST_HEROES = 8
"""So many are told of for their deeds. Any other figure with a story is added."""
_MARKS: dict[MarkKind, tuple[str, str]] = {
    "advance": ("Advance", "Advances"),
    "scar": ("Scar", "Scars"),
    "other": ("Also", "Also"),
}


def score(game: GameResult, prize: str = "") -> str:
    """A game's result in a few words, as in "The Quiet Hand won, 12–3", with any `prize`."""
    winner_first = sorted(game.sides, key=lambda result: result.side != game.winner)
    scores = "–".join(points(result.vp) for result in winner_first)
    if game.allied:
        return f"They {'won' if game.winner else 'lost'} together, {scores}"
    won = f"took {prize}" if prize else "won"
    return f"{winner_first[0].name} {won}, {scores}" if game.winner else f"A draw, {scores}"


def outcome(game: GameResult) -> str:
    """Who beat whom, and by what score, as a sentence."""
    first, *others = sorted(game.sides, key=lambda result: result.side != game.winner)
    names = listed(result.name for result in (first, *others))
    scores = "–".join(points(result.vp) for result in (first, *others))
    vp = listed(points(result.vp) for result in (first, *others))
    if game.allied:
        verb = "won" if game.winner else "lost"
        return f"{names} {verb} together in {game.scenario_name}, with {vp} VP."
    if game.winner:
        beaten = listed(result.name for result in others)
        return f"{first.name} beat {beaten} {scores} in {game.scenario_name}."
    if any(result.vp != first.vp for result in others):
        return f"{names} drew in {game.scenario_name}, with {vp} VP."
    return f"{names} drew {scores} in {game.scenario_name}."


def news(league: League, game: GameResult) -> str:
    """A game's `outcome`, the reason for a win that its score belies, and what its stake became."""
    best = max(game.sides, key=lambda result: (result.vp, result.side != game.winner))
    why = game.notes if game.winner not in (0, best.side) and not game.allied else ""
    return " ".join(filter(None, (outcome(game), why, conquest.outcome_in_words(league, game))))


def _side_sentences(league: League, game: GameResult, result: SideResult) -> Iterator[str]:
    """What a game cost one side, and whom it honoured."""
    grave = [loss for loss in result.losses if loss.fate != "ready"]
    light = [x.name for x in result.losses if x.fate == "ready" and x.figure < FIRST_HIRED]
    if not result.losses:
        yield f"{result.name} lost nobody."
    else:
        yield f"{result.name} had {counted(len(result.losses), 'figure')} taken out."
    yield from (_loss_sentence(league, game, result, loss) for loss in grave)
    if light:
        yield f"{listed(light)} soon recovered."
    yield from (f"{each.name} settled a grudge." for each in result.experience if each.avenged)
    side = league.side(result.side)
    if hero := (side.living | side.fallen | side.dismissed).get(result.honoured):
        yield f"The honours went to {hero.name}."


def _loss_sentence(league: League, game: GameResult, result: SideResult, loss: Loss) -> str:
    """What became of a figure that died or must miss a game."""
    by = f" by {loss.by_name}" if loss.by_name else ""
    if len(game.sides) == 2:
        foe = next(other.name for other in game.sides if other is not result)
        by = by.removesuffix(f" of {foe}") if loss.by_figure else ""
    if league.side(result.side).figure(loss.figure).enlisted.vehicle:
        return f"{loss.name} was wrecked{by}."
    if loss.fate == "dead":
        death = "was possessed, and died" if loss.possessed else f"was killed{by}"
        return f"{loss.name} {death}."
    hurt = "was possessed and left for dead" if loss.possessed else f"was badly hurt{by}"
    scar, after = loss.scar, ""
    if scar and scar.capture and scar.foe:
        after = ", and taken captive"
    elif scar and scar.grudge and scar.foe:
        after = ", and swore revenge"
    elif scar and scar.lasts:
        after = f", and left with a scar: {scar.name}"
    return f"{loss.name} {hurt}{after}."


def rounds(
    league: League, entries: Sequence[JournalEntry[Fact]], only_played: bool = False
) -> Iterator[Block]:
    """This season's rounds. A note or a ruling follows the game that was recorded before it."""
    told = season_rounds(league, entries)
    begun = max((e.number for e in entries if isinstance(e.fact, facts.SeasonBegun)), default=0)
    games = [begun, *sorted(game.entry.number for each in told for game in each.played)]
    asides: dict[int, list[Block]] = defaultdict(list)
    for number, deeds in after_each_game(league, entries).items():
        lead = () if number == begun else (Text("Afterwards.", "quiet"),)
        asides[number].append(Paragraph((*lead, *map(Text, deeds))))
    for entry in entries:
        if entry.number > begun:
            asides[games[bisect(games, entry.number) - 1]] += _aside(league, entry.fact)
    if asides[begun]:
        yield from (Heading("Before the first game"), *asides[begun])
    for each in (each for each in told if each.played or not only_played):
        yield Heading(each.dated_name)
        for recorded in each.played:
            yield from (*_game(league, recorded, each.day), *asides[recorded.entry.number])
        if rest := " ".join(_rest_of_round(league, each)):
            yield Paragraph(rest)


def _game(league: League, recorded: RecordedGame, round_day: str) -> Iterator[Block]:
    game = recorded.game.result
    day = day_in_words(game.day)
    about = [f"Game {recorded.game.number}", "" if day == round_day else day]
    if recorded.entry.corrected:
        about.append("corrected")
    told = (s for result in game.sides for s in _side_sentences(league, game, result))
    sentences = " ".join(filter(None, (conquest.outcome_in_words(league, game), *told)))
    mark = Text(f"({', '.join(filter(None, about))})", "quiet")
    yield Paragraph((Text(outcome(game), "bold"), Text(sentences), mark))
    yield from _paragraphs(game.notes)
    for result in game.sides:
        if notes := result.notes.strip():
            writer = league.side(result.side).player or result.name
            yield from _paragraphs(f"{writer} writes: “{notes}”")


def _paragraphs(text: str) -> Iterator[Paragraph]:
    return (Paragraph(line) for line in text.splitlines() if line.strip())


def _aside(league: League, fact: Fact) -> Iterator[Block]:
    """What the story says of a fact between games: a note, or a ruling that moved the table."""
    if isinstance(fact, facts.Noted):
        yield from _paragraphs(fact.text)
    elif isinstance(fact, facts.Adjusted) and (fact.vp or fact.points):
        amounts = ((fact.points, "in league points"), (fact.vp, "VP"))
        given = listed(f"{signed(amount)} {what}" for amount, what in amounts if amount)
        yield Paragraph(f"The organiser gave {league.side(fact.side).name} {given}: {fact.reason}")


def _rest_of_round(league: League, told: Round) -> Iterator[str]:
    for fixture in told.planned:
        yield f"{listed(league.side(side).name for side in fixture.sides)} have yet to play."
    yield from without_a_game(league, told)


def without_a_game(league: League, told: Round) -> Iterator[str]:
    """A sentence for a round's bye, and one for the sides that were away."""
    if told.pairing and told.pairing.bye:
        yield f"The bye went to {league.side(told.pairing.bye).name}."
    if away := [league.side(side).name for side in told.absent]:
        yield f"{listed(away)} {'was' if len(away) == 1 else 'were'} away."


def heroes(league: League) -> Iterator[Block]:
    """The living figures that have done most, and any other that has a story."""
    living = [(side, figure) for side in league.active for figure in side.living.values()]
    living.sort(key=lambda pair: (pair[1].xp, pair[1].kills, pair[1].wounds), reverse=True)
    best = [(s, f) for s, f in living[:MOST_HEROES] if _has_a_record(f)]
    storied = [(side, figure) for side, figure in living[MOST_HEROES:] if figure.story]
    if best or storied:
        yield Heading("The heroes")
    for side, figure in (*best, *storied):
        deeds = [f"has fought {counted(figure.games, 'game')}"]
        if figure.kills:
            deeds.append(f"taken out {counted(figure.kills, 'enemy', 'enemies')}")
        if figure.wounds:
            deeds.append(f"come back from {counted(figure.wounds, 'wound')}")
        if figure.xp and league.terms.growth_terms.experience:
            deeds.append(f"earned {figure.xp} experience")
        held = f" Held captive by {league.side(figure.captor).name}." if figure.captor else ""
        yield from _portrait(side, figure, f"{listed(deeds)}.{held}")


def _has_a_record(figure: Figure) -> bool:
    """Whether a figure has done more than turn up, which earns it 1 experience a game."""
    earned = figure.xp > figure.games
    return bool(earned or figure.kills or figure.marks or figure.wounds or figure.story)


def fallen(league: League) -> Iterator[Block]:
    """The figures that died this season, in the order of their deaths."""
    dead = [
        (side, figure)
        for side in league.sides.values()
        for figure in side.fallen.values()
        if figure.fell_in_season == league.season
    ]
    if dead:
        yield Heading("The fallen")
    for side, figure in sorted(dead, key=lambda pair: pair[1].fell_in):
        record = counted(figure.games, "game")
        if figure.kills:
            record += f" and {counted(figure.kills, 'kill')}"
        how = _death(league, side, figure)
        yield from _portrait(side, figure, f"{how}, after {record}.")


def _death(league: League, side: Side, figure: Figure) -> str:
    """When a figure died and to whom, or else that the organiser ruled it dead."""
    for game in (game for game in league.played if game.number == figure.fell_in):
        own = (loss for r in game.result.sides if r.side == side.id for loss in r.losses)
        if loss := next((x for x in own if x.figure == figure.key and x.fate == "dead"), None):
            when = "the final" if game.final else f"round {game.round}"
            return f"fell to {loss.by_name} in {when}" if loss.by_name else f"fell in {when}"
    return "died by the organiser's ruling"


def marks_in_words(figure: Figure) -> Iterator[str]:
    """A sentence each for a figure's advances, its scars and its other marks, if it has any."""
    for kind, (one, many) in _MARKS.items():
        if marks := Counter(figure.marks_named(kind)):
            names = listed(times(number, name) for name, number in marks.items())
            yield f"{many if marks.total() > 1 else one}: {names}."


def _portrait(side: Side, figure: Figure, deeds: str) -> Iterator[Block]:
    """A figure's name, what it did, its advances and scars, and its story."""
    kind = figure.enlisted.name_and_type.removeprefix(figure.name)
    sentences = [f"{kind} of {side.name} {deeds}".strip(), *marks_in_words(figure)]
    told = [Text(f"“{' '.join(figure.story.split())}”", "quiet")] if figure.story.strip() else []
    yield Paragraph((Text(figure.name, "bold"), Text(" ".join(sentences)), *told))
