import json

import pytest

from playaid import PlayaidError
from playaid.content.model import Figure, Heading, PrintedTable, Tag, parts_in, plain
from playaid.source.locations import Location
from playaid.versions.diff.comparison import checked_comparison
from playaid.versions.differences import diff_rules
from playaid.versions.errata.files import errata_of
from playaid.versions.errata.marked_books import marked_book
from playaid.versions.releases import release_rules
from support import FORD, GAMES, edit, page_texts, pdf_text, write
from translators import translate

CARDS = "title: Test\ndocuments:\n  cards: {kind: cards, table: units, heading: name, stats: [cost]%s}\n"
UNITS = "name,cost,count\nPikes,5,2\nBows,4,2\nKnights,11,2\n"


def compared(old, new, *amendments):
    return checked_comparison(Location.parse(old), Location.parse(new), amendments, None)


def found_in(parts, is_wanted):
    return [part for part in parts_in(parts) if is_wanted(part)]


def tagged(parts, name="", role=""):
    tags = found_in(parts, lambda part: isinstance(part, Tag) and (part.name == name or (role and part.role == role)))
    return [" ".join(plain([tag]).split()) for tag in tags]


def test_dominiontabs_344_one_cost_gives_one_change_and_one_card(two_versions, run, tmp_path):
    old, new = two_versions({"game.yaml": CARDS % "", "units.csv": UNITS}, {"units.csv": UNITS.replace("4", "7")})
    assert json.loads(run("diff", old, new, "--json", "--out", tmp_path / "out").stdout) == {
        "changes": [{"what": "cell", "id": "units.Bows.cost", "old": "4", "new": "7", "computed": False}],
        "reprint": ["cards"],
    }
    errata, reprint = (pdf_text(tmp_path / "out" / name) for name in ("errata.pdf", "reprint.pdf"))
    assert "Before Now Bows Cost 4 7" in errata
    assert reprint.count("Bows") == 1
    assert not any(name in text for name in ("Pikes", "Knights") for text in (errata, reprint))


def test_one_cost_in_ford_then_only_a_new_number(ford, tmp_path):
    edit(ford / "tables" / "troops.csv", "Knights,3,11", "Knights,3,12")
    found = diff_rules(FORD, ford, out := tmp_path / "out")
    assert "report" not in found.reprint
    assert {path.name for path in found.files} == {"errata.pdf", "rulebook-marked.pdf", "reprint.pdf"}
    cards = pdf_text(out / "reprint.pdf")
    assert (cards.count("Cost"), cards.count("Knights"), "12 pts" in cards) == (1, 1, True)
    assert "quick-reference.pdf" in pdf_text(out / "errata.pdf")
    assert "report.pdf" not in pdf_text(out / "errata.pdf")

    edit(ford / "tables" / "troops.csv", "Knights,3,12", "Knights,3,11")
    edit(ford / "game.yaml", '"1.0"', '"1.1"')
    assert diff_rules(FORD, ford, out).reprint == ()
    assert [path.name for path in out.iterdir()] == ["errata.pdf"]
    assert "From version 1.0 to version 1.1 No rule has changed." in pdf_text(out / "errata.pdf")


def test_only_the_copies_that_players_lack_are_reprinted(two_versions):
    files = {"game.yaml": CARDS % ", copies: count", "units.csv": UNITS}
    comparison = compared(*two_versions(files, {"units.csv": "name,cost,count\nPikes,5,5\nBows,4,1\n"}))
    assert [(piece.name, piece.copies) for piece in comparison.reprints[0].notice.pieces.pieces] == [("Pikes", 3)]
    assert "Pikes ×3; take out Bows, Knights ×2" in " ".join(plain(errata_of(comparison).body).split())


def test_pieces_of_one_name_are_counted_together_and_a_whole_set_is_not_listed(two_versions):
    def said(*costs):
        rows = "".join(f"{at},Corps,{cost},2\n" for at, cost in enumerate(costs))
        return {"game.yaml": CARDS % ", copies: count", "units.csv": f"id,name,cost,count\n{rows}"}

    old, new = two_versions(said(1, 2, 3, 4), said(1, 2, 5, 6))
    assert "Units: Corps ×4reprint.pdf" in tagged(errata_of(compared(old, new)).body, "li")
    write(new, said(5, 6, 7, 8))
    assert "Units: the whole setreprint.pdf" in tagged(errata_of(compared(old, new)).body, "li")


