"""Footnotes, merged cells and placed pictures between two versions; and tables that several rules show."""

import pytest

import playaid
from playaid.content.model import Heading, PrintedTable, Tag, parts_in, plain
from playaid.source.locations import Location
from playaid.versions.diff.comparison import checked_comparison
from playaid.versions.errata.marked_books import marked_book
from playaid.versions.errata.page import errata_parts
from support import content_of, edit, pdf_text

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40"/></svg>'
RULES = """# Rivers

![A ford](a.svg){.left width=20mm} Troops may wade.[^flood]

Bridges are safe.

# Shooting

| Weapon | Range | <<  |
| ^^     | Near  | Far |
|--------|-------|-----|
| Sling  | 4+    | <<  |
| Bow    | 3+    | 5+  |
| Gun    | 2+    | ^^  |

[^flood]: Not in spring.
"""


@pytest.fixture
def changed(two_versions):
    """The changes, the errata and the marked book, after one edit."""

    def of(old_words, new_words):
        assert old_words in RULES
        old, new = two_versions(
            {"rules.md": RULES, "a.svg": PICTURE}, {"rules.md": RULES.replace(old_words, new_words)}
        )
        return (*compared(old, new), marked_book(content_of(old), content_of(new), "1").body)

    return of


def compared(old, new):
    comparison = checked_comparison(Location.parse(old), Location.parse(new), (), None)
    return comparison.changes, errata_parts(comparison.old, comparison.new, comparison.changes)


def tagged(parts, name):
    return [plain([its]) for its in parts_in(parts) if isinstance(its, Tag) and name in (its.name, its.role)]


def test_a_changed_note_is_a_change_to_the_rule_that_cites_it(changed):
    (change,), errata, book = changed("spring", "winter")
    assert (change.id, change.new) == ("rivers", "Rivers\nA ford\nTroops may wade. [Not in winter.]\nBridges are safe.")
    assert {"spring"} < set(tagged(errata, "del"))
    assert not tagged(errata, "footnote")
    assert (tagged(book, "ins"), tagged(book, "footnote")) == (["winter"], ["Not in winter."])
    assert len(tagged(book, "changed")) == len(tagged(book, "beside")) == 1


def test_a_notes_label_is_no_change(changed):
    assert changed("[^flood]", "[^1]")[0] == ()


def test_a_pictures_width_is_a_change(changed):
    assert [its.id for its in changed("20mm", "30mm")[0]] == ["rivers"]


@pytest.mark.parametrize(
    ("old", "new", "barred", "told"),
    [
        ("| 4+ ", "| 6+ ", [True, False, False], "Sling | 6+ | 6+"),
        ("| 5+ ", "| 6+ ", [False, True, True], "Gun | 2+ | 6+"),
        ("| 4+    | << ", "| 4+    |    ", [True, False, False], "Sling | 4+ |\n"),
    ],
)
def test_a_changed_merged_cell_is_marked_and_stays_merged(changed, old, new, barred, told):
    (change,), errata, book = changed(old, new)
    assert told in change.new
    (table,) = (its for its in book if isinstance(its, PrintedTable))
    assert [line.is_changed for line in table.lines] == barred
    assert (table.lines[1].spans[2], table.lines[2].spans[2]) == ((1, 2), (0, 0))
    assert [its.lines[1].spans[2] for its in parts_in(errata) if isinstance(its, PrintedTable)] == [(1, 2)] * 2


def test_a_changed_upper_heading_is_marked(changed):
    (change,), errata, book = changed("Range", "Reach")
    assert "Reach" in change.new
    assert "Reach" in tagged(errata, "ins")
    assert [its.is_changed for its in book if isinstance(its, PrintedTable)] == [True]


