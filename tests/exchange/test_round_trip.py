"""Any list of any game goes through each format and comes back unchanged."""

from contextlib import suppress
from pathlib import PurePath

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import checked
from crusade_manager.core.lists import MAX_COUNT, MAX_LIMIT, UNIT_SLOTS, ArmyList, Unit, renumbered
from crusade_manager.core.packs import write_entries
from crusade_manager.exchange.formats import WRITABLE, file_source
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()
AWKWARD = [
    "=1+1", "'=1+1", "+1", "-", "@home", "007", "1-2", "TRUE", "#2", "2", " padded ", '"Quoted"',
    'Bob "the Knife"', "Bob <the Knife>", "back\\slash", "Łukasz", "Борис", "Ζωή", "two\nlines",
    "a\r\nb", "tab\there", "Inquisitor", "Bolter", "Leader", "Total", "Type", "Name,Type", "Rhino",
    "3 x Guards", "Vell (leader)", "Game: asc", "Notes: none", "[b]bold[/b]", "Army - 200 pts",
    "Rules Crusade", "Radical", "Sword, Shield & Spear", "with", "a;b", "**", "game = 'x'",
    "<roster>", "~~Gone~~", "Tom &amp; Co", "Club — 19:30", "Gun w Knife", "HQ", "Weapons",
    '"', ",", "ditto", "My list: Inquisitor, Bolter", "No Bolter", "2 squads of 3",
]  # fmt: skip
texts = st.sampled_from(AWKWARD) | st.text(max_size=12)
optional_texts = st.just("") | texts


def values_of(field, catalogue):
    choices = st.sampled_from([value for value, _ in catalogue.choices(field)] or [""])
    strategy = {
        "flag": st.booleans(),
        "number": st.integers(field.about.low, field.about.high),
        "text": st.sampled_from(["2R+1W", "1W"]) if field.about.parse else texts,
        "texts": st.lists(texts, max_size=2).map(tuple),
        "choice": choices,
        "choices": st.lists(choices.filter(bool), max_size=2).map(tuple),
    }[field.shape]
    return strategy | st.none() if field.optional else strategy


@st.composite
def units(draw, edition, catalogue, key):
    def some(slot):
        ids = [entry.id for entry in catalogue.in_slot(slot)]
        # Carried entries come last, and are the likeliest to go wrong.
        picks = st.sampled_from(ids) | st.sampled_from(ids[-2:]) if ids else st.nothing()
        return picks, st.lists(picks, max_size=4 if ids else 0).map(tuple)

    troop = draw(some("type")[0])
    profile = {}
    for field in edition.rules.profile_fields(catalogue[troop]):
        if draw(st.integers(0, 5)) == 5:
            with suppress(Refusal):
                profile[field.key] = checked(field, draw(values_of(field, catalogue)))
    return Unit(
        key=key,
        type=troop,
        name=draw(optional_texts),
        count=draw(st.sampled_from([1, 1, 2, 3, MAX_COUNT])),
        leader=draw(st.booleans()),
        profile=profile,
        crew=draw(st.booleans()),
        notes=draw(optional_texts),
        miniature=draw(st.sampled_from(["", "5e0123"])),
        **{slot: draw(some(slot)[1]) for slot in UNIT_SLOTS},
    )


@st.composite
def lists(draw, game):
    edition = EDITIONS[game]
    named = edition.catalogue.in_slot("faction", "options", "type", *UNIT_SLOTS)
    own = [
        replace(entry, id=f"own-{number}", name=draw(texts.filter(str.strip)), aliases=())
        for number, entry in enumerate(draw(st.lists(st.sampled_from(named), max_size=3)))
    ]
    catalogue = edition.catalogue.extended(own)
    roster = [draw(units(edition, catalogue, key)) for key in range(1, draw(st.integers(0, 4)) + 1)]
    carriers = st.integers(0, len(roster))
    options = [entry.id for entry in catalogue.in_slot("options")]
    army = ArmyList(
        game=game,
        name=draw(texts),
        faction=draw(st.sampled_from(catalogue.in_slot("faction")[::-1])).id,
        limit=draw(st.integers(0, MAX_LIMIT)),
        options=catalogue.as_options(
            draw(st.lists(st.sampled_from(options), max_size=3)) if options else []
        ),
        notes=draw(optional_texts),
        units=tuple(replace(u, aboard=0 if (c := draw(carriers)) == u.key else c) for u in roster),
        carried=write_entries(edition.rules.kinds, own),
    )
    return edition.packed(army)


def there_and_back(army, extension):
    data = WRITABLE[extension].write(army, EDITIONS)
    source = file_source(PurePath("other" + extension), data, EDITIONS)
    if isinstance(source, ArmyList):
        return source
    draft = draft_of(source, EDITIONS)
    assert draft.remarks == ()
    return draft.army


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15, phases=[Phase.generate])
@given(data=st.data())
def test_any_list_comes_back_unchanged(game, data):
    army = data.draw(lists(game))
    for extension in WRITABLE:
        assert there_and_back(army, extension) == army, extension


@pytest.mark.parametrize("extension", WRITABLE)
def test_every_sample_comes_back_unchanged(extension):
    for game in GAMES:
        for army in samples(EDITIONS, game, extra=True):
            assert there_and_back(army, extension) == renumbered(army)


@pytest.mark.parametrize("extension", [".toml", ".txt", ".csv"])
def test_awkward_names_come_back_unchanged(extension):
    for name in AWKWARD:
        unit = Unit(key=1, type="inquisitor", name=name, notes=name)
        rider = Unit(key=2, type="stormtrooper", aboard=1)
        army = replace(samples(EDITIONS, "iten")[0], name=name, notes=name, units=(unit, rider))
        assert there_and_back(army, extension) == army
