import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists, open_list
from crusade_manager.app.rules import entries, packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import add_unit, change_unit
from crusade_manager.games import GAMES

PACK = """\
format = 1
pack = "Void Wardens"
game = "iten"

[[faction]]
id = "wardens"
name = "Wardens of Łódź"
gear = ["arc-lance"]

[[weapon]]
id = "arc-lance"
name = "Arc Lance"
bonus = 2
cost = 4
"""


def catalogue_of(workspace, game="iten"):
    return workspace.editions[game].catalogue


def create(workspace, kind_key, faction="", home="", **values):
    catalogue = catalogue_of(workspace)
    kind = next(kind for kind in catalogue.kinds if kind.key == kind_key)
    entry = replace(entries.new_entry(catalogue, kind, faction), **values)
    packs.save_entry(workspace, "iten", entry, "New", home)
    return entry


def edit(workspace, entry_id, key, value, game="iten"):
    edition = workspace.editions[game]
    entry = entries.edited(edition, edition.catalogue[entry_id], key, value)
    packs.save_entry(workspace, game, entry, "Edit")
    return catalogue_of(workspace, game)[entry_id]


@pytest.fixture
def pack_file(tmp_path):
    def written(text=PACK, encoding="utf-8"):
        path = tmp_path / "pack.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return written


@pytest.mark.parametrize("game", GAMES)
def test_a_new_entry_of_every_kind_can_be_described_offered_priced_and_printed(workspace, game):
    faction = ""
    for kind in catalogue_of(workspace, game).kinds:
        if not packs.is_single(workspace.editions[game], kind):
            entry = entries.new_entry(catalogue_of(workspace, game), kind, faction)
            packs.save_entry(workspace, game, entry, "New")
            entries.described(catalogue_of(workspace, game), entry)
            faction = faction or entry.id
    edition = workspace.editions[game]
    army = edition.rules.new_list(edition.catalogue, "Trial", faction)
    for offer in edition.rules.offers(edition.catalogue, army):
        if offer.unit.type not in edition.built_in:
            army = add_unit(army, offer.unit)
    assert len(edition.price(army).units) == len(army.units) > 0
    assert all(lay.sheet(edition.catalogue, army).blocks for lay in edition.rules.layouts.values())


def test_a_corrected_estimate_loses_its_mark_and_can_be_put_back(workspace):
    shipped = catalogue_of(workspace)["lascannon"]
    corrected = edit(workspace, "lascannon", "cost", 14)
    assert (corrected.cost, corrected.is_estimate("cost")) == (14, False)
    assert corrected.is_estimate("range")
    packs.remove_entry(workspace, "iten", "lascannon")
    assert catalogue_of(workspace)["lascannon"] == shipped


def test_typing_the_old_value_again_leaves_nothing_in_the_pack(workspace):
    game = "rules-crusade"
    troop = next(e for e in catalogue_of(workspace, game).in_slot("type") if "all" in e.estimate)
    changed = edit(workspace, troop.id, "move", troop.move + 1, game)
    assert (changed.is_estimate("move"), changed.is_estimate("hits")) == (False, True)
    assert edit(workspace, troop.id, "move", troop.move, game) == troop
    assert packs.owners(workspace, game) == {}


def test_a_saved_list_is_told_of_a_correction(workspace):
    army = next(a for a in samples(workspace.editions, "iten") if a.name == "The Quiet Hand")
    (list_id,) = add_lists(workspace, "Add", [army])
    edit(workspace, "hellgun", "cost", 9)
    assert "Hellgun" in open_list(workspace, list_id).pack_changes.changes[0]


def test_a_list_is_told_when_the_price_of_a_size_changes(workspace):
    game = "rules-crusade"
    army = samples(workspace.editions, game)[0]
    army = change_unit(army, 1, profile={"size": "big"})
    (list_id,) = add_lists(workspace, "Add", [army])
    edit(workspace, "big", "cost", 30, game)
    assert open_list(workspace, list_id).pack_changes.changes[0].startswith("Big: ")


