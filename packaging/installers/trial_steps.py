"""The steps that every installed app must pass, however it was installed."""

import json
import shutil
from pathlib import Path

import pypdfium2
from trial import InstalledApp, expect, hands_over, is_drawn, soon
from trial_releases import RELEASED, open_what_each_release_stored

from crusade_manager import __version__
from crusade_manager.core.resources import MANUAL, RESOURCES

LISTS = {"Iron Wake": "iron.toml", "Zoë's Band": "zoë's band.toml"}
RESULT = """\
scenario = "Assassination"
winner = "Iron Wake"
side = [{ name = "Iron Wake", vp = 12 }, { name = "Zoë's Band" }]
"""


def check_what_is_installed(app: InstalledApp) -> None:
    expect(__version__ in app.run("--version"), f"version {__version__} runs")
    for source, name in ((RESOURCES, "_resources"), (MANUAL, "_manual")):
        files = [path.relative_to(source) for path in source.rglob("[!.]*") if path.is_file()]
        missing = [str(file) for file in files if not (app.package / name / file).exists()]
        expect(not missing, " ".join([f"it has the {len(files)} files of {source.name}", *missing]))


def build_lists(app: InstalledApp) -> None:
    for seed, (name, file) in enumerate(LISTS.items()):
        faction = ("--faction", "Inquisition", "--seed", str(seed))
        app.run("generate", "iten", *faction, "--name", name, "-o", file)
        expect(app.report("check", file)["legal"], f"{name} is legal")


def print_a_list(app: InstalledApp) -> None:
    app.run("print", "iron.toml", "--layout", "roster,cards", "-o", "iron.pdf")
    with pypdfium2.PdfDocument("iron.pdf") as document:
        text = document[0].get_textpage().get_text_bounded()
    expect("iron wake" in text.lower(), "the PDF names the list")
    app.run("convert", "iron.toml", "iron.html")
    expect("Iron Wake" in Path("iron.html").read_text("utf-8"), "the page names the list")
    app.run("convert", "iron.toml", "iron.png")
    expect(is_drawn("iron.png"), "the picture is drawn")
    app.run("convert", "iron.toml", "iron.xlsx")
    expect(app.report("check", "iron.xlsx")["legal"], "a spreadsheet is read back")
    Path("ansi.toml").write_text(Path(LISTS["Zoë's Band"]).read_text("utf-8"), "cp1252")
    app.run("convert", "ansi.toml", "ansi.txt")
    expect("Zoë" in Path("ansi.txt").read_text("utf-8"), "a Windows code page is read")


def open_the_window(app: InstalledApp) -> None:
    with app.start(app.window, "iron.toml", "--screenshot", "window.png") as window:
        print(window.communicate()[0], end="")
    expect(window.returncode == 0 and is_drawn("window.png"), "the window shows the list")


def forecast(app: InstalledApp) -> None:
    battle = ("battle", *LISTS.values(), "--runs", "40", "--seed", "1")
    with app.start(app.program, *battle, "--jobs", "2", "--json") as process:
        # The app does a dead worker's share itself, so its result proves no worker.
        expect(soon(lambda: app.workers(process) == 2), "two workers start")
        output, _ = process.communicate()
    alone = app.run(*battle, "--jobs", "1", "--json")
    expect(json.loads(alone)["runs"] == 40, "one process fights 40 battles")
    expect(output == alone, "two give the same result, and report no fault")


def record_a_game(app: InstalledApp) -> None:
    app.run("campaign", "new", "Winter", "--game", "iten")
    for file in LISTS.values():
        app.run("campaign", "join", "Winter", file)
    Path("result.toml").write_text(RESULT, "utf-8")
    app.run("campaign", "record", "Winter", "result.toml")
    expect_the_game(app)


def expect_the_game(app: InstalledApp) -> None:
    league = app.report("campaign", "show", "Winter")
    first = league["sides"][0]
    standing = (league["games"], first["name"], first["vp"])
    expect(standing == (1, "Iron Wake", 12), "the league has its game, and its winner leads")


def double_click_files(app: InstalledApp) -> None:
    """A campaign, a battle and a player's changes each open in the window that is running."""
    campaign, battle = Path("spring league.crusade"), Path("last night.battle")
    changes = Path("zoë's game.changes")
    player = ("--library", "player.sqlite", "campaign")
    app.run(*player, "new", "Spring", "--game", "iten")
    app.run(*player, "export", "Spring", campaign)
    shutil.copyfile(RELEASED / "format-1/iten-finished.battle", battle)
    app.run("campaign", "export", "Winter", "copy.crusade", "--for", "Zoë's Band")
    app.run(*player, "import", "copy.crusade")
    Path("rematch.toml").write_text(RESULT.replace("12", "7"), "utf-8")
    app.run(*player, "record", "Winter", "rematch.toml")
    app.run(*player, "send", "Winter", changes)

    def stored(kind: str) -> list[str]:
        return [item["name"] for item in app.report("library", "show")[kind]]

    arrivals = {
        campaign: lambda: "Spring" in stored("campaigns"),
        battle: lambda: "iten finished" in stored("battles"),
        changes: lambda: app.report("campaign", "inbox", "Winter")["waiting"],
    }
    with app.window_open():
        for file, has_arrived in arrivals.items():
            expect(hands_over(app.double_click(file)), f"{file} opens no second window")
            expect(soon(has_arrived), "the window that was open takes it in")
            app.photograph(f"double-click{file.suffix}.png")


STEPS = (
    check_what_is_installed,
    build_lists,
    print_a_list,
    open_the_window,
    forecast,
    record_a_game,
    double_click_files,
    open_what_each_release_stored,
)
