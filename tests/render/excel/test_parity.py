"""Inputs go into the cells, the stored results are stripped, and two engines must get what `eval` gets."""

import json
import os
import random
from datetime import date

import pytest

from playaid.base.diagnostics import Mistake, Place
from playaid.build.editions import Editions
from playaid.render.excel.compiler import scalars as operators
from playaid.rules.prose import Formula
from playaid.source.locations import Location
from render.excel.random_formulas import OWN, formula
from spreadsheets import ENGINES, Book, agree, as_shown, type_entries
from support import FORD, SAMPLES, write

INPUTS = {
    "troop": "troops",
    "amount": "number",
    "size": {"type": "integer", "default": 2},
    "ticked": "boolean",
    "note": "text",
    "day": "date",
    "chosen": ["mods"],
}
RULES = {
    "game.yaml": """
        title: Parity
        values:
          points: 12
          share: 15%
          night: yes
          favourite: {type: troops, value: bow}
          weather_dice: 2d6
          motto: {value: "a  b", optional: yes}
          truce: {type: date, value: 1813-06-04}
          peace: {type: date, value: 1919-06-28}
        documents:
          book: {kind: workbook, sheets: [log, form]}
        """,
    "tables/troops.csv": """
        id,name,cost,mounted,beats,upkeep,fears
        spear,Spears,5,,knight,1,ford
        bow,a*,0.3,,,,"ford,uphill"
        knight,<Kn>,11,x,bow,0,
        """,
    "tables/troops.yaml": """
        columns:
          mounted: {type: boolean, hidden: yes}
          beats: {type: troops, optional: yes}
          upkeep: {type: number, optional: yes}
          fears: [mods]
          most: =floor(points / cost)
        """,
    "tables/mods.csv": "id,name,bonus\nuphill,Uphill,1\nford,Ford,-2\nflank,Flank,0.5\n",
    "tables/weather.csv": "id,roll,shift\nrain,4 or less,-1\nfair,5-10,0\nfog,11+,2\n",
    "tables/weather.yaml": "dice: 2d6",
    "tables/ranks.yaml": "from: troops\ncolumns:\n  rank: =1 + count(t for t in troops if t.cost > row.cost)",
    "calculators/fight.yaml": """
        inputs:
          troop: troops
          extra: {type: number, default: 1}
          mods: {type: [mods], default: [flank]}
          uphill: {type: boolean, optional: yes}
          cry: {type: text, default: Charge}
        outputs:
          bonus: =sum(m.bonus for m in mods) + (1 if uphill else 0)
          total: =max(0, troop.cost + bonus) * extra
        """,
}
# What people type. A number is what `=1/3` leaves in its cell, and Excel keeps a date before 1900 as text.
TYPED = {
    "troop": ["Spears", "spear", "a*", "<Kn>", " Spears\xa0"],
    "amount": [3, 3, 0.1, -2.5, 0.3, 1 / 3, 2 / 3, -1 / 7, 10.1 - 10],
    "size": [1, 3, 0, None, " ", "\xa0"],
    "ticked": ["x", "X\xa0", None, "\xa0"],
    "note": ["a*", "A*", "Spears", None, None, " ", "\xa0", "a b", " a  b ", "a\xa0b", "a\nb\u202f"],
    "day": ["1813-06-04", "18/06/1815", "14 October 1066", date(1815, 6, 18), date(1900, 3, 1), date(1919, 6, 28)],
    "chosen": [[], ["Uphill"], ["Ford", "Flank"], ["Uphill", "Ford", "Flank"]],
}
FORM = {"troop": "knight", "amount": 0.7, "size": 3, "ticked": True, "note": "a*", "chosen": ["uphill", "flank"]}


def differences(seed, tmp_path, build, engine):
    chance = random.Random(seed)

    def some(sources):
        kinds = chance.choices(["NUM", "TEST", "TROOP", "TEXT", "DATE"], [10, 7, 1, 3, 2], k=25)
        return {f"f{at}": "=" + formula(chance, kind, 3, OWN, sources) for at, kind in enumerate(kinds)}

    columns, outputs = some(["troops", "log", "earlier"]), some(["troops", "log"])
    files = {
        "tables/log.yaml": json.dumps({"blank_rows": 7, "columns": INPUTS | columns}),
        "calculators/form.yaml": json.dumps({"inputs": INPUTS, "outputs": outputs}),
    }
    folder = write(tmp_path / "game", RULES | files)
    book = Book(build(folder, "book", warnings=None))
    positions = [1, 2, 3, 5, 6, 7]
    for position in positions:
        book.type_row("log", position, **{name: chance.choice(spellings) for name, spellings in TYPED.items()})
    book.type_row("log", 4, note=chance.choice([" ", "\xa0"]))
    evaluation = Editions(Location(folder), fill=book.save()).main
    given = ", ".join(f"{name}={value!r}" for name, value in FORM.items())
    call, _ = evaluation.compute(Formula(f"form({given}, day=truce)", Place("")))
    book.type_form("form", **{name: as_shown(evaluation, call.members[name]) for name in [*FORM, "day"]})
    book.recalculate(engine)
    cells = [
        (row, name, text, book.shown("log", position, name))
        for row, position in zip(evaluation.rows("log"), positions, strict=True)
        for name, text in columns.items()
    ]
    cells += [(call, name, text, book.result("form", name)) for name, text in outputs.items()]
    wrong, compared = [], 0
    for owner, name, text, found in cells:
        try:
            expected = as_shown(evaluation, evaluation.member(owner, name))
        except Mistake:
            continue
        compared += 1
        wrong += [] if agree(found, expected) else [(owner, text, found, expected)]
    assert compared > 90
    return wrong


@pytest.mark.parametrize(
    ("engine", "seed"),
    [("ironcalc", seed) for seed in range(int(os.environ.get("PLAYAID_SEEDS", 8)))]
    + [("libreoffice", 100), ("libreoffice", 101)],
)
def test_random_formulas(seed, engine, tmp_path, build):
    assert differences(seed, tmp_path, build, engine) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_planted_wrong_formula_is_noticed(engine, tmp_path, build, monkeypatch):
    monkeypatch.setitem(operators._OF_NUMBERS, "-", "{}+{}")
    assert differences(1, tmp_path, build, engine) != []


@pytest.mark.parametrize("engine", ENGINES)
def test_fords_ledger(engine, build):
    book, fill = Book(build(FORD, "ledger")), SAMPLES / "campaigns" / "ford"
    type_entries(book, Editions(Location(FORD), fill=fill).main)
    book.recalculate(engine)
    assert book.texts(book.sheet("table", "standings"))[-8:] == ["Red", 80, 2, "Archers", "Blue", -1, 0, "Knights"]
