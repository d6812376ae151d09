"""What players type in a roster, and New Recruit's JSON."""

import pytest

from battlescribe_files import as_json, catalogue, cost, entry, limits, link, profile, roster, selection, shared
from playaid.importers.battlescribe import json_files
from support import SAMPLES, pdf_text, where

LIST = """{"roster": {"name": "Gué", "battleScribeVersion": 2.03, "costLimits": [{"name": "pts", "value": 100}],
"forces": [{"name": "Band", "selections": [{"name": 88, "number": 1, "type": "model", "customNotes": "3→2 \\ud83d",
  "customName": null, "costs": [{"name": "pts", "value": 1.25e1}], "categories": [{"name": "Core", "primary": true}],
  "profiles": [{"name": "Gun", "typeName": "Model",
    "characteristics": [{"name": "M", "$text": 0}, {"name": "R", "$text": 1.50}, {"name": "S"}]}]}]}]}}"""


def test_the_sample_keeps_its_notes_and_names(imported, build):
    game = imported([SAMPLES / "imports" / "roster-notes" / "band.ros"])
    assert game.warnings == ()
    on_card = ("Old Maud", "UNITNOTE limps.", "Eelbiter (Sword, 5 pts)", "Eelbiter (Sword): WEAPONNOTE reroll once.")
    book, cards = (pdf_text(build(game.path, document)) for document in ("rulebook", "cards-roster"))
    assert [words for words in (*on_card, "ROSTERNOTE for the spring league.") if words not in book] == []
    assert [words for words in on_card if words not in cards] == []


def test_forces_of_one_name_are_told_apart_and_keep_their_notes(imported):
    slot = (
        '<categories><category name="Core" customName="Line"><customNotes>Thin.</customNotes></category></categories>'
    )
    inner = f'<force name="Main" customName="Left">{slot}<selections>{selection("Bows", 5)}</selections></force>'
    game = imported({"r.ros": roster(selection("Spears", 5), force=f"<forces>{inner}</forces>")})
    assert game.column("roster", "force") == ["Main", "Left (Main 2)"]
    assert game.column("overview", "name") == ["Mine", "Main", "Main 2"]
    assert game('overview["Main 2"].notes') == "Line (Core): Thin."


def test_abilities_are_named_on_a_card_and_weapons_are_shown(imported):
    long = '<characteristic name="Effect">Roll a die, and on a six the river rises by a whole foot.</characteristic>'
    ability = profile("Flood", "Ability", "In your own turn").replace("</characteristics>", f"{long}</characteristics>")
    unit = selection("Hag", 5).replace("<costs>", f"{ability}{profile('Staff', 'Weapon', 2)}<costs>")
    game = imported({"r.ros": roster(unit)})
    assert (game.column("roster", "rules"), game.column("roster", "weapon")) == (["Flood"], [["staff"]])
    assert "show(ability" not in game.text("game.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_roster_in_json(imported, encoding):
    game = imported({"Liste.JSON": LIST.encode(encoding)})
    names = ["name", "category", "points", "m", "r", "notes"]
    assert [game.column("roster", name)[0] for name in names] == ["88", "Core", "25/2", "0", "1.50", "3→2 ?"]
    assert (game("roster_total().left"), game.warnings) == ("175/2", ())
    assert "title: Gué" in game.text("game.yaml")


def test_a_catalogue_in_json(imported):
    army = catalogue(entry("Unit", cost(3), link("Drum", limits(min=2))), shared(entry("Drum", cost(4))))
    assert imported({"n.json": as_json(army)}).column("units", "points") == ["11"]


def test_what_playaid_does_not_know_is_named(imported):
    game = imported({"r.json": LIST.replace('"number": 1', '"motto": "On", "banners": [{"name": "Red"}]')})
    assert "does not know (2: `motto: On`, `banner: Red`)" in game.said("left-out")


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ('{"name": "a package"}', "unreadable-file", 1, "not one roster"),
        ('[{"roster": {}}]', "unreadable-file", 1, "not one roster"),
        ('{"roster": ["Anne", "Bob"]}', "unreadable-file", 1, "not one roster"),
        (LIST[:-30], "unreadable-file", 5, "not well-formed JSON"),
        ("", "unreadable-file", 1, "not well-formed JSON"),
        (LIST.replace("1.25e1", "NaN"), "bad-cell", 1, "`NaN`"),
        (LIST.replace("1.25e1", "9" * 5000), "bad-cell", 1, "not a number"),
        ('{"roster": ' + '{"a": ' * 101 + "1" + "}" * 102, "limit", 1, "100 deep"),
        ("[" * 100_000, "limit", 1, "100 deep"),
    ],
    ids=["other", "list", "people", "cut", "empty", "NaN", "huge", "deep", "deeper"],
)
def test_json_that_cannot_be_read(refused, tmp_path, text, code, line, words):
    errors = refused({"r.json": text})
    assert where(errors) == [(code, f"{tmp_path / 'given' / 'r.json'}:{line}")]
    assert words in errors[0].message


@pytest.mark.parametrize("item", ["1", "[]"])
def test_json_has_a_limit_of_elements(refused, monkeypatch, item):
    monkeypatch.setattr(json_files, "MAX_ELEMENTS", 50)
    assert [error.code for error in refused({"r.json": f'{{"roster": {{"a": [{",".join([item] * 60)}]}}}}'})] == [
        "limit"
    ]
