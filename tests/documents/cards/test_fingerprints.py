"""A card that a released playaid printed is still the latest, if nothing that it says has changed."""

import pytest

import playaid
from cutting import deck, sheets
from support import content_of, edit

ROWS = 'name,arm,cost,notes\nSpears,Foot,3,"**Steady** ![](i.svg) and\nslow"\nKnights,Horse,11,Rash\n'
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z" fill="currentColor"/></svg>'
FILES = {
    "tables/troops.yaml": "columns: {notes: prose, cost: {type: integer, unit: pts}}\n",
    "tables/ranges.csv": "Band,To hit\nShort,3\n",
    "i.svg": ICON,
}
CARDS = (
    "category: arm, corner: cost, picture: i.svg, stats: cost, body: [notes, =show(ranges)], details: arm, back: yes"
)


@pytest.mark.parametrize(
    ("kind", "settings", "top", "released"),
    [
        ("cards", CARDS, "", "27866463"),
        ("cards", CARDS, "theme: {name: period, logo: i.svg}\n", "0eb5c544"),
        ("counters", "shape: round, stats: cost, picture: i.svg, back: {category: arm}", "", "df4b5d69"),
        ("rulers", "length: cost, unit: cm", "", "50e789ea"),
    ],
)
def test_released_ones_hold(rule_set, kind, settings, top, released):
    assert content_of(rule_set(deck(settings, ROWS, kind, top) | FILES), "deck").fingerprint == released


@pytest.mark.parametrize(("notes", "released"), [("Steady<br>slow", "a552cb79"), ("Steady slow", "a22f11a9")])
def test_a_line_break_counts_as_it_did(rule_set, notes, released):
    files = deck("body: notes", f"name,notes\nSpears,{notes}\n") | {"tables/troops.yaml": "columns: {notes: prose}\n"}
    assert content_of(rule_set(files), "deck").fingerprint == released


@pytest.mark.parametrize("setting", ["layout: plain", "type_size: 9", "crop: yes", "overflow: continue", "blanks: 1"])
def test_another_look_is_another_fingerprint(rule_set, setting):
    usual, other = (content_of(rule_set(deck(its, ROWS) | FILES), "deck").fingerprint for its in ("", setting))
    assert usual != other


def test_a_card_that_is_printed_again_has_the_type_of_its_deck(rule_set, build, tmp_path):
    game = rule_set(deck("body: notes", f"name,notes\nSpears,Steady\nKnights,{'halt and shoot ' * 35}\n"))
    playaid.release_rules(game)
    edit(game / "tables/troops.csv", "Steady", "Rash")
    playaid.diff_rules(f"{game}@1.2", game, out=tmp_path / "errata")
    alone, among = (sheets(its)[0].named("Rash")[0] for its in (tmp_path / "errata/reprint.pdf", build(game, "deck")))
    assert alone.points == among.points < 10.5
