"""Bringing lists and miniatures into the library, with the player's say on each doubtful name."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app.imports.roster_shelving import roster_miniatures
from crusade_manager.app.lists.files import open_source
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.app.rules import home_made
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import at
from crusade_manager.core.lists import ArmyList, Unit, change_unit
from crusade_manager.core.names import names_match, nearest
from crusade_manager.core.words import counted
from crusade_manager.exchange.formats import pasted_source
from crusade_manager.exchange.readings import ImportSource, StatTable
from crusade_manager.exchange.review.draft_lines import SKIP, DraftLine, Match, ReviewChoices
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.exchange.text.forum_text import list_to_text

FIXES = "import fixes"
"""The setting that holds the player's fixes: {game: {Match.key: an entry's id, or SKIP}}."""
PASTED = "Pasted list"
_MOST_SUGGESTIONS = 4

_Fixes = dict[str, dict[str, str]]


class ReviewController:
    """The controller of one import, until it is accepted. `bring_in` stores it.

    Until then only a new type or weapon is stored. A refused change leaves the review as it was.
    """

    def __init__(self, workspace: Workspace, source: ImportSource | ArmyList) -> None:
        self._workspace = workspace
        self.adds_again = False
        """A roster's miniatures are to be added even if the shelf has them already."""
        self.name = ""
        """What the player calls it, in place of the source's name."""
        self.to_remember: list[tuple[str, str, str | None]] = []
        """The game, key and fix of each choice to remember. None forgets an earlier one."""
        self._redraft(source, ReviewChoices(fixes=_remembered(workspace)))

    def _redraft(self, source: ImportSource | ArmyList, choices: ReviewChoices) -> None:
        self.draft = draft_of(source, self._workspace.editions, choices)
        self._source, self.choices, self.editions = source, choices, self._workspace.editions
        self.builds_list = False
        """A list is to be built from its miniatures, once they are on the shelf."""
        edition = self.editions[self.draft.army.game]
        self.catalogue = edition.catalogue_for(self.draft.army)
        self.priced = edition.price(self.draft.army)

    def _choose(self, **changes: object) -> None:
        """Change some fields of the choices, and read the source again."""
        self._redraft(self._source, replace(self.choices, **changes))

    @property
    def is_list_file(self) -> bool:
        """Whether it is a list file, which names everything exactly and so needs no review."""
        return isinstance(self._source, ArmyList)

    @property
    def is_roster(self) -> bool:
        return not isinstance(self._source, ArmyList) and self._source.roster

    @property
    def stat_table(self) -> StatTable | None:
        """The source as a table of troop types, if it could be one as well as a list."""
        return None if isinstance(self._source, ArmyList) else self._source.stats

    @property
    def without_kit(self) -> list[DraftLine]:
        """The lines that are offered their usual kit, and have not taken it."""
        return [line for line in self.draft.lines if line.kit and not line.has_kit]

    @property
    def unknown_names(self) -> int:
        """How many different names have yet to be matched or skipped."""
        return len({match.key for _, match in self.draft.unresolved})

    @property
    def problems(self) -> list[str]:
        """Why the list would not be legal, once every name is settled. Miniatures have none."""
        if self.choices.as_miniatures or self.unknown_names:
            return []
        return [problem.message for problem in self.priced.problems]

    @property
    def summary(self) -> str:
        """What would come in, such as "9 figures and 1 vehicle · 198 of 200 points"."""
        if self.choices.as_miniatures:
            return counted(self.draft.figures, "miniature")
        priced = self.priced
        models = counted(priced.figures, "figure")
        if vehicles := sum(unit.count for unit in priced.units if not unit.figures):
            models += f" and {counted(vehicles, 'vehicle')}"
        return f"{models} · {priced.total} of {priced.limit} points"

    @property
    def is_ready(self) -> bool:
        """Whether it can come in: every name is settled, and not everything was skipped."""
        needs_units = self.draft.lines or self.choices.as_miniatures
        return not self.unknown_names and bool(self.draft.figures or not needs_units)

    @property
    def smaller_limit(self) -> int:
        """The game's usual limit, if this is a roster that is too large for it, or else 0."""
        army = self.draft.army
        usual = self.editions[army.game].rules.new_list(self.catalogue, "", army.faction).limit
        return usual if self.is_roster and self.priced.total > usual else 0

    @property
    def owned_already(self) -> int:
        """How many of a roster's miniatures the shelf has, if they could be going onto it."""
        if not (self.is_roster and (self.choices.as_miniatures or self.smaller_limit)):
            return 0
        edition = self.editions[self.draft.army.game]
        units = roster_miniatures(self.draft, edition, shelf(self._workspace))
        return sum(sum(unit.owned.values()) for unit in units)

    def catch_up(self) -> None:
        """Read the source again if the player's entries have changed since it was read."""
        if self.editions is not self._workspace.editions:
            self._choose()

    def retype(self, text: str) -> None:
        """Read another text, keeping the player's choices."""
        self._redraft(pasted_source(text, self.editions, PASTED), self.choices)

    def set_game(self, game: str) -> None:
        self._choose(game=game, faction="")

    def set_faction(self, faction: str) -> None:
        self._choose(game=self.draft.army.game, faction=faction)

    def set_as_miniatures(self, as_miniatures: bool) -> None:
        self._choose(as_miniatures=as_miniatures)

    def set_adds_again(self, adds_again: bool) -> None:
        self.adds_again = adds_again

    def shelve_and_build(self) -> None:
        """Have a roster come in as miniatures, with a list to follow.

        Unknown names go to the miniatures' notes, and are asked about again in a later import.
        """
        skips = [(self.draft.army.game, match.key, SKIP) for _, match in self.draft.unresolved]
        self._choose(as_miniatures=True, fixes=_with_fixes(self.choices.fixes, skips))
        self.builds_list = True

    def set_kit(self, lines: Sequence[DraftLine], taken: bool) -> None:
        """Give these lines their usual kit, or leave them as they were written."""
        self._choose(kits={**self.choices.kits, **{line.key: taken for line in lines}})

    def choose(self, line: DraftLine, match: Match, entry: str | None) -> None:
        """Say what one of a line's names means: an entry's id, SKIP, or None to take that back.

        Skipping a type skips only its line. Any other choice holds wherever the name occurs.
        """
        skipped = self.choices.skipped
        if match.is_type and entry == SKIP:
            self._choose(game=self.draft.army.game, skipped=skipped | {line.key})
        elif match.is_type and entry is None and line.key in skipped:
            self._choose(skipped=skipped - {line.key})
        else:
            self._fix([match], entry, skipped=skipped - {line.key})

    def can_make(self, match: Match) -> bool:
        """Whether a new type or weapon could have this name, since no entry has it."""
        if not match.is_type and home_made.weapon_kind(self.catalogue) is None:
            return False
        return match.how in ("unknown", "closest", "not-gear", "barred") and not match.proper

    def new_entry(self, match: Match) -> Entry:
        """A type or a weapon of this name for the list's faction, like its present match."""
        catalogue, faction, like = self.catalogue, self.draft.army.faction, match.entry
        if match.is_type:
            unit = self._unit_of(match)
            troop = home_made.new_type(catalogue, match.text, faction, like)
            values = unit.profile.items() if unit else ()
            return replace(troop, **{key: value for key, value in values if hasattr(troop, key)})
        if like and catalogue.kind_of(catalogue[like]) != home_made.weapon_kind(catalogue):
            like = ""
        return home_made.new_weapon(catalogue, match.text, faction, like)

    def make(self, line: DraftLine, match: Match, entry: Entry) -> None:
        """Store a `new_entry` as a step of its own, and have the name mean it."""
        army = self.draft.army
        home_made.store(self._workspace, army.game, entry)
        self._choose(game=army.game, faction=army.faction)
        if not names_match(entry.name, match.text):
            self.choose(line, match, entry.id)

    def skip_unknown(self) -> None:
        self._fix([match for _, match in self.draft.unresolved], SKIP)

    def _fix(self, matches: Sequence[Match], entry: str | None, **changes: object) -> None:
        """Match these names to an entry wherever they occur. SKIP skips them; None unfixes them."""
        game = self.draft.army.game
        fixes = _with_fixes(self.choices.fixes, [(game, match.key, entry) for match in matches])
        self._choose(game=game, fixes=fixes, **changes)
        self.to_remember += ((game, match.key, entry) for match in matches if not match.proper)

    def reach_of(self, match: Match) -> str:
        """A sentence that says how far a choice for this name holds."""
        key = match.key
        lines = sum(any(other.key == key for other in line.matches) for line in self.draft.lines)
        choice = "A type that you pick" if match.is_type else "Your choice"
        here = f"all {lines} lines with this name" if lines > 1 else "this import"
        if match.proper:
            return f"{choice} holds for {here}, and is not remembered."
        return f"{choice} holds for {here}, and is remembered once you import."

    def _unit_of(self, match: Match) -> Unit | None:
        """The unit of the line that has this very match, if that line gives one."""
        lines = enumerate(self.draft.lines, 1)
        key = next((key for key, line in lines if any(m is match for m in line.matches)), 0)
        return next((unit for unit in self.draft.army.every_unit if unit.key == key), None)

    def suited(self, match: Match) -> list[Entry]:
        """The entries for a name that the list's faction may have, or that its figure may."""
        army, catalogue, unit = self.draft.army, self.catalogue, self._unit_of(match)
        rules, entries = self.editions[army.game].rules, catalogue.in_slot(*match.slots)
        if match.is_type:
            kind = catalogue.kind_of(catalogue[unit.type]) if unit and self.is_roster else None
            own = (e for e in entries if army.faction in (rules.factions_of(e) or (army.faction,)))
            return [entry for entry in own if kind in (None, catalogue.kind_of(entry))]
        groups = rules.unit_form(catalogue, army, unit).groups if unit else ()
        allowed = {option.id for group in groups for option in group.options if not option.barred}
        return [entry for entry in entries if entry.id in allowed]

    def closest(self, match: Match) -> list[Entry]:
        """The entry that a name stands for now, and the few that it is much like, best first.

        A roster's names are compared only with what is `suited`. A typed one may be a slip for any.
        """
        entries = self.suited(match) if self.is_roster else self.catalogue.in_slot(*match.slots)
        close = nearest(match.text, ((s, e.id) for e in entries for s in (e.name, *e.aliases)))
        present = [match.entry] if match.entry else []
        return [self.catalogue[i] for i in dict.fromkeys([*present, *close[:_MOST_SUGGESTIONS]])]


