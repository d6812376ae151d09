"""However a filled ledger is damaged, it gives the right standings or an error, and never other standings."""

import json
import os
import random
import shutil

import openpyxl
import pytest

import playaid
from source.ledgers.bridge import in_libreoffice
from spreadsheets import HEADER_ROW
from support import SAMPLES

LEDGERS = SAMPLES / "released" / "format-1-ledgers"
MARKET, ENTRIES = LEDGERS / "market", LEDGERS / "market-entries"
STANDINGS = ["[f'{its} {its.gold}' for its in standings]"]
SEEDS = int(os.environ.get("PLAYAID_DAMAGE_SEEDS", 16))
SHEETS = ["Journal"] * 4 + ["Players", "Towns", "Settings"] * 2 + ["Standings", "How to use", "Gear"]


class Damage:
    """Some steps, and the rows that are left of the tables whose rows users type, in their order."""

    def __init__(self, seed):
        self.steps, self._chance, self._names = [], random.Random(seed), {name: name for name in SHEETS}
        self._header, self._rows = {}, {}
        for table in ("Journal", "Players"):
            self._header[table], *rows = (ENTRIES / f"{table.lower()}.csv").read_text(encoding="utf-8").splitlines()
            self._rows[table] = [""] * HEADER_ROW + rows + [""] * 20
        for number in range(self._chance.randint(1, 3)):
            sheet, thing = self._chance.choice(SHEETS), self._chance.choice(["sheet", "row", "column"])
            if sheet in self._names:
                self._to_sheet(sheet, number) if thing == "sheet" else self._to_line(sheet, thing)

    def _to_sheet(self, sheet, number):
        verb, new = self._chance.choice(["copy", "copy", "move", "rename", "delete"]), f"l’autre {number}"
        self.steps.append((verb, "sheet", self._names[sheet], self._chance.randrange(6), new))
        if verb == "copy":  # it goes stale
            self.steps.append(("delete", "row", new, HEADER_ROW + self._chance.randrange(3), 0))
        elif verb == "rename":
            self._names[sheet] = new
        elif verb == "delete":
            del self._names[sheet]

    def _to_line(self, sheet, thing):
        verb, (at, to) = self._chance.choice(["delete", "insert", "move"]), self._chance.sample(range(10), 2)
        self.steps.append((verb, thing, self._names[sheet], at, to))
        if thing == "row" and sheet in self._rows:
            rows = self._rows[sheet]
            moved = "" if verb == "insert" else rows.pop(at)
            if verb != "delete":
                rows.insert(at if verb == "insert" else to, moved)

    def standings(self, folder):
        """From CSV files, so that no workbook is read. None if what is left makes no sense."""
        entries = shutil.copytree(ENTRIES, folder / "left", dirs_exist_ok=True)
        for table, rows in self._rows.items():
            text = "\n".join([self._header[table], *filter(None, rows)])
            (entries / f"{table.lower()}.csv").write_text(text, encoding="utf-8")
        return outcome(entries)


def outcome(fill):
    try:
        return playaid.evaluate_formulas(MARKET, STANDINGS, fill=fill)
    except playaid.PlayaidError:
        return None


def by_a_script(ledger, steps, copy):
    """openpyxl, unlike a spreadsheet program, leaves every formula as it was."""
    book = openpyxl.load_workbook(ledger)
    for verb, thing, name, at, to in steps:
        sheet, lines = book[name], "rows" if thing == "row" else "cols"
        if thing == "sheet":
            sheet = book.copy_worksheet(sheet) if verb == "copy" else sheet
            sheet.title = to if verb in ("copy", "rename") else name
            book.remove(sheet) if verb == "delete" else book.move_sheet(sheet, at - book.index(sheet))
        elif verb == "move":
            whole, end = "A{0}:CZ{0}" if thing == "row" else "{1}1:{1}99", to + (to > at)
            getattr(sheet, f"insert_{lines}")(end + 1)
            start = at + (end <= at)
            sheet.move_range(whole.format(start + 1, chr(ord("A") + start)), **{lines: end - start})
            getattr(sheet, f"delete_{lines}")(start + 1)
        else:
            getattr(sheet, f"{verb}_{lines}")(at + 1)
    book.save(copy)


@pytest.mark.parametrize("tool", ["libreoffice", "script"])
@pytest.mark.parametrize("made", ["now", "at the first release"])
def test_damage_never_gives_other_standings(made, tool, build, tmp_path):
    ledger = build(MARKET, "ledger", fill=ENTRIES) if made == "now" else LEDGERS / "market.xlsx"
    endings = ["ods", "xlsx", "xlsx", "xlsx"] if tool == "libreoffice" else ["xlsx"] * 4
    damages = {f"{seed}.{endings[seed % 4]}": Damage(f"{made} {tool} {seed}") for seed in range(SEEDS)}
    if tool == "libreoffice":
        (plan := tmp_path / "plan.json").write_text(json.dumps({name: its.steps for name, its in damages.items()}))
        in_libreoffice("damaging.py", ledger, plan)
    for name, damage in damages.items() if tool == "script" else ():
        by_a_script(ledger, damage.steps, tmp_path / name)
    found = {name: outcome(tmp_path / name) for name in damages}
    read = {name: damages[name] for name in found if found[name]}
    assert {name: its.steps for name, its in read.items() if found[name] != its.standings(tmp_path)} == {}
    assert SEEDS / 2 < len(read) < SEEDS  # to refuse everything would be no answer
