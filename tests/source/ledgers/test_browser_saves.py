"""`--fill` with a file that the site has exported. tests/site/tools/test_saves.py takes one from a real browser."""

import json

import pytest

import playaid
from playaid.build.editions import Editions
from playaid.source.locations import Location
from shelf_page import GAME, RAIDS, raids
from support import SAMPLES, page_texts, where

ROWS = [{"player": "Aude", "gold": "10"}, {"player": "Bank", "gold": "5/2", "kit": ["2x pistol", "pierce (2)"]}]
PLAYERS = [{"name": "Bank"}, {"name": "Aude"}]


@pytest.fixture
def export(tmp_path):
    """Its rows start on line 3, one to a line."""

    def written(journal=ROWS, tables=None, **parts):
        rows = ",\n".join(map(json.dumps, journal))
        save = {"playaid": 1, "game": "raids", "document": "ledger", **parts}
        text = json.dumps(save | {"tables": {"players": PLAYERS, **(tables or {}), "journal": "ROWS"}})
        (tmp_path / "save.json").write_text(text.replace('"journal": "ROWS"', f'\n"journal": [\n{rows}\n]'))
        return tmp_path / "save.json"

    return written


def value(folder, formula, fill, **options):
    return playaid.evaluate_formulas(folder, [formula], fill=fill, **options)[0]


def found(folder, fill, **options):
    return [its for its in playaid.check_rules(folder, fill=fill, **options) if "unused" not in its.code]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_however_an_editor_has_saved_it(tmp_path, export, encoding):
    path = export([{"player": "Aude", "note": "Reçu"}])
    path.write_bytes(json.dumps(json.loads(path.read_text()), ensure_ascii=False, indent=4).encode(encoding))
    assert value(raids(tmp_path), "last(e.note for e in journal)", path) == "Reçu"


def test_a_wrong_cell_is_told_at_its_line_and_stops_the_command_unless_the_loss_is_accepted(tmp_path, export):
    folder, path = raids(tmp_path), export([*ROWS, {"player": "Aude", "gold": "1,5"}, {"player": "Audé x"}, {}])
    assert where(found(folder, path)) == [
        ("lost-entries", "../save.json:1"),
        ("bad-cell", "../save.json:5"),
        ("unknown-row", "../save.json:6"),
        ("missing-cell", "../save.json:7"),
    ]
    assert value(folder, "loot", path, accept_loss=True) == "25/2"


def test_rows_on_one_line_are_numbered_so_that_only_the_wrong_one_is_lost(tmp_path, export):
    folder, path = raids(tmp_path), export([*ROWS, {"player": "Nobody"}])
    path.write_text(json.dumps(json.loads(path.read_text())))
    assert ("unknown-row", "../save.json (journal):3") in where(found(folder, path))
    assert value(folder, "loot", path, accept_loss=True) == "25/2"


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"journal": [{"player": "Aude", "Equipment": "sword"}]}, "has no column `Equipment` to fill, so 1 typed cell"),
        ({"tables": {"spies": [{"name": "Q"}]}}, "no longer fill in `spies`, so 1 typed row"),
        ({"tables": {"towns": [{"@row": "hull", "walls": "1"}]}}, "has no row `hull`, so 1 typed cell"),
        ({"values": {"loot": "3"}}, "no longer fill in the value `loot`"),
    ],
)
def test_what_has_no_place_is_a_loss(tmp_path, export, parts, said):
    (loss,) = found(raids(tmp_path), export(**parts))
    assert loss.code == "lost-entries"
    assert said in loss.message


def test_a_blank_cell_with_no_place_is_no_loss(tmp_path, export):
    assert found(raids(tmp_path), export([{"player": "Aude", "old": ""}], {"spies": []}, values={"old": " "})) == []


def test_it_remembers_its_options(tmp_path, export):
    folder, path = raids(tmp_path), export(amendments=[{"id": "rich"}])
    assert [its.message for its in found(folder, path)] == ["This file was played with `rich`, so it is applied."]
    assert (value(folder, "purse", path), value(folder, "purse", path, without=["rich"])) == ("500", "50")
    assert [its.severity for its in found(folder, export(amendments=[{"id": "gone"}]))] == ["error"]