def test_a_columns_upper_heading_is_compared_like_its_label(two_versions):
    table = "columns:\n  name: text\n  far: {under: %s}\nrows:\n  - {name: Bow, far: %d}\n"
    changes, errata = compared(
        *two_versions({"tables/t.yaml": table % ("Range", 4)}, {"tables/t.yaml": table % ("Reach", 5)})
    )
    assert (changes[0].id, changes[0].old, changes[0].new) == ("t.far", {"under": "Range"}, {"under": "Reach"})
    assert "BowReach – Far45" in plain(errata)


def test_a_release_is_compared_and_printed(rule_set, tmp_path):
    folder = rule_set({"game.yaml": "title: T\nversion: '1'", "rules.md": RULES, "a.svg": PICTURE})
    playaid.release_rules(folder)
    edit(folder / "rules.md", "spring", "winter")
    edit(folder / "game.yaml", "'1'", "'2'")
    found = playaid.diff_rules(f"{folder}@1", folder, tmp_path / "out", paper="170 x 240 mm")
    assert len(found.files) == 2
    assert all("Not in winter" in pdf_text(file) for file in found.files)


UNITS = "name,faction,cost,move\nReeve,Wardens,9,4\nHag,Drowned,11,3\nEel,Drowned,2,6\nGhost,Nobody,1,1\n"
BY_FACTION = """
# Wardens

{{ show(units, where=faction == "Wardens") }}

# Drowned

{{ [unit for unit in units if unit.faction == "Drowned"] }}
"""
BY_COLUMN = '# Buying\n\n{{ show(units, "name", "cost") }}\n\n# Moving\n\n{{ show(units, "name", "move") }}\n'
WITH_MORALE = "".join(f"{line},{more}\n" for line, more in zip(UNITS.split(), ["morale", 7, 8, "", ""], strict=True))


@pytest.mark.parametrize(
    ("text", "units", "expected"),
    [
        (BY_FACTION, UNITS.replace("11", "12"), {"2": ["Hag"]}),
        (BY_FACTION, UNITS.replace("9", "8").replace("11", "12"), {"1": ["Reeve"], "2": ["Hag"]}),
        (BY_FACTION, UNITS.replace("Hag,Drowned,11,3\n", ""), {"2": ["Hag"]}),
        (BY_FACTION, UNITS + "Toad,Drowned,1,1\n", {"2": ["Toad"]}),
        (BY_FACTION, UNITS.replace("Nobody,1", "Nobody,2"), {"": ["Ghost"]}),
        (BY_FACTION, WITH_MORALE, {"1": ["Reeve"], "2": ["Hag"]}),
        (BY_COLUMN, UNITS.replace("9,4", "8,4").replace("11,3", "11,5"), {"1": ["Reeve"], "2": ["Hag"]}),
    ],
)
def test_a_cell_is_told_under_the_rule_that_prints_it(two_versions, text, units, expected):
    files = {"rules.md": text, "tables/units.csv": UNITS, "tables/units.yaml": "columns: {}"}
    optional = {"tables/units.yaml": "columns: {morale: {optional: yes}}"} if "morale" in units else {}
    found, number = {}, None
    for part in parts_in(compared(*two_versions(files, {"tables/units.csv": units, **optional}))[1]):
        if isinstance(part, Heading):
            number = part.number
        elif isinstance(part, PrintedTable) and plain(part.columns[-1].heading) == "Now":
            found[number] = [plain(line.cells[0]) for line in part.lines]
    assert found == expected


def test_a_card_names_the_rule_that_prints_its_row(rule_set):
    game = "title: T\ndocuments:\n  book: {kind: rulebook, text: rules.md}\n  cards: {kind: cards, table: units}\n"
    cards = content_of(rule_set({"game.yaml": game, "rules.md": BY_FACTION, "tables/units.csv": UNITS}), "cards")
    assert {its.name: its.rule for its in cards.pieces} == {
        "Reeve": "Rule 1",
        "Hag": "Rule 2",
        "Eel": "Rule 2",
        "Ghost": "",
    }
