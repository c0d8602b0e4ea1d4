"""How soon, and in how much memory, a file past each limit is refused. Linux and macOS.

Each file is read in a new process. The time is that process's own, after its imports.
"""

import io
import struct
import sys
import tempfile
import zipfile
import zlib
from multiprocessing import get_context
from pathlib import Path
from time import process_time

SECONDS, MEGABYTES = 1, 200
LIST = b'game = "iten"\nfaction = "Enemies of Man"\n'
UNIT = b'[[unit]]\ntype = "Chaos Cultist"\n'
MODEL = b'<selection name="Marine" type="model" number="1"/>'
ROSTER = b"<roster><forces><force><selections>%s</selections></force></forces></roster>"
ROW = b'<row><c t="inlineStr"><is><t>Chaos Cultist</t></is></c></row>'
FAR_CELL = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
NEARLY_FULL = 19_900_000


def filled(part):
    return part * (NEARLY_FULL // len(part))


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return data.getvalue()


def workbook(rows):
    """An XLSX workbook with this XML under its header."""
    from crusade_manager.exchange.tables.spreadsheets import xlsx_bytes

    with zipfile.ZipFile(io.BytesIO(xlsx_bytes([["Type"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"</sheetData>", rows + b"</sheetData>")
    return zipped(members)


def ods(rows, columns, gap=1):
    """An ODS workbook whose one cell is repeated, below `gap` empty rows."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"""<office:document-content {spaces}><table:table table:name="List">
        <table:table-row table:number-rows-repeated="{gap}"/>
        <table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">
        <text:p>Chaos Cultist</text:p></table:table-cell></table:table-row>
        </table:table></office:document-content>"""
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<a/>"})


def png(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(b"\0" * 1000))


FILES = {
    "too-large.toml": lambda: b" " * 30_000_000,
    "too-long.toml": lambda: LIST + filled(UNIT),
    "too-many-units.toml": lambda: LIST + UNIT * 60_000,
    "too-many-items.toml": lambda: LIST + UNIT + b"gear = [" + b'"Sword",' * 240_000 + b"]",
    "too-deep.toml": lambda: LIST + b"options = " + b"[" * 100_000,
    "too-long-a-key.toml": lambda: LIST + b"a." * 200_000 + b"a = 1",
    "too-many-lines.txt": lambda: filled(b"Chaos Cultist, Sword\n"),
    "too-many-units.txt": lambda: b"Chaos Cultist, Flak Jacket, Sword\n" * 9000,
    "too-long-a-line.txt": lambda: b"Chaos Cultist" + b", Sword" * 200_000,
    "too-many-rows.csv": lambda: b"Type,Gear\n" + filled(b"Chaos Cultist,Sword\n"),
    "too-many-columns.csv": lambda: b"Type,Gear" + b",a" * 990_000,
    "too-many-rows.xlsx": lambda: workbook(ROW * 700_000),
    "too-many-units.xlsx": lambda: workbook(ROW * 26_000),
    "too-far-a-cell.xlsx": lambda: workbook(FAR_CELL),
    "too-many-cells.ods": lambda: ods(1_000_000, 16_384),
    "just-too-many-cells.ods": lambda: ods(9_000, 100),
    "too-far-a-cell.ods": lambda: ods(1, 1, gap=1_048_575),
    "too-large.xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(NEARLY_FULL),
    "too-large-unzipped.rosz": lambda: zipped({"a.ros": b" " * 200_000_000}),
    "too-many-models.ros": lambda: ROSTER % filled(MODEL),
    "just-too-many-models.ros": lambda: ROSTER % (MODEL * 9_900),
    "too-many-elements.rosz": lambda: zipped({"a.ros": ROSTER % (b"<a/>" * 12_000_000)}),
    "too-deep.ros": lambda: ROSTER % (b"<a>" * 2_000_000 + b"</a>" * 2_000_000),
    "too-many-pixels.png": lambda: png(12_000),
}


def write(path):
    path.write_bytes(FILES[path.name]())


def refuse(path):
    import resource  # Windows has none, and the tests import this module there too.

    from crusade_manager.app.lists.files import read_list
    from crusade_manager.app.miniatures.photos import is_picture, read_photo
    from crusade_manager.core.errors import Refusal
    from crusade_manager.games import built_in_editions

    start, message = process_time(), ""
    try:
        read_photo(path) if is_picture(path) else read_list(path, built_in_editions())
    except Refusal as refusal:
        message = str(refusal).rpartition(f"{path.name}")[2].lstrip(":, ")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return process_time() - start, peak / (2**20 if sys.platform == "darwin" else 2**10), message


def main():
    met = True
    with tempfile.TemporaryDirectory() as folder, get_context("spawn").Pool(1, None, (), 1) as pool:
        for name in sys.argv[1:] or FILES:
            pool.apply(write, [Path(folder, name)])
            seconds, megabytes, message = pool.apply(refuse, [Path(folder, name)])
            met &= bool(message) and seconds < SECONDS and megabytes < MEGABYTES
            shown = message[:70] or "NOT REFUSED"
            print(f"{seconds:5.2f} s {megabytes:5.0f} MB  {name:<26}{shown}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
