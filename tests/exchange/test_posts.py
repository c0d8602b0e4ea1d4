"""Posts for people: what they say, that a player's text stays text, and that they import."""

import html
import re
from itertools import product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.sharing import ShareChoices, share
from crusade_manager.core.bench import bench_units
from crusade_manager.core.lists import Unit, change_unit, renumbered
from crusade_manager.core.packs import write_entries
from crusade_manager.core.posts import MARKUPS
from crusade_manager.exchange.formats import pasted_source
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.games import GAMES
from tests.exchange.test_round_trip import AWKWARD, EDITIONS, lists

FORMS = [*product(("short", "full"), MARKUPS)]
MARKED = [
    "**Bob** _the_ `Knife`", "[url=http://a.example]x[/url]", "<script>alert(1)</script> &lt;",
    "![x](http://a.example/x.png)", "# 1. ~~x~~ \\*", "“Curly” – 5 pts", "» a · b", "```",
    "@everyone :smile:", "++ Army [100 pts] ++", "Rules in this list",
]  # fmt: skip


def post(army, form="full", markup="plain", own_entries=True):
    choices = ShareChoices(form=form, markup=markup, own_entries=own_entries)
    return share(EDITIONS, army, choices).text


def pasted(text):
    return draft_of(pasted_source(text, EDITIONS, "Pasted"), EDITIONS)


def as_posted(army, form="full"):
    """The list as far as a post tells it."""
    prices = EDITIONS[army.game].price(army).units
    units = [
        replace(u, leader=u.leader or p.leads, miniature="", notes=u.notes * (form == "full"))
        for u, p in zip(army.units, prices, strict=True)
    ]
    notes, name = army.notes * (form == "full"), army.name or "Untitled list"
    return renumbered(replace(army, name=name, notes=notes, units=tuple(units)))


def named(name):
    unit = Unit(key=1, type="inquisitor", name=name, notes=name, gear=("bolter",))
    unit = replace(unit, item_names={"bolter": " ".join(name.split())})
    rider = Unit(key=2, type="stormtrooper", count=2, aboard=1, members=(name.strip(), "Jo"))
    return replace(samples(EDITIONS, "iten")[0], name=name, notes=name, units=(unit, rider))


@pytest.mark.parametrize("game", GAMES)
def test_every_sample_imports_from_every_post_and_its_short_post_is_short(game):
    for army, (form, markup) in product(samples(EDITIONS, game, extra=True), FORMS):
        text = post(army, form, markup)
        draft = pasted(text)
        assert (draft.army, draft.remarks) == (as_posted(army, form), ()), text
        assert form == "full" or len(text) < 1_000


@pytest.mark.parametrize("markup", MARKUPS)
def test_awkward_names_and_notes_import_unchanged(read, markup):
    for army in map(named, [*AWKWARD, *MARKED]):
        text = post(army, markup=markup)
        assert read(text).army == as_posted(army), text


@settings(max_examples=12, phases=[Phase.generate])
@given(data=st.data(), game=st.sampled_from([*GAMES]), markup=st.sampled_from([*MARKUPS]))
def test_any_list_imports_from_its_post(data, game, markup):
    army = data.draw(lists(game)).without_bench()
    army = replace(army, units=tuple(replace(u, count=min(u.count, 3)) for u in army.units))
    army = EDITIONS[game].packed(army)
    assert pasted(post(army, markup=markup)).army == as_posted(army)


@pytest.mark.parametrize("name", MARKED)
def test_markup_in_names_and_notes_stays_text(name):
    page = (
        MarkdownIt().enable(["strikethrough", "table"]).render(post(named(name), markup="markdown"))
    )
    assert set(re.findall(r"<(\w+)", page)) <= {"h2", "p", "em", "ul", "li", "strong", "br"}
    assert (page.count("<h2>"), page.count("<em>"), page.count("<li>")) == (1, 1, 2)
    shown = html.unescape(re.sub("<[^>]*>", "", page))
    assert shown.startswith(name)
    assert shown.count(f"Notes: {name}") == 2
    assert pasted(shown).army == as_posted(named(name))
    forum = post(named(name), markup="bbcode")
    assert set(re.findall(r"\[(?!\u200b)[^\]]*]?", forum)) == {"[b]", "[/b]", "[i]", "[/i]"}


