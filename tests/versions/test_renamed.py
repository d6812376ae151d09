"""New ids."""

import json
import re
from string import Template

import pytest

import playaid
from playaid.build.editions import Editions
from playaid.content.model import Heading, parts_in, plain
from playaid.site.history import history
from playaid.source.locations import Location
from playaid.versions.diff.comparison import checked_comparison
from playaid.versions.differences import diff_rules
from playaid.versions.errata.files import errata_of, marked_books
from playaid.versions.releases import release_rules
from support import ROOT, edit, where, write

# Each `$id` is one that the tests rename. `forts.cost` and the text "bow" are spelt alike, and never change.
GAME = {
    "game.yaml": """
        title: Test
        values:
          $purse: 100
          favourite: =$troops["$bow"]
          plain: =count(t for t in $troops if t.$id == "$bow" or t.$id in ["$bow", "spear"] or t.weapon == "bow")
          all_costs: =sum(t.$cost for t in $troops) + sum(t.cost for t in forts)
          boast: =f"cost {$troops['$bow'].$cost} of {$purse}"
        examples:
          - {says: Archers fight, formula: '=combat(troop="$bow").dice', is: 2}
          - {says: The favourite, formula: =favourite, is: $bow}
        rulings:
          - {question: "May I spend {{ $purse }}?", answer: "On {{ $troops['$bow'] }} alone."}
        documents:
          rulebook: {kind: rulebook, text: [rules.md]}
          cards: {kind: cards, table: $troops, heading: name, stats: [$cost]}
    """,
    "tables/$troops.yaml": """
        key: $id
        columns:
          $id: {type: text, hidden: yes}
          name: text
          $cost: {type: number, max: =$purse}
          most: =floor($purse / $cost)
          note: prose
        warnings:
          - {when: =$cost > $purse, say: "{{ $cost }} is too dear."}
    """,
    "tables/$troops.csv": """
        $id,name,$cost,weapon,note
        spear,Spears,5,spear,
        $bow,Archers,4,bow,Up to {{ $purse }}.
        sling,Slingers,3,sling,
    """,
    "tables/forts.csv": 'id,name,cost,guard,others\nkeep,Keep,30,$bow,"spear, $bow"\n',
    "tables/forts.yaml": "columns: {guard: {type: $troops, default: $bow}, others: [$troops]}",
    "tables/upkeep.yaml": "from: $troops\ncolumns: {food: integer}",
    "tables/upkeep.csv": "id,food\nspear,1\n$bow,2\nsling,1\n",
    "tables/ranges.yaml": "key: troop\ncolumns: {troop: $troops, reach: integer}",
    "tables/ranges.csv": "troop,reach\n$bow,6\n",
    "tables/duels.yaml": "columns: {one: $troops, other: $troops}",
    "tables/duels.csv": "one,other\n$bow,spear\nspear,$bow\n",
    "calculators/combat.yaml": """
        inputs: {troop: {type: $troops, default: $bow}}
        outputs: {dice: '=2 if troop == "$bow" else troop.$cost'}
    """,
    "figures/prices.yaml": "shapes:\n  - {circle: [=$cost * 9, 10], size: 5, each: $troops}",
    "rules.md": """
        # Armies of {{ $purse }} points

        Archers cost {{ $troops["$bow"].$cost }}.

        {{ show($troops, "name", "$cost", where=$cost > 0) }}

        # Forts

        {{ forts }}

        {{ upkeep }}

        {{ ranges }}

        {{ duels }}

        ![](figures/prices.yaml)
    """,
    "amendments/cheap/game.yaml": "title: Cheap\nkind: optional\nvalues: {$purse: 80, half: =$purse / 2}",
    "amendments/cheap/tables/$troops.csv": "$id,$cost\n$bow,2\n",
    "amendments/cheap/rules.md": "# Sales\n\nSpend {{ $purse }}.",
    "amendments/short/game.yaml": "title: Short\nkind: draft\nremove: [ranges.$bow, $troops.note]",
}
IDS = {id_: id_ for id_ in ("purse", "troops", "id", "cost", "bow")}
EVERYTHING = {"purse": "budget", "troops": "units", "id": "code", "cost": "price", "bow": "archer"}
UNITS = "id,name,cost\nbow,Archers,4\nsling,Slingers,3\n"


