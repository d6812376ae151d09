"""How ledgers scale. Each figure is a ratio within this run, of whole processes, each the best of three."""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import openpyxl

import playaid

ROOT = Path(__file__).resolve().parents[2]
EVERY_SHEET = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
GAMES = {"an-mil": "year", "terres-du-sud": "turn"}  # and the column that counts time


def seconds(*command):
    def once():
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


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
    return seconds("soffice", profile, "--headless", "--convert-to", EVERY_SHEET, "--outdir", folder, stripped)


def main(folder):
    openpyxl.Workbook().save(folder / "empty.xlsx")
    empty = in_libreoffice(folder / "empty.xlsx", folder)
    for game in GAMES:
        rules = ROOT / "rules_src" / game
        fills = {rows: long_campaign(game, rows, folder) for rows in (1000, 10_000)}
        short, long = (
            seconds(sys.executable, "-m", "playaid", "eval", rules, "show(standings)", "--fill", its)
            for its in fills.values()
        )
        print(f"{game}: eval of 10,000 rows takes {long / short:.1f} times 1,000 ({long:.1f} s, {short:.1f} s)")
        for name, fill in (("blank", None), ("1,000-row", fills[1000])):
            (ledger,) = playaid.build_documents(rules, folder / name, only=["ledger"], fill=fill).files
            full = in_libreoffice(ledger, folder)
            times = f"{full / empty:.1f} times an empty workbook ({full:.1f} s, {empty:.1f} s)"
            print(f"{game}: in LibreOffice, a {name} ledger takes {times}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