def test_changed_words_are_marked_and_the_rest_is_left_out(two_versions):
    def rules(reach, verb, extra):
        long = "Nothing here changes. " * 30
        shot = f"A bow *{verb}* a target within {reach} hexes."
        return f"# Moves\n\nSame.\n\n# Fire\n\n{long}\n\n{shot}\n\n- Woods hide.\n{extra}"

    folders = two_versions(
        {"rules.md": rules(3, "hits", "- Rain spoils every string.\n")}, {"rules.md": rules(4.5, "may hit", "")}
    )
    body = errata_of(compared(*folders)).body
    assert [(part.number, plain([part])) for part in body if isinstance(part, Heading) and part.depth == 2] == [
        ("2", "Fire")
    ]
    assert tagged(body, "del")[1:] == ["hits", "3", "Rain spoils every string."]
    assert tagged(body, "ins")[1:] == ["may hit", "4.5"]
    assert "Nothing here" not in plain(body)


def test_a_new_example_is_not_taken_for_the_paragraph_that_went(two_versions):
    new = "# Fire\n\nAll is changed.\n\n!!! example\n    Three bows shoot twice.\n"
    body = errata_of(compared(*two_versions({"rules.md": "# Fire\n\nBows shoot once.\n"}, {"rules.md": new}))).body
    assert tagged(body, "del")[1:] == ["Bows shoot once."]


def test_a_grid_shows_the_results_that_a_calculator_changes(two_versions):
    files = {
        "calculators/shot.yaml": "inputs: {bows: integer}\noutputs: {dice: =bows}",
        "rules.md": '# Shots\n\n{{ grid(shot, "dice", bows=[1, 2]) }}',
    }
    changed = {"calculators/shot.yaml": "inputs: {bows: integer}\noutputs: {dice: =bows * bows}"}
    comparison = compared(*two_versions(files, changed))
    assert [(change.what, change.computed) for change in comparison.changes] == [("calculator", False), ("rule", True)]
    assert tagged(errata_of(comparison).body, "ins")[1:] == ["4"]


def test_a_hidden_column_is_told_only_if_a_rule_shows_it(two_versions):
    columns = "columns:\n  cost: integer\n  twice: {formula: =cost * 2, hidden: yes}\n"
    columns += "  thrice: {formula: =cost * 3, hidden: yes}"
    files = {"tables/units.yaml": columns, "tables/units.csv": UNITS}
    files["rules.md"] = '# Units\n\n{{ show(units, "name", "thrice") }}'
    comparison = compared(*two_versions(files, {"tables/units.csv": UNITS.replace("4", "7")}))
    assert [change.new for change in comparison.changes] == ["7", "14", "21"]
    assert tagged(errata_of(comparison).body, "ins")[1:] == ["7", "21"]


def test_a_large_figure_prints_once_and_only_if_the_rulebook_shows_it(two_versions):
    figure = "width: 170\nshapes:\n  - {place: [=cost, =count], label: =name, each: units}"
    files = {"figures/map.yaml": figure, "figures/board.yaml": figure, "rules.md": "# Map\n\n![](figures/map.yaml)"}
    old, new = two_versions({**files, "units.csv": UNITS}, {"units.csv": UNITS.replace("4", "7")})
    body = errata_of(compared(old, new)).body
    assert len(found_in(body, lambda part: isinstance(part, Figure))) == 1
    assert tagged(body, role="names") == ["Figures (revised): board."]


def test_the_marked_book_bars_what_changed_and_nothing_else(ford):
    edit(ford / "tables" / "troops.csv", "Steady from", "Firm from")
    edit(ford / "rules.md", "Roll two dice", "Roll both dice")
    armies, rest = (ford / "rules.md").read_text().split("# The battle")
    (ford / "rules.md").write_text(f"# The battle{rest.partition('# The campaign')[0]}\n{armies}")
    reprint = compared(FORD, ford).reprints[0]
    book = marked_book(reprint.old, reprint.new, "1.0")
    assert tagged(book.body, role="changed") == [
        "Roll both dice before anyone deploys.",
        "[Rule removed: The campaign]",
    ]
    assert tagged(book.body, "ins") == ["both", "Firm"]
    tables = found_in(book.body, lambda part: isinstance(part, PrintedTable))
    assert [plain(line.cells[0]) for table in tables for line in table.lines if line.is_changed] == ["Spears"]
    assert not found_in(book.body, lambda part: getattr(part, "is_changed", False))