def game(folder, **new):
    ids = IDS | new
    files = {Template(name).substitute(ids): Template(text).substitute(ids) for name, text in GAME.items()}
    write(folder, files)
    lines = [f"{'' if old in ('purse', 'troops') else 'troops.'}{old}: {id_}" for old, id_ in new.items()]
    edit(folder / "game.yaml", "title: Test\n", renamed(*lines))
    return folder


def renamed(*lines):
    return "title: Test\nrenamed:\n" + "".join(f"  {line}\n" for line in lines)


def told(old, new, **options):
    return [tuple(change.as_json().values())[:4] for change in diff_rules(old, new, **options).changes]


def compared(old, new, *amendments):
    return checked_comparison(Location.parse(old), Location.parse(new), amendments, None)


def text_of(parts):
    return " ".join(" ".join(plain([part]) for part in parts_in(parts) if hasattr(part, "text")).split())


def errata(old, new, *amendments):
    return text_of(errata_of(compared(old, new, *amendments)).body)


def bars(comparison):
    parts = [part for _, book in marked_books(comparison) for part in parts_in(book.body)]
    lines = [line.cells for part in parts for line in getattr(part, "lines", ()) if line.is_changed]
    whole = [[part] for part in parts if getattr(part, "is_changed", False) or getattr(part, "role", "") == "changed"]
    return [text_of(its) for its in (*([part for cell in line for part in cell] for line in lines), *whole)]


@pytest.mark.parametrize("new", [*({old: id_} for old, id_ in EVERYTHING.items()), EVERYTHING], ids=" ".join)
def test_a_new_id_is_one_change_for_the_author_and_none_for_players(tmp_path, new):
    comparison = compared(game(tmp_path / "old"), game(tmp_path / "new", **new))
    assert [change.what for change in comparison.changes] == ["renamed"] * len(new)
    body = errata_of(comparison).body
    assert plain(body[:1]) == "No rule has changed."
    assert [part.anchor for part in body if isinstance(part, Heading)] == ["errata-reprint"]
    assert bars(comparison) == []


def test_the_author_is_told_each_new_id(tmp_path, run):
    old, new = game(tmp_path / "old"), game(tmp_path / "new", bow="archer")
    assert run("diff", old, new).stdout == "Changed:\n    renamed troops.bow → troops.archer\nNothing to print again.\n"
    assert json.loads(run("diff", old, new, "--json").stdout) == {
        "changes": [
            {"what": "renamed", "id": "troops.archer", "old": "troops.bow", "new": "troops.archer", "computed": False}
        ],
        "reprint": [],
    }


def test_a_price_changed_with_every_id_is_told_as_if_no_id_had_changed(tmp_path):
    old, same, new = game(tmp_path / "old"), game(tmp_path / "same"), game(tmp_path / "new", **EVERYTHING)
    edit(same / "tables" / "troops.csv", "Archers,4", "Archers,6")
    edit(new / "tables" / "units.csv", "Archers,4", "Archers,6")
    comparison, expected = compared(old, new), compared(old, same)
    changes = comparison.changes[len(EVERYTHING) :]
    assert [(its.id, its.old, its.new) for its in changes if not its.computed] == [("units.archer.price", "4", "6")]
    assert [(its.what, its.computed) for its in changes] == [(its.what, its.computed) for its in expected.changes]
    assert bars(comparison) == bars(expected)
    assert "Archers 6" in bars(comparison)
    assert "Archers Price 4 6" in text_of(errata_of(comparison).body)


