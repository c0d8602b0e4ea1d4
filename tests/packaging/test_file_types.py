"""The installers register the files that the app writes."""

import re
from pathlib import Path
from xml.etree import ElementTree

from crusade_manager.exchange.own_files import battle_file, campaign_file, changes_file

INSTALLERS = Path(__file__).parents[2] / "packaging/installers"
MIME = ElementTree.parse(INSTALLERS / "crusade-manager.xml")


def test_the_setup_program_registers_each_kind_of_file():
    recipe = (INSTALLERS / "windows.nsi").read_text()
    registered = {f".{suffix}" for suffix in re.findall(r"!insertmacro \$\{DO\} (\w+)", recipe)}
    assert registered == {campaign_file.SUFFIX, battle_file.SUFFIX, changes_file.SUFFIX}


def test_the_desktop_entry_opens_every_type_in_the_mime_file():
    entry = (INSTALLERS / "crusade-manager.desktop").read_text()
    opened = re.search(r"^MimeType=(.*);$", entry, re.MULTILINE)[1].split(";")
    assert opened == [kind.get("type") for kind in MIME.getroot()]


def test_linux_knows_changes_by_their_first_line_since_debian_has_their_extension():
    patterns = {glob.get("pattern") for glob in MIME.findall(".//{*}glob")}
    assert patterns == {f"*{campaign_file.SUFFIX}", f"*{battle_file.SUFFIX}"}
    changes = changes_file.Changes(format=changes_file.FORMAT, campaign="1", name="Winter")
    first_line = changes_file.changes_to_text(changes).splitlines()[0]
    assert MIME.find(".//{*}match").get("value") == first_line
