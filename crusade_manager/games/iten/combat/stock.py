"""A troop type as the Resolver offers it, armed as it usually is."""

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import Unit
from crusade_manager.games.iten.catalogue import Armour, Gear, TroopType, Weapon

_TYPICAL_GEAR = {
    # As in the rulebook's two example retinues.
    "inquisitor": ("refractor-shield", "bolt-pistol", "power-weapon"),
    "interrogator": ("carapace-armour", "laspistol", "sword"),
    "space-marine": ("bolter", "bolt-pistol", "chainsword"),
    "death-cult-assassin": ("power-weapon",),
    "chaos-agent": ("refractor-shield", "autogun", "daemon-weapon"),
    "chaos-space-marine": ("bolter", "bolt-pistol", "power-weapon"),
    "fallen-guardsman": ("flak-jacket", "lasgun"),
    "chaos-cultist": ("flak-jacket", "laspistol", "combat-knife"),
    "unapproved-psyker": ("combat-knife",),
    # Our own choice.
    "adeptus-arbites": ("carapace-armour", "shotgun", "shockmaul"),
    "approved-psyker": ("laspistol",),
    "chaos-cult-assassin": ("power-weapon",),
    "hive-ganger": ("autogun",),
}
"""For the types that arrive in a list unarmed, so that a player buys their weapons."""


def stock_unit(catalogue: Catalogue, troop: TroopType) -> Unit:
    """A type with all that it arrives with and, if that includes no weapon, its typical gear.

    Without any, it has a Lasgun, unless it may carry no gun or fights with its powers.
    """
    gear = troop.usual_gear
    if not catalogue.among(gear, Weapon):
        shoots = troop.weapons == "any" and troop.psyker != "must"
        typical = _TYPICAL_GEAR.get(troop.id, ("lasgun",) if shoots else ())
        worn = catalogue.among(gear, Armour)
        items = catalogue.among(typical, Gear)
        gear += tuple(item.id for item in items if not (worn and isinstance(item, Armour)))
    powers = troop.usual_powers if troop.psyker == "must" else ()
    return Unit(type=troop.id, gear=gear, abilities=troop.usual_abilities, powers=powers)
