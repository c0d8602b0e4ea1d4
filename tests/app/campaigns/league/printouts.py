from crusade_manager.app.campaigns.league import printouts
from crusade_manager.app.print_job import PrintJob
from crusade_manager.app.printing import SLIPS


def game_pdf(workspace, campaign, fixture, layout="roster"):
    lists = printouts.games_to_print(workspace, campaign, [fixture])
    return PrintJob(workspace, "A game", lists, usual=(SLIPS, layout)).render("a4").pdf
