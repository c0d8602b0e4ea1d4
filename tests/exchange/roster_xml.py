"""Small rosters in BattleScribe's layout."""


def selection(kind, name, *children, number=1, profile="", own_name="", profiles=(), categories=()):
    """`profile` is the type of a profile under its own name. `profiles` are (name, type) pairs."""
    pairs = [(name, profile), *profiles] if profile else profiles
    listed = "".join(f'<profile name="{n}" typeName="{type_name}"/>' for n, type_name in pairs)
    tags = "".join(f'<category name="{category}"/>' for category in categories)
    return (
        f'<selection type="{kind}" name="{name}" number="{number}" customName="{own_name}">'
        f"<selections>{''.join(children)}</selections><profiles>{listed}</profiles>"
        f"<categories>{tags}</categories></selection>"
    )


def weapon(name, number=1):
    return selection("upgrade", name, number=number, profile="Weapon")


def roster(*selections, army="Imperium - Adeptus Astartes"):
    """The selections are in a force within a force."""
    inner = f'<force catalogueName="{army}"><selections>{"".join(selections)}</selections></force>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<roster name="Patrol" xmlns="http://www.battlescribe.net/schema/rosterSchema">'
        f"<forces><force><forces>{inner}</forces></force></forces></roster>"
    )


PATROL = roster(
    selection("upgrade", "Battle Size", selection("upgrade", "Small")),
    selection(
        "unit",
        "Line Squad",
        selection("model", "Sergeant", weapon("Relic chainsword"), own_name="Kade"),
        selection("model", "Marine", weapon("Boltgun", 4), weapon("Zap stick"), number=4),
        selection("upgrade", "Chapter Colours"),
    ),
)


def squad(name, *models, categories=("Infantry",)):
    return selection("unit", name, *models, categories=categories)


def model(name, *weapons, number=1, categories=()):
    """`number` models, each with one of each of these weapons."""
    arms = (weapon(each, number) for each in weapons)
    return selection("model", name, *arms, number=number, categories=categories)


_MOB = squad(
    "Boyz",
    model("Boss Nob", "Slugga", "Power klaw", "Stikkbombs"),
    model("Ork Boy w/ Slugga &amp; Choppa", "Slugga", "Choppa", "Stikkbombs", number=18),
    model("Ork Boy w/ Big Shoota", "Big shoota", "Stikkbombs"),
)
WAAAGH = roster(
    selection("upgrade", "Clan", selection("upgrade", "Rust Tusks"), categories=["Configuration"]),
    model("Gorzag da Loud", "Twin slugga", "Gorzag's klaw", categories=["Character", "Warboss"]),
    model("Weirdboy", "Weirdboy staff", categories=["Character", "Psyker"]),
    _MOB,
    _MOB,
    squad("Gretchin", model("Gretchin", "Grot blaster", number=10)),
    squad("Lootas", model("Loota", "Deffgun", number=4), model("Spanner", "Zappy wotsit")),
    model("Trukk", "Big shoota", categories=["Vehicle"]),
    model("Scrap Stomper", "Stomper klaw", categories=["Vehicle"]),
    army="Xenos - Orks",
)
"""An Ork army of 59 models, with one stand-in and one unknown weapon."""
