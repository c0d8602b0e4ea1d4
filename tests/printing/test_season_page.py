"""A league's page for a phone, in a real browser."""

import io
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.campaigns.club import deliveries
from crusade_manager.app.campaigns.league import sharing
from crusade_manager.app.campaigns.league.recording import context_after
from crusade_manager.app.campaigns.league.sample import add_sample, made_up_round
from crusade_manager.app.campaigns.league.sharing import LeagueSharing
from crusade_manager.league import lineups, results
from crusade_manager.league.facts import Loss, Muster
from crusade_manager.league.standings import standings
from tests.app.campaigns.club.members import club_in

MARKUP = '</script><img src="x.png"><!-- {{ 7 * 7 }} &amp; 🎲'
with_scripts = pytest.mark.parametrize("scripts", [True])
OVERFLOWING = """[...document.querySelectorAll('html, nav, .table')]
    .filter(each => each.scrollWidth > each.clientWidth).length"""
OPEN_ALL = "document.querySelectorAll('details').forEach(each => { each.open = true; })"


@pytest.fixture
def club(tmp_path):
    with club_in(tmp_path) as members:
        yield members


def page_of(member, with_photos=False):
    return LeagueSharing(member.workspace, member.campaign).page(with_photos).text


def open_form(page):
    page.get_by_text("Fill in the result").first.click()


def lose(page, side, name):
    """Ticks a figure, and gives the questions about it."""
    within = page.get_by_role("group", name=side, exact=True)
    within.get_by_role("checkbox", name=name).first.check()
    return within.get_by_role("group", name=f"What became of {name}")


def copy(page):
    page.get_by_role("button", name="Copy the result").click()
    page.get_by_text("into a message to the organiser").wait_for()
    return page.get_by_label("The text for the organiser").input_value()


def accepted(organiser, text):
    inbox = organiser.inbox
    inbox.receive(deliveries.read_text(f"Good game!\n{text}\nSee you next week"))
    assert [item.problem for item in inbox.items()] == [""]
    assert len(inbox.accept_all().new) == 1
    return organiser.league.played[-1].result


@pytest.mark.parametrize("scripts", [False])
def test_the_season_reads_at_360_pixels_without_scripts(phone, tmp_path):
    with club_in(tmp_path, rules="conquest") as club:
        organiser = club.organiser
        context = context_after(organiser.workspace, organiser.campaign)
        for label, fact in made_up_round(context, Random(1)):
            organiser.controller.add(label, fact)
        league, page = organiser.league, phone(page_of(organiser))
    parts = ["Table", "Fixtures", "Results", "Map", "Rosters", "Heroes", "Chronicle"]
    assert page.locator("nav a").all_inner_texts() == parts
    names = page.locator("#table tbody td:nth-child(2) .bold").all_inner_texts()
    assert names == [place.side.name for place in standings(league)]
    assert page.get_by_text("a browser that runs scripts").is_visible()
    assert not page.locator("form, button").count()
    name, whole = page.locator("#map svg text").first, page.get_by_label("Show the whole map")
    assert name.bounding_box()["height"] > 11
    whole.check(force=True)
    assert page.locator("#map .pan > svg").bounding_box()["width"] <= 360
    page.get_by_role("link", name="Rosters").click(force=True)
    assert 0 < page.locator("#rosters h1").bounding_box()["y"] < 100
    assert page.locator("nav").bounding_box()["y"] == 0
    figure = page.locator("#rosters article").first
    assert not figure.is_visible()
    page.locator("#rosters summary").first.click(force=True)
    assert figure.is_visible()
    page.evaluate(OPEN_ALL)
    assert page.evaluate(OVERFLOWING) == 0
    for scheme, colour in (("light", "rgb(243, 241, 236)"), ("dark", "rgb(20, 23, 30)")):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == colour


@with_scripts
def test_a_result_is_filled_in_kept_over_a_reload_and_accepted(phone, club):
    organiser = club.organiser
    ours, theirs = organiser.names(1), organiser.names(2)
    page = phone(page_of(organiser))
    open_form(page)
    page.get_by_role("button", name="Copy the result").click()
    assert page.get_by_role("status").inner_text() == "Say who won."
    page.get_by_label("Scenario", exact=True).select_option(label="Kelly's Heroes")
    page.get_by_role("radio", name="Side 1").check()
    winners = page.get_by_role("group", name="Side 1", exact=True)
    winners.get_by_label("Took the objective").check()
    winners.get_by_label("The honour goes to").select_option(label=ours[1])
    lose(page, "Side 1", ours[-1])
    # A figure that must miss a game has rolled its Grit.
    context = organiser.controller.context
    army = lineups.mustered_army(context, Muster(side=2))
    lost = Loss(figure=organiser.figure(2, theirs[1]).key)
    tests = (results.survival_test(context, army, replace(lost, dice=(n,))) for n in range(1, 7))
    (grit,) = next(test.dice for test in tests if test.fate == "misses-next-game")
    hurt = lose(page, "Side 2", theirs[1])
    hurt.get_by_label("Taken out by").select_option(label=ours[0])
    hurt.get_by_label("Survival die").select_option(str(grit))
    hurt.get_by_label("Scar die 1").select_option("3")
    page.get_by_role("button", name="Copy the result").click()
    assert page.get_by_role("status").inner_text().startswith("Give all the scar dice")
    hurt.get_by_label("Scar die 2").select_option("4")
    page.get_by_label("Played on").fill("2027-01-05")
    page.get_by_label("Notes for the chronicle").fill(MARKUP)
    assert page.evaluate(OVERFLOWING) == 0
    text = copy(page)
    page.reload()
    page.get_by_role("button", name="Clear").click()
    assert page.locator("input:checked").count() == 0
    page.get_by_role("button", name="Undo clear").click()
    assert copy(page) == text

    game = accepted(organiser, text)
    first, second = game.sides
    assert (game.winner, game.day, game.notes) == (1, "2027-01-05", MARKUP)
    assert (first.goals, first.honoured) == ({"objective": 1}, organiser.figure(1, ours[1]).key)
    assert [(loss.name, bool(loss.dice)) for loss in first.losses] == [(ours[-1], True)]
    (loss,) = second.losses
    assert (loss.name, loss.by_name) == (theirs[1], f"{ours[0]} of Side 1")
    assert (loss.dice, loss.scar_dice, loss.fate) == ((grit,), (3, 4), "misses-next-game")
    assert not organiser.league.fixtures


