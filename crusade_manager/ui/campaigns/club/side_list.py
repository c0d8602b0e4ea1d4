"""One side as a list: printing, sharing and saving it, and updating the side from a list."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from crusade_manager.app.campaigns.club import my_side
from crusade_manager.app.campaigns.league import side_lists
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.app.lists import store as lists
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.state import Side
from crusade_manager.ui.campaigns.dialogs import JoinDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.context_menu import MenuItem, open_context_menu
from crusade_manager.ui.widgets.controls import button

_UPDATING = (
    "The list becomes a draft, for you to look over and confirm. A figure of the same name and "
    "type keeps its career. The others are recruited or dismissed."
)


def list_button(
    shell: Shell, controller: LeagueController, side: Callable[[], Side]
) -> QPushButton:
    """A button with a menu of what can be done with the side in view as a list."""

    def item(text: str, command: Callable[..., None], icon: str, enabled: bool = True) -> MenuItem:
        run = shell.guarded(partial(command, shell, controller, side()))
        return MenuItem(text, run, icon, enabled=enabled)

    def open_menu() -> None:
        outward = (
            item("Print…", _print, "printer-outline"),
            item("Share…", _share, "share-variant-outline"),
            item("Save to my lists", _save, "clipboard-list-outline"),
            item("Export to a file…", _export, "tray-arrow-up"),
        )
        is_own = controller.campaign.acts_for(side().id)
        inward = [item("Update from a list…", _update, "tray-arrow-down", is_own)]
        open_context_menu(opener, opener.mapToGlobal(opener.rect().bottomLeft()), outward, inward)

    opener = button("As a list", open_menu, "chevron-down")
    return opener


def _print(shell: Shell, controller: LeagueController, side: Side) -> None:
    from crusade_manager.app.print_job import PrintJob
    from crusade_manager.app.printing import ListToPrint
    from crusade_manager.ui.preview.print_dialog import PrintDialog

    army, remark = my_side.list_to_show(controller, side)
    chosen = ListToPrint(army, player=side.player, remark=remark)
    PrintDialog(shell, PrintJob(shell.workspace, side.name, [chosen])).open()


def _share(shell: Shell, controller: LeagueController, side: Side) -> None:
    from crusade_manager.ui.lists.share_dialog import ShareDialog

    army, _ = my_side.list_to_show(controller, side)
    ShareDialog(shell, army).open()


def _save(shell: Shell, controller: LeagueController, side: Side) -> None:
    army = side_lists.as_list(controller.context, side, careers=False)
    army = replace(army, name=lists.unused_name(shell.workspace, army.name))
    lists.add_lists(shell.workspace, f"Save {army.name} as a list", [army])
    shell.tell(f"Saved {army.name} on the Lists screen. Advances and scars stay in the league.")


def _export(shell: Shell, controller: LeagueController, side: Side) -> None:
    from crusade_manager.ui.imports import flow

    flow.export_list(shell, side_lists.as_list(controller.context, side, careers=False))


def _update(shell: Shell, controller: LeagueController, side: Side) -> None:
    def update(army: ArmyList) -> None:
        side_lists.update_from_list(RosterEditor(controller, side.id), army)
        if RosterEditor(controller, side.id).has_draft:
            controller.side_wanted.emit(side.id, "roster")
        else:
            shell.tell(f"{side.name} is as the list has it already.")

    words = (f"Update {side.name} from a list", "Make the draft", _UPDATING)
    JoinDialog(shell, controller.campaign.game.id, update, words=words).open()