def test_a_full_post_has_stats_weapons_rules_and_the_leader_by_default():
    army = change_unit(samples(EDITIONS, "iten")[0], 1, leader=False, notes="Grim")
    short, full = post(army, "short"), post(army)
    assert "• Inquisitor “Inquisitor Marrow” (leader): Power Armour," in short
    for detail in ("Grit 2+ · FV +4", 'Plasma Pistol: To hit +7, Range 12"', "Terror: ", "Grim"):
        assert detail in full
        assert detail not in short
    assert "» 3 × Space Marine: Speed 4" in post(samples(EDITIONS, "asc")[0])
    assert "Not legal: 98 points over" in post(replace(army, limit=100), "short")


def test_a_post_keeps_an_extra_faction_whose_figures_are_all_the_rulebooks():
    army = replace(samples(EDITIONS, "iten")[0], faction="extra.tyranids")
    assert pasted(post(army, "short")).army.faction == "extra.tyranids"


def test_a_name_stays_text_beside_a_type_that_needs_quotes():
    edition = EDITIONS["iten"]
    own = replace(edition.catalogue["inquisitor"], id="own", name="**", aliases=())
    army = replace(named("~~Gone~~"), carried=write_entries(edition.rules.kinds, [own]))
    army = change_unit(army, 1, type="own")
    assert pasted(post(army)).army == as_posted(army)


def test_a_post_leaves_out_the_bench():
    army = bench_units(samples(EDITIONS, "iten")[0], {2})
    assert "Tace" not in post(army)
    assert pasted(post(army)).army == as_posted(army.without_bench())


def test_a_post_imports_among_conversation_and_after_an_edit():
    army = samples(EDITIONS, "iten")[0]
    text = post(army, "short", "markdown").replace("Power Armour, Bolter", "power armor & boltgun")
    draft = pasted(f"Hi all, here is my list\r\n\r\n{text}\nAny thoughts?".replace("\n", "\r\n"))
    assert draft.army == as_posted(army, "short")
    assert [remark.code for remark in draft.remarks] == ["comment", "comment"]


def test_a_post_without_its_own_entries_leaves_them_to_the_review():
    edition = EDITIONS["iten"]
    army = samples(EDITIONS, "iten")[0]
    own = [
        replace(edition.catalogue[army.faction], id="moles", name="Mole People", aliases=()),
        replace(edition.catalogue["bolter"], id="rivet-gun", name="Rivet Gun", aliases=()),
    ]
    army = replace(army, faction="moles", carried=write_entries(edition.rules.kinds, own))
    army = change_unit(army, 2, gear=("rivet-gun",))
    text = post(army, "short", own_entries=False)
    assert "Custom" not in text
    draft = pasted(text)
    assert [match.text for _, match in draft.unresolved] == ["Rivet Gun"]
    assert any("Mole People" in remark.message for remark in draft.remarks)


def test_a_post_has_item_names_in_the_gear_line_and_a_groups_total():
    text = post(named('Mk "2"'), "short")
    assert ': “Mk "2"” (Bolter) – ' in text
    assert "Item names" not in text
    each, total = re.search(r"2 x Stormtrooper – (\d+) pts each, (\d+) in all", text).groups()
    assert int(total) == 2 * int(each)


def test_full_posts_need_no_key():
    marines, hive = (post(army) for army in samples(EDITIONS, "asc")[::3])
    assert "Speed 6 (unmanoeuvrable) · Reaction 7 · Armour 11" in hive
    assert not re.search(r"Key:|\(range\)|box|Weapon \w+ A,", marines + hive)
    assert "white dice (" in post(samples(EDITIONS, "rules-crusade")[0])
