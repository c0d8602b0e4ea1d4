"""Finding options by what a player types: one name, or a line of them with commas."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_ITEMS, UNIT_SLOTS
from crusade_manager.core.names import (
    is_misspelling,
    matches_search,
    nearest,
    starts_words,
    words_of,
)
from crusade_manager.core.options import EntryOption, OptionGroup, Pick
from crusade_manager.core.words import listed, times

Offered = tuple[OptionGroup, EntryOption]
_MOST_NAMED = 3
"""How many unknown names a message explains, and how many near ones are offered for each."""


class TypedLine(Struct, frozen=True):
    """What a typed line asks for."""

    wanted: tuple[Pick, ...] = ()
    """Each option that it names, with how many the unit is to have at the least."""
    unknown: tuple[str, ...] = ()
    """The phrases that name no option."""

    @property
    def picks(self) -> list[Pick]:
        """Those of `wanted` that the unit lacks. None of them takes anything away."""
        return [pick for pick in self.wanted if pick.count > pick.option.count]


class OptionSearch:
    """The options of one form, found by name, alias or a part of either."""

    def __init__(self, catalogue: Catalogue, groups: Sequence[OptionGroup]) -> None:
        self.catalogue = catalogue
        self.groups = groups
        self._offered = [(group, option) for group in groups for option in group.options]

    def meant(self, phrase: str) -> Entry | None:
        """The entry that a phrase names in full, whether or not this form offers it."""
        return self.catalogue.find(phrase, *UNIT_SLOTS, "options")

    def matches(self, phrase: str) -> list[Offered]:
        """The options that a phrase may mean, the likeliest first."""
        if self._troop_type(phrase):
            return []
        named = [entry.id for entry in self.catalogue.find_all(phrase, *UNIT_SLOTS, "options")]
        typed, ranked = words_of(phrase), []
        for group, option in self._offered:
            exact = named.index(option.id) if option.id in named else len(named)
            if option.id in named or (typed and matches_search(phrase, self._spellings(option))):
                words = words_of(option.name)
                begins = starts_words(phrase, option.name)
                rank = exact, bool(option.barred), not begins, not matches_search(phrase, words)
                ranked.append((rank, (group, option)))
        return [offered for _, offered in sorted(ranked, key=lambda pair: pair[0])]

    def near(self, phrase: str) -> list[Offered]:
        """The few options for which a phrase may be a slip of the keys."""
        if self.meant(phrase) or self._troop_type(phrase):
            return []
        by_id = {option.id: (group, option) for group, option in self._offered}
        spellings = ((s, key) for key, (_, o) in by_id.items() for s in self._spellings(o))
        return [by_id[key] for key in nearest(phrase, spellings)[:_MOST_NAMED]]

    def _misspelt(self, phrase: str) -> list[Offered]:
        """The nearest option, if a phrase is no more than a misspelling of it."""
        near = self.near(phrase)[:1]
        return [o for o in near if any(is_misspelling(phrase, s) for s in self._spellings(o[1]))]

    def _troop_type(self, phrase: str) -> Entry | None:
        """The troop type that a phrase names, if it was typed among a list's own options."""
        of_list = any(group.slot == "options" for group in self.groups)
        return self.catalogue.find(phrase, "type") if of_list and not self.meant(phrase) else None

    def phrases(self, line: str) -> list[str]:
        """The parts of a line between its commas, unless it is one name that has a comma."""
        parts = [line] if self.meant(line) else re.split(r"[,;\n]", line)
        return [part.strip() for part in parts if part.strip()][:MAX_ITEMS]

    def read(self, line: str) -> TypedLine:
        """What a line asks for. Of two options that exclude each other, the later stands.

        A lone name that is misspelt is taken for the nearest, which is then the first row in view.
        """
        wanted: dict[tuple[str, str], Pick] = {}
        unknown = []
        names = [named for phrase in self.phrases(line) for named in self.names_in(phrase)]
        for name, count in names:
            if not (
                found := self.matches(name) or (self._misspelt(name) if len(names) == 1 else [])
            ):
                unknown.append(name)
                continue
            group, option = found[0]
            key = group.title, "" if group.pick == "one" else option.id
            count += wanted[key].count if key in wanted else 0
            count = min(count, MAX_ITEMS if group.pick == "many" else 1)
            wanted[key] = Pick(group, option, count)
        return TypedLine(tuple(wanted.values()), tuple(dict.fromkeys(unknown)))

    def names_in(self, phrase: str) -> list[tuple[str, int]]:
        """The names in a phrase, with their counts, as an import reads "2 pistols and a sword"."""
        if not self.matches(phrase):
            from crusade_manager.exchange.text.gear_phrases import items_in

            with suppress(Refusal):
                items = items_in(phrase, self.catalogue)
                known = any(
                    self.matches(i.text) or (i.counted and self.near(i.text)) for i in items
                )
                if known and not any(item.rules_out for item in items):
                    return [(item.text, item.count) for item in items]
        return [(phrase, 1)]

    def preview(self, line: TypedLine) -> str:
        """What Enter would do with a line, in sentences."""
        sentences = [f"Enter adds {listed(map(_added, line.picks))}."] if line.picks else []
        return " ".join((*sentences, *self._remarks(line, line.picks)))

    def outcome(self, line: TypedLine) -> tuple[str, bool]:
        """What came of a line, and whether all went well. Ask it of the form as it now is."""
        now = {(group.title, option.id): option for group, option in self._offered}
        added, failed, barred = [], [], []
        for pick in line.picks:
            option = now.get((pick.group.title, pick.option.id))
            if option and option.count >= pick.count:
                added.append(_added(pick))
                barred += [Pick(pick.group, option, pick.count)] if option.barred else []
            else:
                failed.append(times(pick.count, pick.option.name))
        sentences = [f"Added {listed(added)}."] if added else []
        if failed:
            sentences.append(f"Could not add {listed(failed)}.")
        sentences += self._remarks(line, barred)
        return " ".join(sentences), not (failed or barred or line.unknown)

    def _remarks(self, line: TypedLine, picks: Sequence[Pick]) -> list[str]:
        """Sentences on what the unit has already, what is against the rules and what is unknown."""
        sentences = []
        if had := [pick for pick in line.wanted if pick.count <= pick.option.count]:
            sentences.append(f"It already has {listed(pick.option.name for pick in had)}.")
            if had[0].group.pick == "many" and len(line.wanted) == 1:
                sentences.append(
                    f"For another, type “{had[0].option.count + 1} {had[0].option.name}”."
                )
        for pick in picks:
            if pick.option.barred:
                sentences.append(f"{pick.option.name} makes the list illegal. {pick.option.barred}")
        sentences += map(self._not_found, line.unknown[:_MOST_NAMED])
        if len(line.unknown) > _MOST_NAMED:
            sentences.append(f"{len(line.unknown) - _MOST_NAMED} more were not found.")
        return sentences

    def _not_found(self, phrase: str) -> str:
        if entry := self.meant(phrase):
            return f"{entry.name} is not among the choices here."
        if troop := self._troop_type(phrase):
            return f"{troop.name} is a troop type. Add it from the left."
        near = listed((option.name for _, option in self.near(phrase)), "or")
        return f"“{phrase[:40]}” was not found." + (f" Did you mean {near}?" if near else "")

    def _spellings(self, option: EntryOption) -> tuple[str, ...]:
        aliases = self.catalogue[option.id].aliases if option.id in self.catalogue else ()
        return option.name, *aliases


def _added(pick: Pick) -> str:
    """What a pick adds, and what that displaces: "Carapace Armour (in place of Mesh)"."""
    name = times(pick.count - pick.option.count, pick.option.name)
    rivals = [o.name for o in pick.group.options if o.count] if pick.group.pick == "one" else []
    return f"{name} (in place of {listed(rivals)})" if rivals else name