def test_markup_stays_text_and_a_paragraph_longer_than_a_page_loses_nothing(two_versions, tmp_path):
    def files(word):
        text = " ".join(f"{word}{at} and so on," for at in range(500))
        return {
            "game.yaml": f"title: <b>Test</b>\nversion: '{{{word}}} <i>'",
            "rules.md": f"# Long\n\n{text}",
            "t.csv": f"id,n\na,<u>{word}",
        }

    diff_rules(*two_versions(files("old"), files("new")), tmp_path / "out")
    text = pdf_text(tmp_path / "out" / "errata.pdf")
    assert all(said in text for said in ("<b>Test</b>", "{old} <i>", "<u>new", "old499", "new499"))


def test_nothing_is_written_if_one_file_cannot_be_made(two_versions, tmp_path):
    old, new = two_versions(
        {"game.yaml": CARDS % "", "units.csv": UNITS}, {"units.csv": UNITS + "Long name " * 900 + ",1,1"}
    )
    with pytest.raises(PlayaidError):
        diff_rules(old, new, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_champs_de_bataille_from_its_base_to_the_draft(tmp_path):
    game = GAMES / "champs-de-bataille"
    found = diff_rules(f"{game}@base", game, tmp_path, amendments=["v-draft"])
    assert found.warnings == ()
    assert [path.name for path in found.files] == ["errata.pdf", "rulebook-marked.pdf", "reprint.pdf"]
    first, *others = page_texts(tmp_path / "errata.pdf")
    assert "Les bagages dans les pertes Erratum, 26 mai 2004, Dominique Sanches Reformule le calcul des pertes" in first
    assert "Le recul avant la fuite Erratum, 13 juillet 2004, Dominique Sanches Précise que" in first
    corrections, proposals = " ".join([first, *others]).split("Options et projets, règle par règle")
    assert all(said in corrections for said in ("14.3 Fuite", "part sans reculer", "16 Pertes de l’armée"))
    assert "Wb(S) ou (O) en mauvais terrain Facteur −2 −1" in proposals


def test_corrections_hold_nothing_of_an_option_and_all_that_binds_without_it(ford):
    edit(ford / "tables" / "troops.csv", "Knights,3,11", "Knights,3,12")
    edit(ford / "rules.md", "Roll two dice", "Roll both dice")
    body = errata_of(compared(FORD, ford, "night-fighting")).body
    at = {part.anchor: at for at, part in enumerate(body) if isinstance(part, Heading)}
    corrections = body[at["errata-corrections"] : at["errata-proposals"]]
    proposals = body[at["errata-proposals"] : at["errata-values"]]
    assert tagged(corrections, "ins")[1:] == ["12", "pts", "8", "both"]
    assert tagged(proposals, "del") == ["100", "150", "16", "25", "8"]


def test_a_cell_that_only_an_option_changes_is_no_correction():
    game = GAMES / "terres-du-sud"
    body = errata_of(compared(game, game, "full-upkeep")).body
    at = {part.anchor: at for at, part in enumerate(body) if isinstance(part, Heading)}
    assert ("errata-corrections" in at, "errata-proposals" in at) == (False, True)
    assert tagged(body[at["errata-rulings"] : at["errata-also"]], role="origin") == [
        "Règle optionnelle : Entretien à plein tarif"
    ]


def test_a_renamed_picture_is_nothing_to_players(two_versions):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="9" height="9"/></svg>'
    renamed = {"a.svg": None, "b.svg": svg, "rules.md": "# Map\n\n![](b.svg)"}
    folders = two_versions({"a.svg": svg, "rules.md": "# Map\n\n![](a.svg)"}, renamed)
    assert tagged(errata_of(compared(*folders)).body, role="names") == []


def test_sorted_rows_say_why_there_is_something_to_print_again(two_versions, run):
    said = run("diff", *two_versions({"t.csv": "id,n\na,1\nb,2\n"}, {"t.csv": "id,n\nb,2\na,1\n"})).stdout
    assert "only the order or the look of what prints.\nTo print again: rulebook." in said


def test_errata_in_a_third_language_warn_of_what_is_stale(ford, tmp_path):
    words = {"Rule by rule": "Regel für Regel", "Print at 100%: this bar is 50 mm long": "Mit 100 % drucken"}
    release_rules(translate(ford, {**words, "Knights": "Ritter"}, "de", rest=str))
    edit(ford / "tables" / "troops.csv", "Must pursue", "May pursue")
    found = diff_rules(f"{ford}@1.0", ford, tmp_path / "out", language="de")
    assert [warning.code for warning in found.warnings] == ["stale-translation"]
    assert all(said in pdf_text(tmp_path / "out" / "errata.pdf") for said in ("Regel für Regel", "Ritter"))
    assert "Mit 100 % drucken" in pdf_text(tmp_path / "out" / "reprint.pdf")