def test_a_card_whose_row_is_renamed_and_changed_is_replaced_not_withdrawn(tmp_path):
    old, new = game(tmp_path / "old"), game(tmp_path / "new", bow="archer")
    edit(new / "tables" / "troops.csv", "Archers,4", "Archers,6")
    cards = compared(old, new).reprints[-1].notice
    assert ([piece.name for piece in cards.pieces.pieces], cards.remarks) == (["Archers"], ("Archers",))


@pytest.mark.parametrize(
    ("file", "was", "now", "change"),
    [
        ("calculators/combat.yaml", "=2 if", "=1 + 1 if", ("calculator", "combat", ["dice.formula"])),
        ("tables/units.yaml", "=price > budget", "=budget > 999", ("table", "units", 2)),
        ("game.yaml", 't.weapon == "bow"', 't.weapon == "archer"', ("setting", "plain", ["formula"])),
        ("tables/units.yaml", "max: =budget", "max: =budget, unit: pts", ("column", "units.price", ["unit"])),
        ("amendments/cheap/tables/units.csv", "archer", "sling", ("amendment", "cheap", 5)),
        ("amendments/short/game.yaml", "units.note", "upkeep.food", ("amendment", "short", 5)),
    ],
)
def test_an_edit_is_not_lost_among_new_ids(tmp_path, file, was, now, change):
    old, new = game(tmp_path / "old"), game(tmp_path / "new", **EVERYTHING)
    edit(new / file, was, now)
    what, id_, _, settings = told(old, new)[len(EVERYTHING)]
    assert (what, id_, len(settings) if isinstance(change[2], int) else list(settings)) == change


def test_an_option_is_applied_to_rules_with_new_ids(tmp_path):
    old, new = game(tmp_path / "old"), game(tmp_path / "new", **EVERYTHING)
    said = errata(old, new, "cheap")
    assert ("Archers Price 4 2" in said, "Budget 100 80" in said, "Corrections" in said) == (True, True, False)


def test_a_row_is_removed_from_a_renamed_table(two_versions):
    changed = {"troops.csv": None, "units.csv": "id,name,cost\nbow,Archers,4\n", "game.yaml": renamed("troops: units")}
    folders = two_versions({"troops.csv": UNITS}, changed)
    assert [change[:2] for change in told(*folders)] == [("renamed", "units"), ("row", "units.sling")]
    assert "Slingers line removed Cost: 3" in errata(*folders)


def test_a_key_that_players_read_is_also_a_new_name(two_versions):
    changed = {"units.csv": "name,cost\nArchers,4\n", "game.yaml": renamed("units.Bows: Archers")}
    folders = two_versions({"units.csv": "name,cost\nBows,4\n"}, changed)
    assert told(*folders)[1:] == [("cell", "units.Archers.name", "Bows", "Archers")]


def test_a_chain_is_followed_from_whichever_version(tmp_path):
    def version(name, id_, *lines):
        return write(tmp_path / name, {"game.yaml": renamed(*lines), "units.csv": UNITS.replace("bow", id_)})

    first, second = version("1", "bow"), version("2", "archer", "units.bow: archer")
    third = version("3", "yeoman", "units.bow: archer", "units.archer: yeoman")
    assert told(first, third) == [("renamed", "units.yeoman", "units.bow", "units.yeoman")]
    assert told(second, third) == [("renamed", "units.yeoman", "units.archer", "units.yeoman")]
    assert told(third, third) == []


def test_an_old_id_is_used_again(two_versions, tmp_path):
    files = {"units.csv": UNITS, "game.yaml": "title: Test\nvalues:\n  best: =units['bow']"}
    changed = {"units.csv": UNITS.replace("bow", "archer") + "bow,Crossbows,7\n"}
    old, new = two_versions(files, changed)
    edit(new / "game.yaml", "title: Test\n", renamed("units.bow: archer"))
    assert [change[:2] for change in told(old, new)] == [
        ("renamed", "units.archer"),
        ("value", "best"),
        ("row", "units.bow"),
    ]
    assert "Best Archers Crossbows" in errata(old, new)
    assert told(new, new) == []


