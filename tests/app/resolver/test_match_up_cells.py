"""A cell of the match-up grid, and the attack that it opens."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.resolver.figures import FigureSource
from crusade_manager.app.resolver.match_ups import match_up
from crusade_manager.games import GAMES


def no_progress(*_):
    pass


@pytest.mark.parametrize("game", GAMES)
def test_a_cell_opens_the_attack_that_has_its_chance(workspace, game):
    resolver = ResolverController(workspace, game)
    mine, theirs = resolver.figures.rivals()
    for measure in (m for m in resolver.figures.rules.measures if m.attack):
        for first in mine.options[:4]:
            for second in theirs.options[:2]:
                pair = first.figure.profile, second.figure.profile
                if not (chance := measure.chance(*pair)):
                    continue
                resolver.set_times(2)
                resolver.pick_both(first.key, second.key, measure.attack(*pair))
                sums = {Fraction(0)}
                for outcome, share in resolver.prepared.setup.odds().outcomes:
                    if outcome.harm > 0:
                        sums |= {total + share for total in sums}
                assert chance in sums, (measure.id, first.name, second.name)
                assert resolver.attack.times == 1


def test_a_cell_clears_the_circumstances_of_the_last_attack(workspace):
    resolver = ResolverController(workspace, "iten")
    first, second = (source.options[0] for source in resolver.figures.rivals())
    resolver.set_value("weapon", "heavy-bolter")
    resolver.set_value("down", True)
    told = {
        m.source: m.amount for m in resolver.prepared.setup.modifiers if "Grit" in str(m.amount)
    }
    assert told["Heavy Bolter"] == "no Grit modifier while knocked down"
    cell = resolver.figures.rules.measures[0].attack(first.figure.profile, second.figure.profile)
    resolver.pick_both(first.key, second.key, cell)
    assert resolver.prepared.circumstances == ()


@pytest.mark.parametrize("game", ["iten", "rules-crusade", "dice-crusade"])
def test_numbered_figures_that_are_alike_share_a_column(workspace, game):
    army = samples(workspace.editions, game)[0]
    unit = replace(army.units[-1], count=1, members=())
    units = tuple(replace(unit, key=90 + n, name=f"Guard {n}") for n in (1, 2, 3))
    army = replace(army, units=(army.units[0], *units))
    source = FigureSource("side", "Side", workspace.editions[game], army)
    measure = workspace.editions[game].game.combat().measures[0]
    _, guards = match_up(source, source, measure, no_progress).theirs
    assert guards.heading.replace(" ≈", "") == "Guard 1 (3 alike)"
