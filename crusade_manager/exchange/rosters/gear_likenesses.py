"""The gear that a name in another game's roster resembles."""

from collections.abc import Iterator

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.names import words_of
from crusade_manager.exchange.rosters.armies import Army
from crusade_manager.exchange.rosters.models import UpgradeKind
from crusade_manager.exchange.rosters.words import (
    LONGEST_NAME,
    gear_ending,
    names_like,
    without_loadout,
    without_qualifier,
)


def gear_like(name: str, kind: UpgradeKind, army: Army, bearer: Entry) -> Entry | None:
    """The gear that a name is or resembles. A weapon never resembles armour.

    Of several that are as like it, the bearer's own comes first and then its army's: a "pistol" is
    a Slugga to an Ork.
    """
    catalogue = army.catalogue

    def suits(entry: Entry) -> bool:
        return kind != "weapon" or catalogue.kind_of(entry).key != "armour"

    def named(*names: str) -> list[Entry]:
        return [entry for n in names if (entry := catalogue.find(n, "gear")) and suits(entry)]

    if exact := named(name, without_loadout(name)):
        return exact[0]
    own = army.gear_of(bearer)
    for phrase in _phrases(name, kind):
        found = named(phrase, *names_like(phrase, "gear"))
        if kind != "other":
            found += (e for e in named(*names_like(phrase, "army-gear")) if e.id in army.gear)
        if found:
            return min(found, key=lambda entry: (entry.id not in own, entry.id not in army.gear))
    return None


def _phrases(name: str, kind: UpgradeKind) -> Iterator[str]:
    """The parts of a name that may tell what it is, the longest first.

    A part must end in the main noun: a "Kroot pistol" is a pistol, and a "Beastchoppa" a choppa.
    An upgrade of no known kind must match as a whole.
    """
    yield from (name, without_loadout(name))
    if kind != "other":
        words = words_of(without_qualifier(name))[-LONGEST_NAME:]
        yield from (" ".join(words[start:]) for start in range(len(words)))
    if kind == "weapon" and (ending := gear_ending(name)):
        yield ending
