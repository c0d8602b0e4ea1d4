"""The sets of terms that are saved in the library, their files, and leagues that start from one."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from crusade_manager.app import document_json
from crusade_manager.app.campaigns import store
from crusade_manager.app.naming import MAX_NAME, tidy_name
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.words import counted, listed
from crusade_manager.exchange.files import read_toml, write_bytes
from crusade_manager.league.facts import AgreedTerms, ScenarioSaved
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.term_sets import TermSet, check_set
from crusade_manager.library.kinds import same_name

TERMS = "terms"
FILES = {"Terms": "*.toml"}


class Offer(Struct, frozen=True):
    """Terms that a new league can start from, with a sentence that explains them."""

    term_set: TermSet
    about: str
    is_saved: bool = False
    """The player saved it, so it has a limit and a number of rounds to suggest."""


def read(document: Document) -> TermSet:
    return document_json.decode(document.body, TermSet)


def saved(workspace: Workspace, game: str) -> dict[str, TermSet]:
    """A game's readable sets by id, in the order of their names."""
    found = {}
    for document in workspace.documents(TERMS):
        with suppress(Refusal):  # `library check` reports it.
            found[document.id] = read(document)
    own = ((key, each) for key, each in found.items() if each.game == game)
    return dict(sorted(own, key=lambda pair: pair[1].name.casefold()))


def offers(workspace: Workspace, game: str) -> dict[str, Offer]:
    """By the book, Veterans and a game's saved sets, by id. A game without leagues has none."""
    rules = store.rules_of(workspace.editions[game].game)
    if not isinstance(rules, LeagueRules):
        return {}
    usual, found = AgreedTerms(limit=rules.usual_limit, survival=rules.options.survival), {}
    for key, rule_set in RULE_SETS.items():
        terms = replace(usual, growth_terms=rule_set.terms)
        found[key] = Offer(TermSet(name=rule_set.name, game=game, terms=terms), rule_set.about)
    return found | {key: Offer(s, described(s), True) for key, s in saved(workspace, game).items()}


def described(term_set: TermSet) -> str:
    """What a set holds, as a sentence."""
    terms, growth = term_set.terms, term_set.terms.growth_terms
    counts = {
        "table": len(growth.tables),
        "counter": len(growth.counters),
        "house rule": len(terms.options),
        "scenario": len(term_set.scenarios),
    }
    held = listed(counted(number, noun) for noun, number in counts.items() if number)
    scoring = f"{RULE_SETS[growth.rules].name}, scoring {terms.win}–{terms.draw}–{terms.loss}"
    return f"{scoring}, with {held}." if held else f"{scoring}."


def check(workspace: Workspace, term_set: TermSet) -> None:
    """Refuse a set that cannot be played by, such as one that needs a pack which has gone."""
    catalogue = workspace.editions[term_set.game].catalogue
    with at(term_set.name):
        check_set(term_set, _rules(workspace, term_set.game).options, catalogue)


def start_league(
    workspace: Workspace, name: str, term_set: TermSet, limit: int, rounds: int
) -> store.AnyCampaign:
    """Store a new league that has these terms and their scenarios."""
    check(workspace, term_set)
    terms = asdict(replace(term_set.terms, limit=limit, rounds=rounds))
    scenarios = [ScenarioSaved(scenario=scenario) for scenario in term_set.scenarios]
    return store.create(workspace, name, term_set.game, more=scenarios, **terms)


def save(workspace: Workspace, term_set: TermSet) -> str:
    """Store a set, in place of any of its game's that has its name. Returns its id."""
    term_set = replace(term_set, name=tidy_name(term_set.name, "set of terms"))
    check(workspace, term_set)
    old = next(_namesakes(workspace, term_set), "")
    body = document_json.encode(term_set)
    document = (
        replace(workspace.existing(TERMS, old), body=body)
        if old
        else Document(new_id(), TERMS, body)
    )
    workspace.commit(f"{'Replace' if old else 'Save'} {term_set.name}", [document])
    return document.id


def remove(workspace: Workspace, set_id: str) -> None:
    if document := workspace.document(TERMS, set_id):
        workspace.commit(f"Remove {read(document).name}", removed=[document])


def export_set(workspace: Workspace, term_set: TermSet, path: Path) -> None:
    from crusade_manager.exchange.own_files.terms_file import set_to_toml

    check(workspace, term_set)
    options = _rules(workspace, term_set.game).options
    text = set_to_toml(term_set, options, workspace.editions[term_set.game].catalogue)
    write_bytes(path, text.encode())


def import_set(workspace: Workspace, path: Path, game: str) -> str:
    """Save the set in a file, and return its id. It takes a number if another has its name."""
    from crusade_manager.exchange.own_files.terms_file import set_from_table

    table, rules = read_toml(path), _rules(workspace, game)
    with at(path):
        term_set = set_from_table(table, workspace.editions, rules.options, rules.usual_limit)
        name = tidy_name(term_set.name.strip() or path.stem, "set of terms")
    term_set, number = replace(term_set, name=name), 1
    while old := next(_namesakes(workspace, term_set), ""):
        if saved(workspace, game)[old] == term_set:
            return old
        number += 1
        term_set = replace(term_set, name=f"{name[: MAX_NAME - 8]} ({number})")
    return save(workspace, term_set)


def _namesakes(workspace: Workspace, term_set: TermSet) -> Iterator[str]:
    others = saved(workspace, term_set.game).items()
    return (key for key, other in others if same_name(other.name, term_set.name))


def _rules(workspace: Workspace, game: str) -> LeagueRules:
    rules = store.rules_of(workspace.editions[game].game)
    assert isinstance(rules, LeagueRules)
    return rules
