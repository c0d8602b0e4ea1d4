"""A league for a game of designed models."""

from functools import partial

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.games.crusade.designer.builder import USUAL_LIMIT
from crusade_manager.games.crusade.designer.entries import BaseWeapon
from crusade_manager.games.crusade.designer.models import AnyDesign, model_of
from crusade_manager.league.options import FigureTraits, LeagueOptions
from crusade_manager.league.rules import LeagueRules, league_rules


def designer_league(design: AnyDesign, stats: tuple[str, ...]) -> LeagueRules:
    """The league's rules, given the keys of the stats that advances and scars can change."""
    labels = {field.key: field.about.label for field in design.profile_fields}
    options = LeagueOptions(
        game=design.game,
        traits=partial(_traits, design, stats),
        stats={stat: labels[stat] for stat in stats},
        abilities=lambda catalogue: catalogue.all(design.ability),
        gear_role=lambda entry: entry.use if isinstance(entry, BaseWeapon) else "",
    )
    return league_rules(options, USUAL_LIMIT)


def _traits(
    design: AnyDesign, stats: tuple[str, ...], catalogue: Catalogue, army: ArmyList
) -> dict[int, FigureTraits]:
    traits = {}
    for unit in army.units:
        model = model_of(design, catalogue, army.faction, unit)
        shown = {stat: str(getattr(model.loadout.troop, stat)) for stat in stats}
        traits[unit.key] = FigureTraits(
            stats=shown | {"hits": str(model.shown.hits)},
            abilities=frozenset(ability.id for ability in model.loadout.abilities),
        )
    return traits
