"""Each kind of change goes from a player's copy to the organiser, and back."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.campaigns.club import sending
from crusade_manager.app.campaigns.league import adjustments, captives, seasons, table_rolls
from crusade_manager.app.campaigns.league.advance_queues import BetweenGames
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import change_unit, remove_unit
from crusade_manager.league import conquest, lineups, outcomes, rosters
from crusade_manager.league.facts import Muster
from crusade_manager.league.growth_facts import Foe, Outcome, OutcomeApplied
from crusade_manager.league.tables import EXPERIENCE, SCARS
from tests.app.campaigns.club.members import club_in
from tests.league.club import lost


def mark(club, side, outcome):
    """The organiser gives a side's last figure an outcome. Returns the figure's name."""
    figure = [*club.organiser.league.side(side).living.values()][-1]
    fact = OutcomeApplied(side=side, figure=figure.key, name=figure.name, outcome=outcome)
    club.organiser.controller.add("A mark", fact)
    club.share()
    return figure.name


@pytest.mark.parametrize(
    ("game", "rules"),
    [("iten", "book"), ("rules-crusade", "veterans"), ("dice-crusade", "conquest")],
)
def test_the_organiser_ends_with_the_league_that_the_player_saw(tmp_path, game, rules):
    with club_in(tmp_path, game, rules) as club:
        ann = club.ann
        ann.recruit(1, "Newt")
        ann.page(1, "Newt").write_story("Found in a duct.")
        ann.play({1: [lost(ann.names(1)[1])], 2: [lost(ann.names(2)[1])]}, winner=1)
        ann.edit(1, lambda army: change_unit(army, ann.figure(1, "Newt").key, name="Old Newt"))
        ann.controller.rename_side(ann.league.side(1), "The Ducts", "Ann")
        ann.controller.write_note("A fine evening.")
        seen = ann.league
        assert len(club.settle(ann).new) == 6
        assert club.organiser.league.sides == seen.sides
        assert club.organiser.league.owners == seen.owners
        assert club.organiser.league.fixtures == {}


def test_recruits_whose_keys_clash_stay_apart(club):
    ann, organiser = club.ann, club.organiser
    ann.recruit(1, "Newt")
    organiser.recruit(1, "Other")
    assert ann.figure(1, "Newt").key == organiser.figure(1, "Other").key
    club.deliver(ann).accept_all()
    ann.page(1, "Newt").write_story("Mine.")
    ann.play({1: [lost("Newt", 1)], 2: []})
    club.settle(ann)
    newt, other = (organiser.figure(1, name) for name in ("Newt", "Other"))
    assert (newt.story, newt.status, newt.games) == ("Mine.", "dead", 1)
    assert (other.story, other.status, other.games) == ("", "ready", 0)


def test_a_key_that_the_organiser_gave_again_is_not_mistaken(club):
    organiser = club.organiser
    organiser.recruit(1, "First")
    club.share()
    club.ann.page(1, "First").write_story("Mine.")
    organiser.controller.undo()
    organiser.recruit(1, "Second")
    [item] = club.deliver(club.ann).items()
    assert item.problem == "It names First, whose recruitment the league does not have."
    assert (item.lines, item.can_accept) == (["Mine."], False)


def test_an_advance_keeps_its_dice_and_only_the_players_own_are_offered(club):
    mark(club, 2, Outcome(name="Drill", counters={EXPERIENCE: 3}))
    name = mark(club, 1, Outcome(name="Drill", counters={EXPERIENCE: 3}))
    queue = BetweenGames(club.ann.controller)
    [waiting] = queue.advances()
    advance = queue.take(waiting.subject)
    advance.entry.roll()
    advance.keep(1)
    marks = club.ann.figure(1, name).marks
    assert len(club.settle(club.ann).new) == 2
    assert club.organiser.figure(1, name).marks == marks != []


def test_bionics_and_a_roll_on_the_organisers_table(club):
    context = club.organiser.controller.context
    scars = context.tables[SCARS]
    row = next(row for row in scars.rows if row.stats)
    growth = context.league.terms.growth_terms
    rows = tuple(replace(each, capture=False, grudge=False) for each in scars.rows)
    own = replace(scars, id="own", name="Omens", rows=rows)
    club.organiser.controller.change_terms("Omens", growth_terms=replace(growth, tables=(own,)))
    name = mark(club, 1, Outcome(kind="scar", name=row.name, stats=row.stats))
    page = club.ann.page(1, name)
    page.mend(outcomes.mendable(page.figure)[0])
    table_rolls.roll_between_games(club.ann.controller, own, 1, page.figure.key).roll()
    seen = club.ann.league.side(1)
    assert club.settle(club.ann).new == [f"Bionics for {name}", f"{name} rolls on Omens"]
    assert club.organiser.league.side(1) == seen


def test_a_ransom_is_accepted_and_a_swap_needs_the_organisers_word(club):
    for side, captor in ((1, 2), (2, 1)):
        mark(club, side, Outcome(name="Taken", capture=True, foe=Foe(side=captor, name="Foe")))
    league = club.ann.league
    [own], [held] = (of(league, league.side(1)) for of in (captives.captives_of, captives.held_by))
    with pytest.raises(Refusal, match="only the organiser can make another side pay"):
        captives.free(club.ann.controller, held, 5)
    captives.swap(club.ann.controller, own, held)
    inbox = club.deliver(club.ann)
    [swap] = inbox.items()
    assert swap.problem == f"Side 2 holds {own.figure.name}, and must agree to this."
    assert inbox.accept_all().new == []
    inbox.accept(swap.id)
    assert [side.captives for side in club.organiser.league.active] == [[], [], []]
    club.organiser.controller.undo()
    inbox.decline(swap.id, "No.")
    club.share()
    captives.free(club.ann.controller, own, 30)
    club.settle(club.ann)
    assert club.organiser.league.side(2).treasury == league.side(2).treasury + 30


def test_both_players_arrange_one_game(tmp_path):
    with club_in(tmp_path, rules="conquest") as club:
        ann, bob = club.ann, club.bob

        def fixture(player):
            return player.league.fixtures[1]

        stake = conquest.choices(ann.league, (1, 2))[-1]
        ann.controller.choose_stake(fixture(ann), stake)
        context = bob.controller.context
        offer = lineups.hire_offers(
            context, context.league.side(2), lineups.mustered_army(context, Muster(side=2))
        )[0]
        muster = lineups.with_hired(context, Muster(side=2, benched=(2, 3, 4)), [offer.unit])
        bob.controller.muster(fixture(bob), muster)
        with pytest.raises(Refusal, match="only the organiser can muster Side 1"):
            bob.controller.muster(fixture(bob), Muster(side=1))
        club.settle(ann, bob)
        agreed = fixture(club.organiser)
        assert (conquest.stake_of(ann.league, agreed), agreed.musters) == (stake, (muster,))

        one, other = [key for key in context.scenarios if key != agreed.scenario][:2]
        ann.controller.choose_scenario(fixture(ann), one, 1)
        bob.controller.choose_scenario(fixture(bob), other, 1)
        inbox = club.deliver(ann, bob)
        inbox.accept_all()
        [left] = inbox.items()
        assert left.problem == f"{context.scenarios[one].name} has been chosen since."
        inbox.accept(left.id)
        assert fixture(club.organiser).scenario == other


def test_a_photo_travels_in_a_file_and_reaches_the_other_players(club, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (20, 20), "red").save(picture, "PNG")
    (tmp_path / "photo.png").write_bytes(picture.getvalue())
    ann, name = club.ann, club.ann.names(1)[0]
    ann.page(1, name).give_photo(tmp_path / "photo.png")
    assert sending.send_text(ann.workspace, ann.campaign).photos_left_out == 1
    sending.send_file(ann.workspace, ann.campaign, tmp_path / "changes")
    club.organiser.inbox.receive_file(tmp_path / "changes")
    club.settle()

    def photo(member):
        return miniatures.photo_of(member.workspace, member.figure(1, name).enlisted.unit)

    assert photo(club.organiser) == photo(club.bob) == photo(ann) is not None
    Image.new("RGB", (20, 20), "blue").save(picture := io.BytesIO(), "JPEG")
    miniature = ann.figure(1, name).enlisted.unit.miniature
    miniatures.set_photo(ann.workspace, miniature, picture.getvalue())
    sending.send_file(ann.workspace, ann.campaign, tmp_path / "changes")
    club.organiser.inbox.receive_file(tmp_path / "changes")
    club.settle()
    assert photo(club.organiser) == photo(club.bob) == picture.getvalue()
    for member, colour in ((club.organiser, "green"), (ann, "white")):
        Image.new("RGB", (20, 20), colour).save(picture := io.BytesIO(), "JPEG")
        miniatures.set_photo(member.workspace, miniature, picture.getvalue())
    sending.send_file(ann.workspace, ann.campaign, tmp_path / "changes")
    club.organiser.inbox.receive_file(tmp_path / "changes")
    [item] = club.organiser.inbox.items()
    assert item.problem == "It replaces a photo of your own on the shelf."


def test_a_home_made_entry_travels_and_is_named(club):
    gear = {"id": "own.lamp", "name": "Lamp", "cost": 2}
    key = club.ann.figure(1, club.ann.names(1)[0]).key

    def with_lamp(army):
        army = replace(army, carried={"equipment": [gear]})
        return change_unit(army, key, gear=(*army.unit(key).gear, "own.lamp"))

    club.ann.edit(1, with_lamp)
    [item] = club.deliver(club.ann).items()
    assert "It uses home-made entries, at the player's prices: Lamp." in item.lines
    value = club.organiser.league.side(1).value
    club.settle()
    assert club.organiser.league.side(1).value == value + 2


def test_a_copy_refuses_the_organisers_commands(club):
    ann = club.ann
    side, other = ann.league.side(1), ann.league.side(2)
    ruling = adjustments.Adjustment(side=1, vp=5)
    army = replace(rosters.roster(ann.controller.context, side), name="More")
    commands = {
        "change the terms": lambda c: c.change_terms("Limit", limit=999),
        "pair a round": lambda c: c.pair_round("swiss"),
        "add a side": lambda c: c.join(army),
        "retire a side": lambda c: c.toggle_retired(side),
        "call a game off": lambda c: c.cancel(ann.league.fixtures[1]),
        "make a ruling": lambda c: adjustments.adjust(c, ruling, "Because"),
        "make changes to Side 2": lambda c: c.rename_side(other, "Mine", ""),
        "record a game of other sides": lambda c: ann.play({2: [], 3: []}),
        "change that entry": lambda c: c.campaign.journal.void("Void", 2),
    }
    for deed, command in commands.items():
        with pytest.raises(Refusal, match=f"only the organiser can {deed}"):
            command(ann.controller)
    with pytest.raises(Refusal, match="the copy for Side 1, and cannot change Side 3"):
        ann.edit(3, lambda army: remove_unit(army, 2))
    assert (ann.campaign.journal.undo_label, ann.waiting) == ("", [])
    ann.play({1: [], 2: []})
    with pytest.raises(Refusal, match="only the organiser can end the season"):
        seasons.end_season(ann.controller)


def test_bots_act_at_the_organisers_and_not_in_a_copy(club):
    organiser = club.organiser
    organiser.controller.toggle_bot(organiser.league.side(3))
    name = mark(club, 3, Outcome(name="Drill", counters={EXPERIENCE: 3}))
    club.ann.play({1: [], 3: []})
    assert club.ann.figure(3, name).advances == 0
    assert len(club.settle(club.ann).new) == 1
    assert club.ann.figure(3, name).advances == 1
