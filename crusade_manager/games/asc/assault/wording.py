"""An assault in words, the same on the screen, on paper and on the command line."""

from crusade_manager.core.words import capital, counted, listed, points
from crusade_manager.games.asc.assault.artifacts import ARTIFACTS
from crusade_manager.games.asc.assault.boxes import box_name
from crusade_manager.games.asc.assault.engagement import Condition, Ending, Engagement, Party, Tile
from crusade_manager.games.asc.assault.marks import MARKS
from crusade_manager.games.asc.assault.state import Assault, Member, PastBattle, Stage
from crusade_manager.games.asc.assault.victory import Verdict, verdict_of
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TYRANIDS
from crusade_manager.games.asc.profiles import Profile

STEPS: tuple[Stage, ...] = (
    "marine-deployment", "exploration", "encounters", "tyranid-deployment", "reinforcements",
)  # fmt: skip
STAGE_NAMES: dict[Stage, str] = {
    "joining": "Choosing the forces",
    "marine-setup": "Marine set-up",
    "tyranid-setup": "Tyranid set-up",
    "marine-deployment": "Marine deployment",
    "exploration": "Exploration",
    "encounters": "Encounters",
    "tyranid-deployment": "Tyranid deployment",
    "reinforcements": "Reinforcements",
}
ENDING_NAMES: dict[Ending, str] = {
    "cleared": "Board cleared",
    "withdrew": "Withdrew",
    "driven-back": "Driven back",
    "wiped-out": "Wiped out",
}
_AWAY = {"captured": "Captured", "medics": "With the Medics"}


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def summary(state: Assault) -> str:
    """Where the assault stands, in a line that holds no secret."""
    size = state.setup.size
    score = f"{points(state.vp)} of {size.victory_level} VP"
    if state.clock.stage == "joining":
        missing = (f"the {SIDE_NAMES[side]}" for side in state.missing_sides())
        return f"{size.marines} points against {size.tyranids}. Waiting for {listed(missing)}."
    if verdict := verdict_of(state):
        return f"{victory(state, verdict)} on turn {state.clock.turn}, at {score}."
    stage = STAGE_NAMES[state.clock.stage]
    when = f"Turn {state.clock.turn}, {stage}" if state.clock.turn else stage
    return f"{when}. {score} after {counted(len(state.fought), 'battle')}."


def export_warning(state: Assault) -> str:
    """What an exported file gives away while the assault goes on. Empty once it is over."""
    if verdict_of(state):
        return ""
    return (
        "The file holds both sides' secrets: the Hive Network, the Tyranids' roster and the order"
        " of every deck. Whoever has it can see them, so keep it from the players until the end."
    )


def victory(state: Assault, verdict: Verdict) -> str:
    """The headline that names the winner."""
    return f"Victory for {state.forces[verdict.winner].name}"


def versus_line(state: Assault) -> str:
    return " against ".join(state.forces[s].name for s in (MARINES, TYRANIDS) if s in state.forces)


def place_of(state: Assault, counter: str) -> str:
    """Where a counter is: its box, or "Imprisoned"."""
    place = "Imprisoned" if counter in state.clock.imprisoned else box_name(state.boxes[counter])
    return capital(place)


def effects_of(condition: Condition) -> list[tuple[str, str]]:
    """The name and the rule of each lasting effect and artifact."""
    return [*(MARKS[m] for m in condition.marks), *(ARTIFACTS[a] for a in condition.artifacts)]


def points_left(profile: Profile, condition: Condition) -> list[str]:
    """Such as "Fate 1 of 3", for each kind of point that a model has."""
    points = (
        ("Fate", profile.fate, condition.fate_spent),
        ("Psi", profile.psi, condition.psi_spent),
    )
    return [f"{name} {had - spent} of {had}" for name, had, spent in points if had]


def status_labels(member: Member) -> list[str]:
    """The names of a model's absence, lasting effects and artifacts."""
    away = [_AWAY[member.away]] if member.away else []
    return [*away, *(name for name, _ in effects_of(member.condition))]


def status_text(state: Assault, member: Member) -> str:
    """A model's condition and points in a line. Empty if there is nothing to say of him."""
    if member.condition.lost:
        return "Lost"
    points = points_left(state.card_profile(member), member.condition)
    return ", ".join((*status_labels(member), *points))


def outcome_text(fought: PastBattle) -> str:
    """How a battle ended for the Marines, in a few words."""
    if fought.objective and fought.ending == "cleared":
        return "Destroyed" if fought.destroyed else "Captured"
    how = "beaten off" if fought.ending == "cleared" else ENDING_NAMES[fought.ending].lower()
    return f"Destroyed, then {how}" if fought.destroyed else capital(how)


def briefing(state: Assault, engagement: Engagement) -> list[tuple[str, str]]:
    """How the battle is set up, fought and won."""
    if engagement.objective is None:
        return [
            (
                "Set-up",
                "Sections 1 to 5 are laid out. The recon squad stands spaced out in the middle of"
                " section 2, and the Tyranids on sections 3 to 5. The Tyranids go first.",
            ),
            ("Help", "Each Marine turn, a 12 brings on one squad of the Assault Force."),
            ("The end", "The Marines kill every ambusher, or withdraw by the entry section."),
        ]
    cards = (card for card in state.setup.cards.values() if card.sort == "objective")
    card = next(card for card in cards if card.objective == engagement.objective)
    cysts = "no cysts" if engagement.objective == "teleporter-nexus" else "2 cysts"
    armour = state.setup.armour.get(engagement.objective, "?")
    lines = [
        (
            "Set-up",
            f"Six hidden sections, with the objective (armour {armour}) on section 2, and {cysts}."
            " No blip or cyst is on the entry section or the one it joins. The Marines go first.",
        ),
        (engagement.title, card.reminder),
        ("The end", "To capture it, leave no enemy and no cyst. To destroy it scores as much."),
    ]
    if not engagement.nexus_fallen:
        lines.append(("Teleporting", "Two extra actions bring in a blip from the Hive Network."))
    if engagement.synapse_fallen:
        lines.append(("Synapse fallen", "The Tyranids roll for extra actions at −2."))
    return lines


def arrival_text(party: Party) -> str:
    if party.arrival == "reinforcement":
        return "May teleport in" if party.teleports else "May arrive on a 12"
    return "Teleported in" if party.arrival == "teleported" else "Starts the battle"


def tile_name(tile: Tile) -> str:
    return str(tile.section or "Entry")