def test_two_ids_are_swapped(two_versions):
    lines = renamed("units.bow: spare", "units.sling: bow", "units.spare: sling")
    swapped = "id,name,cost\nsling,Archers,4\nbow,Slingers,3\n"
    folders = two_versions({"units.csv": UNITS}, {"units.csv": swapped, "game.yaml": lines})
    assert [change[0] for change in told(*folders)] == ["renamed", "renamed"]


@pytest.mark.parametrize(
    ("id_", "lines"), [("sling", ["units.bow: sling"]), ("light", ["units.bow: light", "units.sling: light"])]
)
def test_of_two_merged_rows_one_lives_on_and_the_other_is_removed(two_versions, id_, lines):
    changed = {"units.csv": f"id,name,cost\n{id_},Slingers,3\n", "game.yaml": renamed(*lines)}
    folders = two_versions({"units.csv": UNITS}, changed)
    assert [change[:2] for change in told(*folders)][len(lines) :] == [("row", "units.bow")]
    assert "Archers line removed" in errata(*folders)


def units(folder, rows, *lines):
    return write(folder, {"game.yaml": renamed(*lines), "units.csv": "\n".join(["id,name", *rows.split()])})


def brief(old, new):
    return [f"{was} > {id_}" if what == "renamed" else f"{what} {id_}" for what, id_, was, _ in told(old, new)]


def test_new_ids_are_followed_the_other_way_round(tmp_path):
    old, new = game(tmp_path / "old"), game(tmp_path / "new", **EVERYTHING)
    assert brief(new, old) == [
        "budget > purse",
        "units > troops",
        "units.code > troops.id",
        "units.price > troops.cost",
        "units.archer > troops.bow",
    ]
    edit(new / "tables" / "units.csv", "Archers,4", "Archers,6")
    assert "Archers Cost 6 4" in errata(new, old)


REUSED = ("archer,Archers sling,Slingers bow,Crossbows", "units.bow: archer")
SWAPPED = ("sling,Archers bow,Slingers", "units.bow: spare", "units.sling: bow", "units.spare: sling")
CHAINED = ("yeoman,Archers sling,Slingers", "units.bow: archer", "units.archer: yeoman")
MERGED = ("sling,Slingers", "units.bow: sling")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (REUSED, ["units.archer > units.bow", "row units.bow (old)"]),
        (SWAPPED, ["units.sling > units.bow", "units.bow > units.sling"]),
        (CHAINED, ["units.yeoman > units.bow"]),
        (MERGED, ["row units.bow"]),
    ],
)
def test_a_later_version_is_compared_with_an_earlier_one(tmp_path, later, expected):
    assert brief(units(tmp_path / "2", *later), units(tmp_path / "1", "bow,Archers sling,Slingers")) == expected


@pytest.mark.parametrize("version", [REUSED, SWAPPED, CHAINED, MERGED])
def test_lines_that_are_tidied_away_undo_nothing(tmp_path, version):
    assert brief(units(tmp_path / "old", *version), units(tmp_path / "new", version[0])) == []


def test_a_line_is_edited_for_a_second_change(tmp_path):
    old = units(tmp_path / "old", "archer,Archers", "units.bow: archer")
    assert brief(old, units(tmp_path / "new", "yeoman,Archers", "units.bow: yeoman")) == ["units.archer > units.yeoman"]


def test_a_line_stays_while_its_table_is_renamed(tmp_path):
    old = units(tmp_path / "old", *REUSED)
    new = units(tmp_path / "new", *REUSED, "units: troops")
    (new / "units.csv").rename(new / "troops.csv")
    assert (brief(old, new), brief(new, old)) == (["units > troops"], ["troops > units"])


def test_a_line_stays_over_several_releases(tmp_path):
    def release(version, rows, *lines):
        edit(units(tmp_path, rows, *lines) / "game.yaml", "title: Test\n", f"title: Test\nversion: '{version}'\n")
        release_rules(tmp_path)
        return f"{tmp_path}@{version}"

    first = release(1, "bow,Archers")
    second = release(2, "archer,Archers", "units.bow: archer")
    third = release(3, "archer,Archers bow,Crossbows", "units.bow: archer")
    assert brief(first, third) == ["units.bow > units.archer", "row units.bow"]
    assert brief(second, third) == ["row units.bow"]
    assert brief(third, tmp_path) == []


