"""How cards scale, and what --economy saves. Each figure is a ratio within this run."""

import csv
import random
import sys
import tempfile
from pathlib import Path

import pypdfium2
from measuring import PLAYAID, ROOT, best_of, report
from PIL import Image, ImageStat

import playaid
from playaid.build.editions import Editions
from playaid.source.locations import Location

WORDS = (
    "the unit moves toward any enemy within range and must halt before rough ground unless its general leads it "
    "légère à pied shoots twice each turn recoils from heavy horse rallies on a six"
)
GAME = """title: Many cards
version: "1.0"
documents:
  cards: {kind: cards, table: troops, heading: name, stats: [factor, cost], body: notes}
"""
# The same text in the same fonts, as the least that one would write by hand: no frame, no fitting, no reading back.
BARE = """
import csv, sys
from importlib.resources import files
from xml.sax.saxutils import escape
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

for name, package, file in [
    ("text", "fontpkg_spectral", "Spectral-Regular"),
    ("title", "fontpkg_spectral", "Spectral-SemiBold"),
    ("label", "fontpkg_fira_sans_condensed", "FiraSansCondensed-Regular"),
    ("figure", "fontpkg_fira_sans_condensed", "FiraSansCondensed-SemiBold"),
]:
    pdfmetrics.registerFont(TTFont(name, str(files(package) / "files" / f"{file}.ttf")))
canvas, style = Canvas(sys.argv[2]), ParagraphStyle("body", fontName="text", fontSize=10, leading=12)

def write(font, size, x, y, text):
    canvas.setFont(font, size)
    canvas.drawCentredString(x, y, text)

for at, row in enumerate(csv.DictReader(open(sys.argv[1], encoding="utf-8"))):
    x, y = 27 + at % 3 * 180, 547 - at % 9 // 3 * 252
    write("title", 15, x + 90, y + 225, row["name"])
    for shift, stat in ((50, "factor"), (130, "cost")):
        write("figure", 16, x + shift, y + 130, row[stat])
        write("label", 7, x + shift, y + 120, stat.capitalize())
    body = Paragraph(escape(row["notes"]), style)
    body.drawOn(canvas, x + 15, y + 110 - body.wrap(150, 100)[1])
    write("label", 5.5, x + 30, y + 12, "Many cards")
    write("label", 5.5, x + 140, y + 12, "Version 1.0 · 0123abcd")
    if at % 9 == 8:
        canvas.showPage()
canvas.save()
"""


def deck(count, folder):
    chance = random.Random(count)
    (folder / "tables").mkdir(parents=True)
    (folder / "game.yaml").write_text(GAME, encoding="utf-8")
    with (folder / "tables" / "troops.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "factor", "cost", "notes"])
        for at in range(count):
            notes = " ".join(chance.choices(WORDS.split(), k=chance.randint(15, 45))).capitalize() + "."
            writer.writerow([f"Company {at + 1}", chance.randint(1, 6), chance.randint(3, 30), notes])
    return folder


def measure_speed(folder):
    small, large = (deck(count, folder / f"deck-{count}") for count in (540, 5400))
    script = sys.executable, "-c", BARE, small / "tables" / "troops.csv", folder / "bare.pdf"
    builds = ((*PLAYAID, "build", its, "--out", folder / "out", "--force") for its in (small, large))
    bare, few, many, start = best_of(5, script, *builds, (*PLAYAID, "eval", small, "1"))
    report("540 cards", few, "a bare ReportLab script", bare, aim=2.5)
    report("5,400 cards", many, "540 cards", few, aim=11)
    report("Starting, reading and checking the 540 rows", start, "the bare script", bare)
    for name, its, aim in (("540", few, 200), ("5,400", many, 400)):
        print(f"{name} cards take {its.mebibytes:.0f} MiB, aim {aim}: {'met' if its.mebibytes <= aim else 'MISSED'}")


def measure_picture(folder):
    """A photograph that no compression can shrink."""
    photograph = Image.frombytes("RGB", (750, 1050), random.Random(1).randbytes(3 * 750 * 1050))
    sizes = []
    for pictured in (False, True):
        game = deck(540, folder / f"pictured-{pictured}")
        photograph.save(game / "art.jpg", quality=95)
        settings = "layout: full-art, " + "picture: art.jpg, " * pictured
        (game / "game.yaml").write_text(GAME.replace("heading:", f"{settings}heading:"), encoding="utf-8")
        sizes.append(playaid.build_documents(game, folder / "out").files[0].stat().st_size)
    times = (sizes[1] - sizes[0]) / (game / "art.jpg").stat().st_size
    print(f"A picture on 540 cards adds {times:.2f} times its size to their PDF")


def measure_ink(folder):
    def ink(pdf):
        with pypdfium2.PdfDocument(pdf) as document:
            return sum(255 - ImageStat.Stat(page.render(1).to_pil().convert("L")).mean[0] for page in document)

    for game in sorted((ROOT / "rules_src").iterdir()):
        documents = Editions(Location(game)).main.rules.documents.values()
        only = [its.id for its in documents if its.kind == "cards"]
        full, thrifty = (
            playaid.build_documents(game, folder / f"ink-{economy}", only=only, economy=economy).files
            for economy in (False, True)
        )
        for before, after in zip(full, thrifty, strict=True):
            print(f"{game.name}: with --economy, {before.stem} takes {ink(after) / ink(before):.0%} of its ink")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        measure_speed(Path(temporary))
        measure_picture(Path(temporary))
        measure_ink(Path(temporary))
