from crusade_manager.app.resolver.figures import GameFigures


def test_each_extra_army_has_its_types_apart_so_that_a_grid_stays_small(workspace):
    sources = GameFigures(workspace, "iten").sources
    names = {key: [option.name for option in source.options] for key, source in sources.items()}
    assert len(names["catalogue"]) == 31
    assert names["extra.orks"][0] == "Warboss ≈"
    assert "Gutrak ≈" in names["sample Gutrak's Ladz"]
