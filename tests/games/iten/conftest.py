import pytest

from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.games import built_in


@pytest.fixture
def catalogue():
    return built_in("iten")


@pytest.fixture
def retinue(catalogue):
    """Builds a list from lines such as "3 Stormtrooper: Hellgun, Medic".

    A line may be paired with a dict of further values for its unit. Keys count from 1.
    """

    def build(*lines, faction="Servants of the Emperor", options=(), limit=999, using=catalogue):
        army = ArmyList(
            game="iten",
            name="Test",
            faction=using.resolve(faction, "faction").id,
            limit=limit,
            options=tuple(using.resolve(name, "options").id for name in options),
        )
        for line in lines:
            text, values = (line, {}) if isinstance(line, str) else line
            who, _, what = text.partition(":")
            count, name = who.split(" ", 1) if who[0].isdigit() else (1, who)
            slots = {"gear": (), "powers": (), "abilities": ()}
            for item in filter(str.strip, what.split(",")):
                entry = using.resolve(item, *slots)
                slots[using.kind_of(entry).slot] += (entry.id,)
            unit = Unit(type=using.resolve(name, "type").id, count=int(count), **slots, **values)
            army = add_unit(army, unit)
        return army

    return build
