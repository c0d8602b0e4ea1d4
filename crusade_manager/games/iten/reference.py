"""The rules of play on one page, as the app rules on them."""

from crusade_manager.core.sheets import Column, Definitions, Heading, Paragraph, Sheet, Table, Text
from crusade_manager.games.iten.profiles import TRAIT_REMINDERS, Reminder


def using_powers(can_be_possessed: bool = True) -> Reminder:
    """How a psyker uses a power. A Daemonhost cannot be possessed."""
    text = (
        "One a turn, before or after moving, and not in melee. Pass a Grit roll or do nothing more"
        " this turn."
    )
    risk = " After a natural 1, pass another or be possessed for 1D6 turns."
    return Reminder("Using a power", text + risk if can_be_possessed else text)


_DAMAGE = {
    "1–2": "Armour −1",
    "3–4": "Roll to hit one aboard",
    "5–6": "A weapon is lost",
    "7": "No turns to one side",
    "8": "No forward or no reverse",
    "9": "Cannot slow down",
    "10": "Cannot move",
    "11": "Fire: all must get out",
    "12+": "Explodes: all roll Grit",
}
VEHICLE_DAMAGE = (
    Paragraph((Text("Vehicle damage:", "bold"), Text("1D6 + the hit's margin over the Armour."))),
    Table(tuple(Column(score, 1, "centre") for score in _DAMAGE), ((tuple(_DAMAGE.values()),),)),
)


def _roll(name: str, text: str) -> Paragraph:
    return Paragraph((Text(name, "bold"), Text(text)))


_MOVEMENT = (
    ("Move", 'Up to 6" + Speed. Any soft cover on the way costs 1", any hard cover 3".'),
    ("Contact", "Touching a foe's base ends the move of both and starts a melee."),
    ("Leaving a melee", "The foe strikes a free blow, unless another figure is also fighting it."),
    (
        "Terror",
        "To charge a Terrifying foe, pass a Grit roll or stay put. When charged by one, pass or"
        ' fall back 1D6".',
    ),
    using_powers().definition,
    (
        "Jump packs",
        "Ignore terrain. A jump that starts or ends in hard cover takes a Grit roll: a failure"
        " lies down for the turn.",
    ),
)
_SHOOTING = (
    (
        "Targets",
        "Name them all before measuring. No firing into your own side's melee. Vehicles block"
        " sight; figures do not.",
    ),
    (
        "Add to Armour",
        "Soft cover +1, hard cover +2, only half in view +1, and the Speed bonus of a target that"
        " moved.",
    ),
    ("Deep cover", 'More than 3" inside, a figure cannot shoot out or be shot from outside.'),
    ("Torrent of Fire", "One figure rolls, with +1 for each that joins in. One hit at most."),
    (
        "Run",
        'In place of shooting, with no foe in sight: 1D6" + Speed, not into contact and not in'
        " hard cover.",
    ),
    *(TRAIT_REMINDERS[trait].definition for trait in ("pistol", "crewed", "flame", "grenade")),
    ("Power or Terminator Armour", "Its wearer needs no crew for a weapon."),
)
_MELEE = (
    ("Outnumbering", "Each attacker has +1. The lone figure picks whom to strike."),
    ("Ganging up", "One attacker rolls, with a further +1 for each helper."),
    ("Splitting", "FV may be shared among foes in contact. The weapon counts for each blow."),
    ("Weapons", "Only one without a range adds its bonus. Cover and Speed count for nothing."),
)
_GRIT = Table(
    (Column("Die against Grit", 1), Column("After a hit", 2.4), Column("After the game", 1.6)),
    (
        (("Above", "Unharmed", "Back for the next game"),),
        (("Equal", "Knocked down: does nothing more this turn", "Misses the next game"),),
        (("Below", "Out of the game", "Dead"),),
    ),
)
_DOWN = (
    ("Knocked down", "Attacks on it have +2, and its Grit die is not modified."),
    (
        "Standing up",
        "Next turn, roll above Grit: medium armour −1, heavy −2, very heavy −3. A 6 always stands.",
    ),
)
_VEHICLES = (
    (
        "Driving",
        '6", or 12" flat out; fast ones 9" or 18". Half speed in soft cover, and no hard cover.'
        ' Skimmers fly over both. Beyond 6", only mounted weapons fire.',
    ),
    (
        "Bailing out",
        'Pass a Grit roll or be knocked down. Over 9", or from a skimmer, failing means out.',
    ),
    (
        "Ramming",
        'A figure: +3. A vehicle: +1 for each 2" moved (with a ram, +2 for each 3"), and it hits'
        " back at +2.",
    ),
)

SHEET = Sheet(
    title="In the Emperor's Name",
    subtitle="In each phase of a turn, the players act in initiative order.",
    corner="Quick reference",
    blocks=(
        Heading("1 · Initiative"),
        _roll("1D6 + the Leader's Speed.", "The highest acts first. Reroll ties."),
        Heading("2 · Movement"),
        Definitions(_MOVEMENT),
        Heading("3 · Shooting"),
        _roll("1D6 + SV + weapon bonus", "hits if it reaches the Armour. A natural 1 misses."),
        Definitions(_SHOOTING),
        Heading("4 · Melee"),
        _roll("1D6 + FV + weapon bonus", "hits in the same way. All blows land at once."),
        Definitions(_MELEE),
        Heading("The Grit roll"),
        _roll("1D6 − the weapon's Grit penalty", "after a hit; 1D6 after the game for each loss."),
        _GRIT,
        Definitions(_DOWN),
        Heading("Vehicles"),
        Definitions(_VEHICLES, columns=3),
        *VEHICLE_DAMAGE,
    ),
)
