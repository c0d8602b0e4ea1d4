"""Knowing a side or a figure in another copy, where it may have another key.

An id or a key can be given again after an undo, and two copies give their recruits the same keys.
So a proposal names each by its origin: the proposal that recruited it, or else the number of the
organiser's entry that did.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import FIRST_HIRED, Joined, Renamed, RosterChanged, Ruled
from crusade_manager.league.proposals.choices import Named, Proposal
from crusade_manager.league.state import LeagueJournal

Key = tuple[int, int]
"""A side's id and a figure's key, which is 0 for the side itself."""


def rulings(journal: LeagueJournal) -> dict[str, Ruled]:
    """The organiser's rulings, by the ids of their proposals."""
    return {e.fact.proposal: e.fact for e in journal.history if isinstance(e.fact, Ruled)}


class Origins:
    """Where each of a journal's sides and figures came from, and all that it has been called.

    In a player's copy, `own` has the proposal's id for each of the player's entries, by number.
    """

    def __init__(self, journal: LeagueJournal, own: Mapping[int, str] | None = None) -> None:
        self.league = journal.state
        self.proposals = {r.entry: r.proposal for r in rulings(journal).values() if r.accepted}
        self.proposals.update(own or {})
        self.of: dict[Key, str] = {}
        self.called: dict[Key, set[str]] = defaultdict(set)
        for entry in journal.entries:
            fact, source = entry.fact, self.proposals.get(entry.number, str(entry.number))
            if isinstance(fact, Renamed):
                self.called[fact.side, 0].add(fact.name)
            elif isinstance(fact, Joined):
                self.of[fact.side, 0] = source
                self.called[fact.side, 0].add(fact.army.name)
            if isinstance(fact, Joined | RosterChanged):
                new = fact.figures if isinstance(fact, Joined) else fact.recruited
                for nth, enlisted in enumerate(new):
                    self.of[fact.side, enlisted.unit.key] = f"{source}.{nth}"
                for enlisted in new if isinstance(fact, Joined) else (*new, *fact.changed):
                    self.called[fact.side, enlisted.unit.key].add(enlisted.name)
        self._keys = {origin: key for key, origin in self.of.items()}

    def named(self, keys: Iterable[Key]) -> tuple[Named, ...]:
        """These figures and their sides, for a proposal. A key of nobody's is passed over."""
        wanted = {each for side, key in keys for each in ((side, 0), (side, key))}
        found = []
        for side_id, key in sorted(wanted & self.of.keys()):
            side = self.league.side(side_id)
            name = side.figure(key).name if key else side.name
            found.append(Named(side_id, key, name, self.of[side_id, key]))
        return tuple(found)

    def find(self, named: Named) -> Key | None:
        """The side or figure of this journal that a proposal means, if it has it."""
        if named.origin:
            return self._keys.get(named.origin)
        if named.name in self.called.get((named.side, named.key), ()):
            return named.side, named.key
        side = self.league.sides.get(named.side)
        alike = [key for key, f in side.living.items() if f.name == named.name] if side else []
        return (named.side, alike[0]) if named.key and len(alike) == 1 else None


class Keys:
    """Turns the keys in one proposal into a journal's. Refuses if that lacks one of its sides."""

    def __init__(self, origins: Origins, proposal: Proposal) -> None:
        self._names = {(named.side, named.key): named.name for named in proposal.names}
        self._found: dict[Key, int] = {}
        for named in proposal.names:
            found = origins.find(named)
            if found and found[0] == named.side and bool(found[1]) == bool(named.key):
                self._found[named.side, named.key] = found[1]
            elif not named.key:
                raise Refusal(f"{named.name} is no longer in the league")

    def of(self, side: int, key: int) -> int:
        """A figure's key here. Those of the hired, and 0 for nobody, stay as they are."""
        if not 0 < key < FIRST_HIRED:
            return key
        if (side, key) not in self._found:
            name = self._names.get((side, key), "a figure")
            raise Refusal(f"it names {name}, whose recruitment the league does not have")
        return self._found[side, key]

    def known(self, side: int, keys: Iterable[int]) -> tuple[int, ...]:
        """The keys here of those figures that the journal has."""
        return tuple(self._found[side, key] for key in keys if key and (side, key) in self._found)

    def if_known(self, side: int, key: int) -> int:
        """A figure's key here, or 0 if the journal lacks it."""
        return self._found.get((side, key), 0)
