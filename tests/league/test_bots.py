import pytest
from msgspec.structs import replace

from crusade_manager.league import fixtures, lineups, results, rosters, underdog
from crusade_manager.league.bots.casualties import with_choices
from crusade_manager.league.bots.musters import with_bot_musters
from crusade_manager.league.bots.rivals import rival
from crusade_manager.league.bots.upkeep import upkeep
from crusade_manager.league.facts import Adjusted, Fixture, HandedOver, Loss, Muster
from crusade_manager.league.growth_facts import Outcome, OutcomeApplied
from crusade_manager.league.tables import EXPERIENCE
from tests.league.club import HAND, SORE, VELL, Club, sample_lists, with_unit

GAME = Fixture(id=1, sides=(1, 2))


def bot_club(rules="veterans", army=HAND):
    """A league whose first side is a bot, after one game without losses."""
    club = Club(army, SORE, rules=rules)
    club.add(HandedOver(side=1, bot=True))
    club.play({HAND: [], SORE: []})
    return club


def kill(club, *keys):
    for key in keys:
        club.add(Adjusted(side=1, reason="Plague", figure=key, fate="dead"))


def after_upkeep(club):
    copy = replace(club.context, league=club.journal.state_before(len(club.journal.lines)))
    club.journal = club.journal.also(upkeep(copy, copy.league.side(1), 1))
    return club.side(HAND)


@pytest.mark.parametrize("rules", ["book", "veterans"])
def test_a_bot_replaces_its_dead_and_its_leader_with_a_legal_force_near_the_limit(rules):
    club = bot_club(rules)
    club.add(Adjusted(side=1, reason="A patron", treasury=200))
    kill(club, 1, 2, 3)
    side = after_upkeep(club)
    limit = club.league.terms.limit_in(2)
    assert 0.9 * limit <= side.value <= limit
    assert side.living[side.leader].enlisted.type_name == "Inquisitor"
    assert club.edition.price(club.roster(HAND)).legal


def test_a_poor_bot_buys_followers_before_a_leader():
    club = bot_club()
    club.add(Adjusted(side=1, reason="A patron", treasury=50))
    kill(club, *[*club.side(HAND).living][:-1])
    side = after_upkeep(club)
    assert len(side.living) >= 4
    assert side.leader in side.fallen
    assert side.treasury >= 0


def test_a_bot_buys_nothing_where_the_terms_forbid_it():
    club = bot_club("book")
    club.agree(recruiting=False)
    kill(club, 2, 3)
    living = [*club.side(HAND).living]
    assert [*after_upkeep(club).living] == living


def test_a_bot_takes_its_advances_and_mends_a_scar():
    club = bot_club()
    club.add(Adjusted(side=1, reason="A patron", treasury=200))
    hurt = Outcome(kind="scar", name="Limp", stats={"speed": -1}, counters={EXPERIENCE: 7})
    club.add(OutcomeApplied(side=1, figure=1, name=VELL, outcome=hurt))
    vell = after_upkeep(club).living[1]
    assert (vell.advances, vell.marks_named("scar")) == (2, [])


def test_a_bot_musters_closer_to_the_limit_than_list_order_does():
    club, gains = bot_club("book"), []
    for limit in range(80, 190, 15):
        club.agree(limit=limit)
        usual, own = (
            lineups.lineup(club.context, fixture).armies[0]
            for fixture in (GAME, with_bot_musters(club.context, GAME))
        )
        assert own.unit(1).leader
        assert club.edition.price(own).total <= limit
        gains.append(club.edition.price(own).total - club.edition.price(usual).total)
    assert min(gains) >= 0 < max(gains)


def test_an_underdog_bot_hires_for_the_muster_that_its_opponent_has_chosen():
    club = bot_club()
    kill(club, 2, 3, 4)
    musters = lineups.lineup(club.context, with_bot_musters(club.context, GAME)).musters
    balance = underdog.balances(club.context, GAME, musters)[1]
    assert balance.may_hire - 15 < balance.hired <= balance.may_hire
    few = lineups.with_muster(GAME, Muster(side=2, benched=tuple(range(2, 11))))
    assert not lineups.lineup(club.context, with_bot_musters(club.context, few)).musters[0].hired


def test_a_bot_has_its_medic_tend_the_leader():
    club = bot_club(army=with_unit(sample_lists()[HAND], "Kade", abilities=("medic",)))
    medics = [key for key, traits in club.context.traits(club.roster(HAND)).items() if traits.medic]
    lost = [key for key in club.side(HAND).living if key not in medics]
    draft = results.blank_draft(club.context, GAME)
    own = replace(draft.sides[0], losses=tuple(Loss(figure=key) for key in reversed(lost)))
    chosen = with_choices(club.context, replace(draft, sides=(own, draft.sides[1])), [1]).sides[0]
    tended = [loss.figure for loss in chosen.losses if loss.medic]
    assert 1 in tended
    assert len(tended) == len(medics)
    assert chosen.honoured in medics


def test_a_bots_strength_sets_its_limit_and_makes_nobody_an_underdog():
    club = Club(HAND, rules="veterans")
    army = rival(club.context, 1, 150)
    club.add(replace(rosters.join_fact(club.context, army, bot=True), strength=150))
    lineup = lineups.lineup(club.context, with_bot_musters(club.context, GAME))
    assert [army.limit for army in lineup.armies] == [200, 300]
    assert not underdog.shortfalls(club.context, GAME, lineup.musters)
    club.add(HandedOver(side=2))
    assert lineups.limit_in(club.context, GAME, 2) == 200


def test_rivals_of_one_faction_never_share_a_name():
    club = Club(game="dice-crusade")
    for _ in range(17):
        club.join(rival(club.context, 1, faction="pale-brood"))
    assert len({side.name for side in club.league.active}) == 17


def against_an_easy_bot(own, theirs, **about):
    club = Club(HAND, rules="veterans")
    army = replace(sample_lists()[SORE], limit=150)
    club.add(replace(rosters.join_fact(club.context, army, bot=True), strength=75))
    musters = [Muster(side=1, points=own), Muster(side=2, points=theirs)]
    balances = underdog.balances(club.context, replace(GAME, **about), musters)
    return [underdog.in_words(club.context, balances[side]) for side in (1, 2)]


def test_an_easy_bot_counts_as_what_it_fields():
    assert against_an_easy_bot(140, 150) == ["", ""]
    assert "may hire up to 30 " in against_an_easy_bot(120, 150)[0]
    working = "Its difficulty accounts for 50. It is 30 short (200 − 120 − 50)."
    assert working in against_an_easy_bot(200, 120)[1]


def test_the_hulks_defender_is_told_that_its_hires_come_from_the_scenario():
    assert against_an_easy_bot(126, 136, scenario="aboard-the-hulk", defender=1)[0] == (
        "With the scenario's extra points, its limit is 300 in place of 200, "
        "so it may hire up to 174 for this game (300 − 126)."
    )


def test_a_lone_person_has_no_rematch_to_spare_the_bots_a_raid(monkeypatch):
    names = ("A", "B", "C")
    club = Club(HAND, *(replace(sample_lists()[SORE], name=n) for n in names), rules="veterans")
    for side in (2, 3, 4):
        club.add(HandedOver(side=side, bot=True))
    club.play({HAND: [], "A": []})
    monkeypatch.setattr(fixtures, "_apart", lambda *_: {(2, 3), (3, 2), (2, 4), (4, 2)})
    assert {1, 2} not in [
        {*f.sides} for f in fixtures.pair_round(club.league, "neighbours").fixtures
    ]