def test_an_entry_that_is_needed_stays_and_says_by_what(workspace):
    faction = create(workspace, "faction", name="Wardens")
    create(workspace, "type", faction.id, name="Picket")
    with pytest.raises(Refusal, match=r"Wardens is needed by Picket \(Retinue, in My rules\)"):
        packs.remove_entry(workspace, "iten", faction.id)
    assert faction.id in catalogue_of(workspace)


def test_packs_that_depend_on_each_other_are_binned_and_restored_in_order(workspace):
    faction = create(workspace, "faction", name="Wardens")
    (first,) = packs.packs(workspace)
    second = packs.add_pack(workspace, "iten")
    troop = create(workspace, "type", faction.id, second, name="Picket")
    with pytest.raises(Refusal, match="needed by Picket"):
        packs.bin_pack(workspace, first)
    packs.bin_pack(workspace, second)
    packs.bin_pack(workspace, first)
    with pytest.raises(Refusal, match="restore My rules first: Picket"):
        packs.restore_pack(workspace, second)
    packs.restore_pack(workspace, first)
    packs.restore_pack(workspace, second)
    assert catalogue_of(workspace)[troop.id] == troop


def test_an_exported_pack_stands_alone(workspace, tmp_path):
    faction = create(workspace, "faction", name='The "Wardens"')
    create(workspace, "weapon", name="Unrelated")
    second = packs.add_pack(workspace, "iten")
    troop = create(workspace, "type", faction.id, second, name="Picket", most=2)
    packs.export_pack(workspace, second, tmp_path / "out.toml")
    other = Workspace(tmp_path / "other.sqlite")
    pack_id, overridden = packs.import_pack(other, tmp_path / "out.toml")
    assert (packs.entries_of(packs.open_pack(other, pack_id)), overridden) == ([faction, troop], [])
    assert packs.import_pack(other, tmp_path / "out.toml")[0] == pack_id
    other.close()


def test_a_later_edition_of_a_pack_wins_and_says_what_it_changes(workspace, pack_file):
    packs.import_pack(workspace, pack_file())
    _, overridden = packs.import_pack(workspace, pack_file(PACK.replace("cost = 4", "cost = 6")))
    assert (overridden, catalogue_of(workspace)["arc-lance"].cost) == (["Arc Lance"], 6)
    workspace.undo()
    assert catalogue_of(workspace)["arc-lance"].cost == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_on_windows_reads_the_same(workspace, pack_file, encoding):
    packs.import_pack(workspace, pack_file(PACK.replace("\n", "\r\n"), encoding))
    assert catalogue_of(workspace)["wardens"].name == "Wardens of Łódź"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format 2"),
        ('game = "iten"', "", '"game" is missing'),
        ('pack = "Void Wardens"', "", "this is not a pack"),
        ("bonus = 2", "bonus = 200", 'weapon "Arc Lance": bonus: 200 is out of range'),
        ("bonus = 2", "bonsu = 2", "Did you mean bonus"),
        ('["arc-lance"]', '["arc-lanse"]', 'gear: unknown id "arc-lanse"'),
        ('id = "wardens"', 'id = "bolter"', 'the id "bolter" belongs to Bolter'),
        ("cost = 4", 'cost = 4\n[[tariff]]\nid = "t"\nname = "T"', "a game has one price table"),
    ],
)
def test_a_faulty_pack_is_refused_and_changes_nothing(workspace, pack_file, old, new, message):
    with pytest.raises(Refusal, match=rf"pack\.toml: .*{message}"):
        packs.import_pack(workspace, pack_file(PACK.replace(old, new)))
    assert packs.packs(workspace) == {}


def test_a_change_to_a_built_in_entry_stays_out_of_an_armys_pack(workspace):
    catalogue = workspace.editions["iten"].catalogue
    faction = entries.new_entry(catalogue, catalogue.kind_for("faction"), "")
    army = packs.add_filled_pack(workspace, "New", "iten", "Void Crew", [faction])
    for name in ("bolter", "sword"):
        packs.save_entry(workspace, "iten", replace(catalogue[name], cost=9), "Edit")
    homes = packs.owners(workspace, "iten")
    assert homes["bolter"] == homes["sword"] != army
    assert packs.open_pack(workspace, homes["bolter"]).name == "My rules"
