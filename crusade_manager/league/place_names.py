"""Names for territories that suit their ground. Each is two short words, to fit on a map."""

from collections.abc import Collection
from random import Random

from crusade_manager.core.grounds import Ground

_WORDS: dict[Ground, tuple[str, str]] = {
    "mixed": (
        "Gallows Pilgrim Carrion Harrow Deserter's Lantern Widow's Tallow Vigil Bitter Warden's "
        "Crow Muster Picket Hangman's Beacon Sorrow Drover's Tithe Last",
        "March Reach Ridge Crossing Vale Downs Fields Heights Ford Moor",
    ),
    "town": (
        "Penitent Curfew Ration Candle Beggar's Censer Ledger Sexton Pauper's Vesper Bailiff "
        "Dirge Alms Debtor's Gaslight Psalm Cloister Toll Pillory Matins",
        "Gate Spire Row Ward Stacks Market Warrens Cross Habs Quarter",
    ),
    "works": (
        "Slag Piston Cinder Rivet Crucible Sump Anvil Furnace Cobalt Boiler Brass Dynamo Pitch "
        "Sulphur Gantry Clinker Solder Turbine Bellows Tar",
        "Foundry Yards Works Refinery Forge Mills Depot Pits Sidings Smelter",
    ),
    "woods": (
        "Blight Thorn Spore Hemlock Strangle Canker Briar Mildew Gloam Leech Weeping Wormwood "
        "Nettle Moth Fever Adder Bramble Murk Ironbark Whisper",
        "Wood Thicket Weald Tangle Grove Forest Hollow Wilds Holt Pines",
    ),
    "ruins": (
        "Fallen Broken Martyr's Silent Sunken Burnt Heretic's Roofless Nameless Toppled Forsaken "
        "Shattered Tyrant's Unsung Gutted Buried Traitor's Blind Mourner's Riven",
        "Basilica Bastion Abbey Archive Citadel Vaults Shrine Palace Ossuary Keep",
    ),
    "wastes": (
        "Ash Glass Salt Rust Bone Scoured Thirst Fallout Howling Bleached Caustic Static Dust "
        "Shrapnel Pale Lye Blister Mirage Flint Scorched",
        "Flats Barrens Wastes Dunes Pans Expanse Basin Craters Drifts Plain",
    ),
}


def place_name(random: Random, ground: Ground, taken: Collection[str]) -> str:
    """A name that is not `taken`, made of the words that those names use least.

    Each ground has as many names as a map can have territories.
    """
    used = [word for name in taken for word in name.split()]
    firsts, lasts = (
        sorted(words.split(), key=lambda word: (used.count(word), random.random()))
        for words in _WORDS[ground]
    )
    names = (f"{first} {last}" for first in firsts for last in lasts)
    return next(name for name in names if name not in taken)