def _remembered(workspace: Workspace) -> _Fixes:
    """The fixes that earlier imports have stored."""
    nothing: _Fixes = {}
    return workspace.setting(FIXES, nothing)


def _with_fixes(
    fixes: Mapping[str, Mapping[str, str]], changes: Sequence[tuple[str, str, str | None]]
) -> _Fixes:
    """A copy of the fixes with these changes. None removes a fix."""
    result = {game: dict(known) for game, known in fixes.items()}
    for game, key, entry in changes:
        known = result.setdefault(game, {})
        known.pop(key, None)
        if entry is not None:
            known[key] = entry
    return result


def review_file(workspace: Workspace, path: Path) -> ReviewController:
    source = open_source(path, workspace.editions)
    with at(path):
        return ReviewController(workspace, source)


def review_files(workspace: Workspace, paths: Sequence[Path]) -> list[ReviewController]:
    """A review of each file. If one of several is refused, the refusal says that none came in."""
    with at(f"None of the {len(paths)} lists was imported") if paths[1:] else nullcontext():
        return [review_file(workspace, path) for path in paths]


def review_text(workspace: Workspace, text: str) -> ReviewController:
    return ReviewController(workspace, pasted_source(text, workspace.editions, PASTED))


def remember_fixes(workspace: Workspace, reviews: Sequence[ReviewController]) -> None:
    """Keep the fixes that were made in these reviews, for later imports."""
    if to_remember := [fix for review in reviews for fix in review.to_remember]:
        workspace.set_setting(FIXES, _with_fixes(_remembered(workspace), to_remember))


def forum_text(army: ArmyList, editions: Editions) -> str:
    """The list for other people to read, without the links to this player's miniatures."""
    for unit in army.every_unit:
        if unit.miniature:
            army = change_unit(army, unit.key, miniature="")
    return list_to_text(army, editions)
