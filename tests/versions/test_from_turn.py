"""Which amendment made each change, and from which turn it holds."""

import re

import pytest

from playaid.build.editions import Editions
from playaid.content.model import parts_in, plain
from playaid.site.history import history
from playaid.source.locations import Location
from playaid.versions.diff.comparison import checked_comparison
from playaid.versions.differences import diff_rules
from playaid.versions.errata.files import errata_of
from playaid.versions.releases import release_rules
from support import FORD, edit, pdf_text, write

SETTINGS, PRICES = "amendments/richer/game.yaml", "amendments/richer/tables/troops.csv"
NOTE = r"Erratum, [^:]*from turn 6[^:]*: Richer wins"


def dated(turn, kind="erratum", rest="values: {win_gold: 30}"):
    return f"title: Richer wins\nkind: {kind}\ndate: 2026-05-01\n{f'from_turn: {turn}' if turn else ''}\n{rest}"


def text_of(parts):
    return " ".join(" ".join(plain([part]) for part in parts_in(parts) if hasattr(part, "text")).split())


def errata(old, new):
    return text_of(errata_of(checked_comparison(Location.parse(old), Location.parse(new), (), None)).body)


def behind(old, new):
    return {change.id: change.amendments for change in diff_rules(old, new).changes}


@pytest.fixture
def richer(ford):
    return write(ford, {SETTINGS: dated(6), PRICES: "id,cost\nbow,5\n"})


@pytest.mark.parametrize("kind", ["erratum", "optional"])
@pytest.mark.parametrize(
    ("was", "now", "line", "said"),
    [
        (None, "6", "the start → 6", "from turn 6, no longer from the start"),
        ("6", "8", "6 → 8", "from turn 8, no longer from turn 6"),
        ("6", None, "6 → the start", "from the start, no longer from turn 6"),
    ],
)
def test_another_turn_is_a_change(ford, run, kind, was, now, line, said):
    release_rules(write(ford, {SETTINGS: dated(was, kind)}))
    write(ford, {SETTINGS: dated(now, kind)})
    assert [change.as_json() for change in diff_rules(f"{ford}@1.0", ford).changes] == [
        {"what": "from_turn", "id": "richer", "old": was, "new": now, "computed": False}
    ]
    assert f"from_turn richer: {line}\n" in run("diff", f"{ford}@1.0", ford).stdout
    text = errata(f"{ford}@1.0", ford)
    assert said in text
    assert text.startswith("Amendments Richer wins Erratum") == (kind == "erratum")


def test_each_entry_of_the_pdf_gives_its_turn(richer, tmp_path):
    diff_rules(FORD, richer, tmp_path / "out")
    text = " ".join(pdf_text(tmp_path / "out" / "errata.pdf").split())
    entries = re.split(r"1 Armies|3 The campaign|Values and results", text)
    assert [len(re.findall(NOTE, entry)) for entry in entries[1:]] == [1, 1, 1]


def test_the_site_gives_the_turn(ford):
    release_rules(ford)
    write(ford, {SETTINGS: dated(6), PRICES: "id,cost\nbow,5\n"})
    text = text_of(history(Editions(Location.parse(ford))))
    assert re.search(f"Armies {NOTE} Troops .*? Archers Cost 4 pts 5 pts", text)
    assert re.search(f"Values and results {NOTE} .*? Gold for a victory 20 30", text)


def test_the_summary_lists_changes_under_their_amendment(richer, run):
    edit(richer / "tables" / "troops.csv", "Knights,3", "Knights,4")
    assert re.sub(NOTE, "NOTE", run("diff", FORD, richer).stdout).splitlines()[:8] == [
        "Changed:",
        "    cell troops.knight.factor: 3 → 4",
        "  NOTE",
        "    value win_gold: 20 → 30",
        "    cell troops.bow.cost: 4 pts → 5 pts",
        "As a result:",
        "  NOTE",
        "    cell troops.bow.per_army: 25 → 20",
    ]


def test_what_no_amendment_changed_does_not_pass_for_dated(richer):
    edit(richer / "rules.md", "Each side spends", "Each army costs")
    edit(richer / "tables" / "troops.csv", "Knights,3", "Knights,4")
    text, table = re.split(NOTE, errata(FORD, richer).partition("Armies")[2])[:2]
    assert "army costs" in text
    assert "Archers Cost 4 pts 5 pts Richer wins" in table
    assert "Knights Factor 3 4 from the start" in table


def test_what_is_edited_in_a_dated_amendment_holds_from_its_turn(richer):
    release_rules(richer)
    edit(richer / "rules.md", "The loser", "The beaten side")  # this rule quotes the amendment's value
    assert behind(f"{richer}@1.0", richer) == {"campaign": ()}
    edit(richer / PRICES, "bow,5", "bow,10")
    changes = behind(f"{richer}@1.0", richer)
    assert (changes["troops.bow.cost"], changes["troops.bow.per_army"]) == (("richer",), ("richer",))
    assert re.search(f"Armies {NOTE} Troops .*? Archers Cost 5 pts 10 pts", errata(f"{richer}@1.0", richer))


GAME = """
    title: Test
    values: {base_rate: 2, twice: 4, old_rate: 1}
    examples: [{says: The rate, formula: =base_rate, is: 2}]
    rulings: [{question: "How much?", answer: "{{ base_rate }}."}]
"""


def erratum(title, rest):
    return f"title: {title}\nkind: erratum\ndate: 2026-05-01\n{rest}"


def test_a_change_names_the_new_amendment_though_an_older_one_gave_the_formula(two_versions):
    files = {
        "game.yaml": GAME,
        "units.csv": "id,cost\nbow,4\n",
        "amendments/a/game.yaml": erratum("A", "values: {twice: =base_rate * 2}"),
        "amendments/a/tables/units.yaml": "columns: {tax: =cost * base_rate}",
    }
    changed = {
        "game.yaml": GAME.replace("Test", "Another test"),
        "amendments/b/game.yaml": erratum("B", "values: {base_rate: 3}\nremove: [old_rate]"),
    }
    by_b = ["base_rate", "twice", "old_rate", "units.bow.tax", "The rate", "How much?"]
    assert behind(*two_versions(files, changed)) == dict.fromkeys(by_b, ("b",)) | {"title": ()}


def test_a_figure_and_a_calculator_name_their_amendment(two_versions):
    files = {
        "game.yaml": "title: Test\nvalues: {reach: 20}",
        "figures/range.yaml": "shapes:\n  - {circle: [=reach, 10], size: 5}\n  - {circle: [0, 0], size: 5}",
        "calculators/shot.yaml": "inputs: {wind: integer}\noutputs: {far: =reach + wind}",
    }
    changed = {
        "amendments/b/game.yaml": erratum("B", "values: {reach: 30}"),
        "amendments/b/calculators/shot.yaml": "outputs: {far: =reach - wind}",
    }
    folders = two_versions(files, changed)
    assert behind(*folders) == dict.fromkeys(["reach", "shot", "range"], ("b",))
    assert re.search(r"Other changes Erratum, [^:]*: B Calculators \(revised\) : Shot", errata(*folders))
