"""Which piece to pick and which command to arm for the player, and what a command still needs."""

from collections.abc import Iterable, Mapping

from crusade_manager.battle.orders import Command, Menu
from crusade_manager.battle.picture import Picture, Piece


def needs_input(command: Command) -> bool:
    """Whether the player has anything to say beyond choosing it."""
    return bool(command.aims or command.spots or command.fields or command.helpers)


def can_aim_at(command: Command | None, piece: int) -> bool:
    return command is not None and any(aim.piece == piece for aim in command.aims)


def is_attack(command: Command, pieces: Mapping[int, Piece]) -> bool:
    """Whether it is aimed at a piece of another side than its actor's."""
    if command.umpire or not command.aims:
        return False
    actor, target = pieces.get(command.order.actor), pieces.get(command.aims[0].piece)
    return actor is None or target is None or actor.side != target.side


def first_move(commands: Iterable[Command]) -> Command | None:
    """The first ordinary move on the board, if there is one."""
    return next((command for command in commands if command.moves and command.spots), None)


def next_to_act(menu: Menu, picture: Picture, first: int, insist: bool = False) -> int:
    """The piece to pick unasked: `first` or the next that is waiting, or 0.

    Those that are off the board, and those that have had a go, come last. `first` is no exception
    if it has had a go, unless the caller may `insist`: another go can cost an extra action.
    """
    placed = {piece.id for piece in picture.pieces if piece.at}

    def rank(piece: int) -> tuple[bool, bool, bool, bool, int]:
        wanted = piece == first and (insist or piece not in menu.again)
        return not wanted, piece not in placed, piece in menu.again, piece < first, piece

    return min(menu.waiting, key=rank, default=0)


def usual_command(commands: Iterable[Command], pieces: Mapping[int, Piece]) -> Command | None:
    """The command to arm unasked: the first move, placing, or attack that has a chance.

    Any other could turn a stray click into harm, as a grenade or a power would.
    """
    for command in commands:
        if command.umpire or command.ends or command.risky:
            continue
        if command.spots and (command.moves or command.places):
            return command
        if is_attack(command, pieces) and any(aim.chance != 0 for aim in command.aims):
            return command
    return None
