from crusade_manager.app.battles.new_battle import seated
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.setup import Setup
from crusade_manager.games import battle_rules, built_in_editions


def setup_of(game, *names, scenario=""):
    """A companion game between the samples with these names."""
    editions = built_in_editions()
    armies = {army.name: army for army in samples(editions, game)}
    sides, _ = seated(editions[game], [armies[name] for name in names])
    scenario = scenario or battle_rules(game).scenarios[0].id
    return Setup(game=game, scenario=scenario, sides=sides, companion=True, by_marks=True)
