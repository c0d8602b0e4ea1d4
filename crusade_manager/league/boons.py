"""What a territory's boon does for its owner. No rulebook gives these, so all are estimates."""

from msgspec.structs import replace

from crusade_manager.core.words import counted, listed
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, GameResult, SideResult
from crusade_manager.league.growth_facts import LedgerLine
from crusade_manager.league.map_facts import Boon, Territory
from crusade_manager.league.state import League, Side

BOON_NAMES: dict[Boon, str] = {
    "": "No boon",
    "income": "Income",
    "survival": "Infirmary",
    "recruit": "Cheaper recruit",
    "experience": "Extra experience",
    "muster": "Larger muster",
    "scenario": "Favoured scenario",
}


def in_words(context: LeagueContext, boon: Boon, scenario: str = "") -> str:
    """What a boon does, as a sentence. A `scenario` is the id of the one that it favours."""
    terms = context.league.terms.growth_terms
    favoured = context.scenario(scenario).name if scenario else "its scenario"
    words: dict[Boon, str] = {
        "": "",
        "income": f"Its owner earns {terms.boon_income} more from each game or bye.",
        "survival": "In each game, the dearest figure that its owner loses has +1 to survive.",
        "recruit": (
            f"Its owner's first recruit after each game costs {terms.boon_recruit} less, "
            "but at least half its price. A second such boon is for a second recruit."
        ),
        "experience": f"The figure that its owner honours earns {terms.boon_xp} more experience.",
        "muster": f"Its owner may field or hire {counted(terms.boon_muster, 'point')} more.",
        "scenario": (
            f"Its owner's attacks suggest {favoured}, in which it scores {terms.boon_vp} more VP."
        ),
    }
    return words[boon]


def held_in_words(league: League, side: int) -> str:
    """The boons that a side has, as a sentence. Empty if it has none."""
    held = [
        f"{BOON_NAMES[t.boon].lower()} ({t.name})" for t in league.territories_of(side) if t.boon
    ]
    return f"Its boons: {listed(held)}." if held else ""


def extra_income(league: League, game: GameResult, side: int) -> tuple[LedgerLine, ...]:
    """What a side's territories, and a raid that it has won, add to its treasury after a game."""
    terms, lines = league.terms.growth_terms, league.rents(side)
    raided = game.attacker == side == game.winner and not game.territory and not game.allied
    if raided and terms.treasury and terms.raid_income:
        lines.append(LedgerLine(points=terms.raid_income, reason="Income from a raid"))
    return tuple(lines)


def with_infirmaries(league: League, result: SideResult) -> SideResult:
    """The result with each of the side's infirmaries given to a loss, the dearest first."""
    infirmaries, side = league.boons(result.side, "survival"), league.side(result.side)
    own = (side.figure(loss.figure) for loss in result.losses if loss.figure < FIRST_HIRED)
    patients = sorted((f for f in own if not f.enlisted.vehicle), key=lambda f: (-f.points, f.key))
    names = {f.key: territory.name for f, territory in zip(patients, infirmaries, strict=False)}
    losses = (replace(loss, infirmary=names.get(loss.figure, "")) for loss in result.losses)
    return replace(result, losses=tuple(losses))


def recruit_discounts(league: League, side: Side, recruits: list[LedgerLine]) -> list[LedgerLine]:
    """What a side's territories take off the bill for these recruits: one each, dearest first."""
    unused = league.boons(side.id, "recruit")[side.new_recruits :]
    dearest = sorted(recruits, key=lambda line: line.points)
    return [
        LedgerLine(
            points=min(league.terms.growth_terms.boon_recruit, -line.points // 2),
            reason=f"A cheaper recruit from {territory.name}",
            figure=line.figure,
        )
        for line, territory in zip(dearest, unused, strict=False)
    ]


def extra_muster(league: League, side: int) -> int:
    """The points that a side's territories add to what it may field."""
    return league.terms.growth_terms.boon_muster * len(league.boons(side, "muster"))


def favouring(league: League, side: int, scenario: str) -> list[Territory]:
    """A side's territories that favour this scenario."""
    return [each for each in league.boons(side, "scenario") if each.scenario == scenario]