@pytest.mark.parametrize(("kind", "expected"), [("erratum", []), ("draft", ["purse > budget", "amendment budget"])])
def test_a_line_moves_from_an_amendment_to_the_rules(two_versions, kind, expected):
    line, amendment = "renamed: {purse: budget}\nvalues: {budget: 5}", "amendments/budget/game.yaml"
    old, new = two_versions(
        {
            "game.yaml": "title: Test\nvalues: {purse: 5}",
            amendment: f"title: B\nkind: {kind}\ndate: 2026-05-01\nremove: [purse]\n{line}",
        },
        {"game.yaml": f"title: Test\n{line}", amendment: None},
    )
    (new / amendment).parent.rmdir()
    assert brief(old, new) == expected
    assert brief(f"{old}@base", new) == ["purse > budget"]


def test_a_calculator_is_followed(tmp_path):
    old, new = game(tmp_path / "old"), game(tmp_path / "new")
    (new / "calculators" / "combat.yaml").rename(new / "calculators" / "fight.yaml")
    edit(new / "game.yaml", "=combat(", "=fight(")
    edit(new / "game.yaml", "renamed:\n", "renamed:\n  combat: fight\n")
    assert (brief(old, new), brief(new, old)) == (["combat > fight"], ["fight > combat"])
    edit(new / "calculators" / "fight.yaml", "=2 if", "=1 + 1 if")
    assert brief(old, new) == ["combat > fight", "calculator fight"]


def test_the_site_tells_no_new_id(ford):
    release_rules(ford)
    edit(ford / "tables" / "troops.csv", "bow,", "archer,")
    edit(ford / "game.yaml", "values:", "renamed:\n  troops.bow: archer\nvalues:")
    assert "unreleased" not in [getattr(part, "anchor", "") for part in history(Editions(Location.parse(ford)))]
    edit(ford / "tables" / "troops.csv", "Archers,2,4", "Archers,2,5")
    assert "Archers Cost 4 pts 5 pts" in text_of(history(Editions(Location.parse(ford))))


def test_the_example_in_the_manual(two_versions, run):
    section = (ROOT / "docs" / "versions.md").read_text(encoding="utf-8").partition("## A new id")[2]
    setting, printed = re.findall(r"```\w*\n(.*?)```", section, re.DOTALL)[:2]
    folders = two_versions(
        {"troops.csv": UNITS, "journal.csv": "turn\n1\n"},
        {
            "game.yaml": f"title: Test\n{setting}",
            "troops.csv": UNITS.replace("bow,Archers,4", "archer,Archers,5"),
            "journal.csv": None,
            "log.csv": "turn\n1\n",
        },
    )
    assert run("diff", *folders).stdout.startswith(printed)


@pytest.mark.parametrize(
    ("setting", "code", "line", "said"),
    [
        ("\n  troops: unit", "unknown-name", 3, "Did you mean `units`?"),
        ("\n  unit.x: bow", "unknown-name", 3, "No table is called `unit`."),
        ("\n  units.archer: bows", "unknown-name", 3, "`units` has no column or row `bows`."),
        ("\n  units.bow: archer\n  units.archer: bow", "cycle", 3, "`bow` is renamed back to itself."),
        (" [troops, units]", "schema", 2, "Write one indented `old: new` a line."),
        ("\n  troops: [units]", "schema", 3, "`troops` is not given one new id."),
    ],
)
def test_mistakes(tmp_path, setting, code, line, said):
    found = playaid.check_rules(write(tmp_path, {"game.yaml": f"title: Test\nrenamed:{setting}", "units.csv": UNITS}))
    assert where(found) == [(code, f"game.yaml:{line}")]
    assert said in f"{found[0].message} {found[0].hint}"
