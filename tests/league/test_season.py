"""The rules of a season's course, and how its story is told."""

import pytest
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Heading
from crusade_manager.core.words import day_in_words
from crusade_manager.league import facts, fixtures, rounds, season, story
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.differences import differences
from crusade_manager.league.standings import champions
from tests.league.club import GALL, HAND, NINE, SORE, TITHE, VELL, Club, lost


@pytest.fixture
def club():
    return Club(HAND, SORE, NINE, TITHE, rules="veterans")


def pair(club, **more):
    club.add(paired := fixtures.pair_round(club.league, "swiss", **more))
    return paired


def told(blocks):
    """Each heading and paragraph as one line."""

    def text(block):
        if isinstance(block, Heading):
            return block.text
        content = block.content
        return content if isinstance(content, str) else " ".join(span.text for span in content)

    return [*map(text, blocks)]


@pytest.mark.parametrize(
    ("day", "words"), [("2027-01-05", "5 January 2027"), ("", ""), ("2027-13-05", "2027-13-05")]
)
def test_a_date_is_written_out(day, words):
    assert day_in_words(day) == words


def test_a_round_that_is_wholly_called_off_is_paired_again(club):
    first, second = pair(club).fixtures
    club.add(facts.Cancelled(fixture=first.id))
    assert club.league.next_round == 2
    club.add(facts.Cancelled(fixture=second.id))
    assert club.league.next_round == 1
    _, second = pair(club).fixtures
    club.play({HAND: [], SORE: []})
    club.add(facts.Cancelled(fixture=second.id))
    assert (club.league.fixtures, club.league.next_round) == ({}, 2)


def test_no_round_follows_the_final_and_a_tie_for_it_is_pointed_out(club):
    club.play({HAND: [], SORE: []}, winner=HAND)
    assert season.final_ties(club.league)[0].startswith(f"{NINE} is level with {SORE}")
    club.add(season.final_fixture(club.league))
    with pytest.raises(Refusal, match="after the final"):
        pair(club)


def test_a_declared_title_moves_only_with_a_correction(club):
    game = club.play({HAND: [], SORE: []}, winner=HAND)
    club.add(season.end_fact(club.league))
    club.add(facts.Retired(side=1))
    club.agree(win=0, loss=5)
    assert champions(club.league) == [club.side(HAND)]
    other_way = club.game({HAND: [], SORE: []}, before=game, winner=SORE)
    changes = differences(club.league, club.journal.correct("Fix", game, other_way).state)
    assert "It gives up the title" in changes[HAND]
    assert "It takes the title" in changes[SORE]
    club.add(facts.SeasonBegun(limit=200))
    changes = differences(club.league, club.journal.correct("Fix", game, other_way).state)
    assert changes["The season"] == [f"Champion of season 1: {HAND} → {SORE}"]


def test_a_league_that_pairs_no_rounds_still_comes_to_its_end():
    club = Club(HAND, SORE)
    club.agree(rounds=2)
    advised = []
    for _ in range(2):
        club.play({HAND: [], SORE: []})
        advised.append(rounds.next_step(club.league).commands[0])
    assert advised == ["pair", "end"]
    assert [each.name for each in rounds.rounds_of(club.league, club.journal.entries)] == [
        "Round 1",
        "Round 2",
    ]


def test_a_round_is_told_in_sentences_with_notes_in_their_place(club):
    club.agree(dates=("2027-01-05",))
    club.add(facts.Noted(text="It begins."))
    pair(club, absent={4})
    sore = [lost("Corporal Rusk", 1, by_figure="Kade"), lost(GALL, 6)]
    hand = {"vp": 12, "honour": "Kade", "notes": "At last"}
    club.play({HAND: hand, SORE: sore}, winner=HAND, date="2027-01-05", scenario="Assassination")
    club.add(facts.Adjusted(side=2, points=-1, reason="Late"))
    unsaid = club.add(facts.Noted(text="Unsaid"))
    club.journal = club.journal.void("Void", unsaid)
    assert told(story.rounds(club.league, club.journal.entries)) == [
        "Before the first game",
        "It begins.",
        "Round 1, 5 January 2027",
        f"{HAND} beat {SORE} 12–0 in Assassination. {HAND} lost nobody. The honours went to Kade. "
        f"{SORE} had 2 figures taken out. Corporal Rusk was killed by Kade. {GALL} soon "
        "recovered. (Game 1)",
        f"{HAND} writes: “At last”",
        f"The organiser gave {SORE} −1 in league points: Late",
        f"The bye went to {NINE}. {TITHE} was away.",
    ]
    assert told(story.fallen(club.league))[1] == (
        f"Corporal Rusk (Fallen Guardsman) of {SORE} fell to Kade of {HAND} in round 1, "
        "after 1 game."
    )
    assert told(story.heroes(club.league))[1].startswith(
        f"Kade (Interrogator) of {HAND} has fought 1 game, taken out 1 enemy and earned 4"
    )


@pytest.mark.parametrize(
    ("changes", "vp", "sentence"),
    [
        ({}, 3, "A and B drew 3–3 in Raid."),
        ({}, 2, "A and B drew in Raid, with 3 and 2 VP."),
        ({"winner": 2}, 1, "B beat A 1–3 in Raid."),
        ({"allied": True}, 0, "A and B lost together in Raid, with 3 and 0 VP."),
    ],
)
def test_every_kind_of_result_has_its_sentence(changes, vp, sentence):
    sides = tuple(
        facts.SideResult(muster=facts.Muster(side=side), name=name, vp=score)
        for side, name, score in ((1, "A", 3), (2, "B", vp))
    )
    game = facts.GameResult(sides=sides, scenario_name="Raid")
    assert story.outcome(replace(game, **changes)) == sentence


def test_a_seasons_story_has_only_its_own_dead(club):
    club.play({HAND: [lost(VELL, 1)], SORE: []})
    club.add(season.end_fact(club.league))
    club.add(facts.SeasonBegun(limit=200))
    kade = club.figure(HAND, "Kade").key
    club.add(facts.Adjusted(side=1, figure=kade, fate="dead", reason="Lost in the move"))
    _, dead = told(story.fallen(club.league))
    assert dead.startswith(f"Kade (Interrogator) of {HAND} died by the organiser's ruling")


def test_the_chronicle_tells_of_the_final_and_each_season(club):
    club.play({HAND: [], SORE: [lost("Orm", 6, by_figure="Kade")]}, winner=HAND)
    club.add(final := season.final_fixture(club.league))
    club.play({club.league.side(side).name: [] for side in final.sides}, winner=HAND)
    club.add(season.end_fact(club.league))
    *_, game, end = chronicle(club.league, club.journal.history)
    assert game.title.startswith("Game 2, the final, ")
    assert end.lines[:2] == (f"{HAND} is the champion.", f"Most kills: Kade of {HAND}, with 1.")
    club.add(facts.SeasonBegun(limit=220, rounds=3))
    *_, end, start = chronicle(club.league, club.journal.history)
    assert (end.title, end.lines) == ("Season 1 ends", (f"The title went to {HAND}.",))
    assert (start.title, *start.lines) == (
        "Season 2 begins",
        "The limit starts at 220 points, and there will be 3 rounds.",
    )