def test_it_follows_only_the_renames_that_it_has_not_seen(tmp_path, export):
    swap = [["gear", "sword", "spare"], ["gear", "pistol", "sword"], ["gear", "spare", "pistol"]]
    lines = "".join(f"  {table}.{old}: {new}\n" for table, old, new in [*swap, ["gear", "stab", "pierce"]])
    folder = raids(tmp_path, game_yaml=f"{GAME.format(language='en')}renamed:\n{lines}  journal.gear: kit\n")
    rows = [{"player": "Aude", "gear": ["2x pistol", "3x stab (2)"]}]
    assert value(folder, "last(e.kit for e in journal)", export(rows)) == ["2x sword", "3x pierce (2)"]
    assert value(folder, "last(e.kit for e in journal)", export(rows, renamed=swap)) == ["2x pistol", "3x pierce (2)"]


@pytest.mark.parametrize(
    ("text", "code", "line", "said"),
    [
        ("", "bad-fill", 1, "is empty"),
        ('{"playaid": 1,\n"tables": {"journal": [\n{"player": "Au', "bad-fill", 3, "ends too soon"),
        ('{"playaid": 1,\n"name": \'x\'}', "bad-fill", 2, "from letter 9"),
        ('{"name": "package"}', "bad-fill", 1, "does not carry playaid's mark"),
        ('{"playaid": 2, "tables": 7}', "bad-fill", 1, "format 1, not 2"),
        ('{"playaid": 1, "tables": {"journal": [\n{"gold": 7}]}}', "bad-fill", 2, "`gold` must be a text"),
        ('{"playaid": 1, "tables": {"journal": [\n"x"]}}', "bad-fill", 2, "A row of `journal` must be"),
        ('{"playaid": 1, "renamed":\n[["a"]]}', "bad-fill", 2, "must hold a table"),
        ('{"playaid": 1, "tables": {"journal": [],\n"journal": []}}', "repeated-key", 2, "stands twice"),
        pytest.param("[" * 100_000, "limit", 1, "too deep", id="deep"),
        pytest.param("9" * 100_000, "limit", 1, "too long", id="long"),
        ('{"playaid": 1,\n"game": "other"}', "bad-fill", 2, "another game, `other`"),
    ],
)
def test_a_bad_file_gets_its_line_and_a_hint(tmp_path, text, code, line, said):
    (tmp_path / "save.json").write_text(text)
    (first,) = found(raids(tmp_path), tmp_path / "save.json")
    assert (first.code, first.file, first.line) == (code, "../save.json", line)
    assert said in first.message
    assert first.hint


def test_the_filled_workbook_reads_back_as_the_file_did(tmp_path, export, build):
    words = r"=1+1 {{ purse }} **bold** [[x]] <b> \* &amp; ![](a.png)"
    folder = raids(
        tmp_path,
        game_yaml=GAME.format(language="en") + "documents:\n  ledger: {kind: workbook, sheets: [journal]}\n",
        tables__journal_yaml=RAIDS["tables/journal.yaml"].replace("type: roll", "type: text"),
    )
    path = export([{"player": "Aude", "gold": "1/3", "note": words, "story": words}])
    workbook = build(folder, "ledger", fill=path, warnings=None)
    for formula in ("last(e.note for e in journal)", "last(e.story for e in journal)"):
        assert value(folder, formula, path) == value(folder, formula, workbook) == words
    assert value(folder, "loot", workbook) == "1/3"


def test_an_army_prints_as_a_roster(tmp_path, build):
    marsh, path = SAMPLES / "marsh", tmp_path / "army.json"
    army = [{"unit": "reeve", "label": "The **Old** {{ Guard }}"}]
    path.write_text(
        json.dumps({"playaid": 1, "game": "marsh", "document": "army-warband", "tables": {"warband": army}})
    )
    assert "The **Old** {{ Guard }}" in " ".join(
        page_texts(build(marsh, "roster", fill=path, warnings=None))[0].split()
    )


def test_columns_keep_the_type_and_style_that_the_rules_own_rows_give_them(tmp_path, export):
    players = "name,tax,seat\nBank,15%,A1\n"
    folder = raids(tmp_path, tables__players_yaml="blank_rows: 8\n", tables__players_csv=players)
    path = export([], {"players": [{"name": "Aude", "tax": "1/4", "seat": "007"}, {"name": "Bo", "seat": "12"}]})
    assert Editions(Location.parse(folder), (), path).main.schema.column_type("players", "tax").style == "percent"
    assert value(folder, "[e.seat for e in players]", path) == ["007", "12"]
