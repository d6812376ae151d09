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
CHANGES = {
    "an-mil": "{trophy_prestige: 3}",
    "terres-du-sud": "{land_income: 120}",
}  # each is read by much of the journal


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


def with_dated_change(game, fill, folder):
    """A copy of the game, in which one value changes half-way through that campaign."""
    with (fill / "journal.csv").open(encoding="utf-8", newline="") as file:
        turns = [row[GAMES[game]] for row in csv.DictReader(file)]
    rules = shutil.copytree(ROOT / "rules_src" / game, folder / fill.name / game)
    (rules / "amendments" / "change").mkdir(parents=True)
    settings = f"title: Change\nkind: erratum\ndate: 2027-01-05\nfrom_turn: {turns[len(turns) // 2]}\n"
    (rules / "amendments" / "change" / "game.yaml").write_text(f"{settings}values: {CHANGES[game]}\n", encoding="utf-8")
    return rules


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
        dated = {rows: with_dated_change(game, fill, folder / "dated") for rows, fill in fills.items()}
        runs = ((rules, fills[1000]), (rules, fills[10_000]), (dated[10_000], fills[10_000]))
        short, long, changed = best_of(
            3, *((*PLAYAID, "eval", its, "show(standings)", "--fill", fill) for its, fill in runs)
        )
        report(f"{game}: eval of 10,000 rows", long, "1,000 rows", short, 12)
        report(f"{game}: the same with one dated change", changed, "none", long)
        times = {}
        for name, its, fill in (
            ("blank", rules, None),
            ("1,000-row", rules, fills[1000]),
            ("dated", dated[1000], fills[1000]),
        ):
            (ledger,) = playaid.build_documents(its, folder / name, only=["ledger"], fill=fill).files
            times[name] = in_libreoffice(ledger, folder)
        for name in ("blank", "1,000-row"):
            report(f"{game}: a {name} ledger in LibreOffice", times[name], "an empty workbook", empty, 3)
        report(f"{game}: the same with one dated change", times["dated"], "none", times["1,000-row"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
