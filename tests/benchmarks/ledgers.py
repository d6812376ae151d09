"""How ledgers scale. Each figure is a ratio within this run, of whole processes, each the best of three."""

import csv
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

import openpyxl
from measuring import PLAYAID, ROOT, best_of, report

import playaid

EVERY_SHEET = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
GAMES = {"an-mil": "year", "terres-du-sud": "turn"}  # and the column that counts time


def long_campaign(game, rows, folder):
    """The sample campaign, played over and over."""
    fill = shutil.copytree(ROOT / "tests" / "samples" / "campaigns" / game, folder / f"{game}-{rows}")
    with (fill / "journal.csv").open(encoding="utf-8", newline="") as file:
        sample = list(csv.DictReader(file))
    clock = GAMES[game]
    span = int(sample[-1][clock]) - int(sample[0][clock]) + 1
    with (fill / "journal.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, sample[0])
        writer.writeheader()
        for at in range(rows):
            again, row = divmod(at, len(sample))
            writer.writerow(sample[row] | {clock: int(sample[row][clock]) + again * span})
    return fill


def in_libreoffice(path, folder):
    """With its stored results taken out, and every sheet written as text, so that every formula is worked out."""
    stripped = folder / "stripped.xlsx"
    with zipfile.ZipFile(path) as built, zipfile.ZipFile(stripped, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in built.namelist():
            copy.writestr(name, re.sub(rb"(</f>|<f [^>]*/>)<v>[^<]*</v>", rb"\1", built.read(name)))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    return best_of(3, ("soffice", profile, "--headless", "--convert-to", EVERY_SHEET, "--outdir", folder, stripped))[0]


def main(folder):
    openpyxl.Workbook().save(folder / "empty.xlsx")
    empty = in_libreoffice(folder / "empty.xlsx", folder)
    for game in GAMES:
        rules = ROOT / "rules_src" / game
        fills = {rows: long_campaign(game, rows, folder) for rows in (1000, 10_000)}
        short, long = best_of(
            3, *((*PLAYAID, "eval", rules, "show(standings)", "--fill", its) for its in fills.values())
        )
        report(f"{game}: eval of 10,000 rows", long, "1,000 rows", short, 12)
        for name, fill in (("blank", None), ("1,000-row", fills[1000])):
            (ledger,) = playaid.build_documents(rules, folder / name, only=["ledger"], fill=fill).files
            report(
                f"{game}: a {name} ledger in LibreOffice", in_libreoffice(ledger, folder), "an empty workbook", empty, 3
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