@with_scripts
def test_a_result_is_copied_without_the_clipboard_api_or_storage(phone, club):
    page = phone(page_of(club.organiser))
    page.add_init_script(
        """delete Navigator.prototype.clipboard;
        Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } });"""
    )
    page.reload()
    open_form(page)
    page.get_by_label("A draw").check()
    text = copy(page)
    notes = page.get_by_label("Notes for the chronicle")
    notes.press("Control+V")
    assert notes.input_value() == text
    assert not page.get_by_label("The text for the organiser").is_visible()
    page.evaluate("() => { document.execCommand = () => false; }")
    text = copy(page)
    assert page.get_by_role("status").inner_text().startswith("Copy all of the text below")
    assert page.evaluate("document.activeElement.selectionEnd") == len(text)
    assert accepted(club.organiser, text).winner == 0


@with_scripts
def test_three_sides_change_the_scenario_and_lose_a_hired_figure(phone, club):
    organiser = club.organiser
    organiser.controller.cancel(organiser.league.fixtures[1])
    fixture, context = organiser.controller.plan((1, 2, 3)), organiser.controller.context
    unit = replace(organiser.figure(2, organiser.names(2)[-1]).enlisted.unit, leader=False)
    muster = lineups.with_hired(context, Muster(side=2), [unit])
    organiser.controller.muster(fixture, muster)
    scenario = next(each for each in context.scenarios.values() if each.defender and each.goals)
    goal = results.goals_of(context, scenario, True)[0]
    page = phone(page_of(organiser))
    open_form(page)
    page.get_by_label("Scenario", exact=True).select_option(label=scenario.name)
    page.get_by_label(scenario.defender, exact=True).select_option(label="Side 3")
    page.get_by_role("radio", name="Side 3").check()
    box = page.get_by_role("group", name="Side 3", exact=True).get_by_label(goal.name).first
    box.check() if goal.most == 1 else box.fill("1")
    hired = lose(page, "Side 2", muster.hired[0].name)
    assert not hired.get_by_label("Survival die").count()
    hired.get_by_label("Taken out by").select_option(label="Someone of Side 3")
    game = accepted(organiser, copy(page))
    assert (game.scenario, game.defender, game.winner) == (scenario.id, 3, 3)
    assert game.sides[2].goals == {goal.id: 1}
    assert [(x.name, x.by_side) for x in game.sides[1].losses] == [(muster.hired[0].name, 3)]


@with_scripts
def test_users_text_stays_text_and_photos_are_optional(phone, club, monkeypatch):
    organiser, photo = club.organiser, io.BytesIO()
    Image.new("RGB", (40, 50), "red").save(photo, "PNG")
    monkeypatch.setattr(sharing, "photos", lambda _: lambda unit: photo.getvalue())
    organiser.controller.rename_side(organiser.league.side(1), MARKUP, "W" * 60)
    organiser.recruit(2, MARKUP)
    organiser.controller.write_note(MARKUP)
    page = phone(page_of(organiser))
    page.evaluate(OPEN_ALL)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert MARKUP in page.locator("#chronicle").inner_text()
    page.get_by_role("radio", name=MARKUP).check()
    lose(page, "Side 2", MARKUP)
    assert (page.evaluate(OVERFLOWING), page.locator("img").count()) == (0, 0)
    game = accepted(organiser, copy(page))
    assert game.sides[0].name == game.sides[1].losses[0].name == MARKUP
    assert phone(page_of(organiser, with_photos=True)).locator("#rosters img").count() > 3


def test_a_players_page_leaves_out_what_is_not_yet_accepted(club):
    club.ann.recruit(1, "Newcomer")
    shared = LeagueSharing(club.ann.workspace, club.ann.campaign).page()
    assert shared.text == page_of(club.organiser)
    assert "not yet accepted" in shared.notice


def test_the_command_writes_a_leagues_page_and_refuses_an_assault(cli, workspace, tmp_path):
    path = tmp_path / "season.html"
    add_sample(workspace)
    status, out, _ = cli("campaign", "page", "Sample league", "-o", path)
    assert (status, out.startswith("Wrote the page of Sample league")) == (0, True)
    assert "Came down to the sump" in path.read_text("utf-8")
    cli("campaign", "end", "Sample league")
    assert cli("campaign", "page", "Sample league", "-o", path)[0] == 0
    assert "is the champion</b>" in path.read_text("utf-8")
    cli("campaign", "new", "Empty", "--game", "dice-crusade")
    assert cli("campaign", "page", "Empty", "-o", path)[0] == 0
    assert "Nobody has joined yet." in path.read_text("utf-8")
    assert cli("campaign", "page", "Empty", "-o", tmp_path / "no" / "page.html")[0] == 2
    cli("campaign", "new", "Hive", "--game", "asc")
    status, _, error = cli("campaign", "page", "Hive", "-o", path)
    assert (status, 'no "page" command' in error) == (2, True)
