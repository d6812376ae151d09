"""The shipped games' trackers and ledgers, in two spreadsheet engines."""

import json
import shutil
from collections import defaultdict
from itertools import zip_longest

import pytest

import playaid
from playaid.base.diagnostics import Place
from playaid.build.editions import Editions
from playaid.formula import tree
from playaid.rules.prose import Formula
from playaid.source.locations import Location
from spreadsheets import ENGINES, Book, agree, as_shown, type_entries
from support import GAMES, SAMPLES, page_texts, pdf_text, with_short_tables, write

CASES = json.loads((SAMPLES / "cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: "+".join([case["set"], *case["with"]]))


def compiled(evaluation, text):
    return evaluation.program.compile(Formula(text, Place("")))


def with_probe(game, folder, formulas):
    """A copy of the game, with a workbook whose one form holds these formulas."""
    outputs = {f"case{at}": f"={formula}" for at, formula in enumerate(formulas)}
    folder = write(shutil.copytree(GAMES / game, folder), {"calculators/probe.yaml": json.dumps({"outputs": outputs})})
    settings = (folder / "game.yaml").read_text(encoding="utf-8")
    probe = "\ndocuments:\n  probe: {kind: workbook, sheets: [probe]}\n"
    (folder / "game.yaml").write_text(settings.replace("\ndocuments:\n", probe), encoding="utf-8")
    return folder


@each_case
def test_every_case_compiles_to_the_same_result(case, tmp_path, build):
    folder = with_probe(case["set"], tmp_path / "game", case["cases"])
    for amendment in case["with"]:  # the cases may name what only the amendment brings
        (folder / "amendments" / amendment / "calculators").mkdir(exist_ok=True)
        (folder / "calculators" / "probe.yaml").rename(folder / "amendments" / amendment / "calculators" / "probe.yaml")
        write(folder, {"calculators/probe.yaml": "outputs: {case0: =0}"})
    book = Book(build(folder, "probe", amendments=case["with"]))
    evaluation = Editions(Location(folder), case["with"]).main
    for engine in ENGINES:
        book.recalculate(engine)
        for at, formula in enumerate(case["cases"]):
            expected = as_shown(evaluation, evaluation.run(compiled(evaluation, formula)))
            assert agree(book.result("probe", f"case{at}"), expected), (engine, formula)


@each_case
def test_the_cases_typed_into_the_trackers_forms(case, build, tmp_path):
    rules = with_short_tables(case["set"], tmp_path, 20)
    editions = Editions(Location(rules), case["with"])
    evaluation = editions.for_document(editions.main.rules.documents["tracker"])
    by_form = defaultdict(lambda: defaultdict(list))
    for node in (compiled(evaluation, formula) for formula in case["cases"]):
        if isinstance(node, tree.Member) and isinstance(node.target, tree.Invoke):
            by_form[node.target.type.of][node.target.text].append(node)
    book, compared = Book(build(rules, "tracker", amendments=case["with"])), 0
    for number, calls in enumerate(zip_longest(*(its.values() for its in by_form.values()))):
        nodes = [node for call in calls if call for node in call]
        for node in nodes:
            call, inputs = evaluation.run(node.target), evaluation.rules.calculators[node.target.type.of].inputs
            book.type_form(call.calculator, **{name: as_shown(evaluation, call.members.get(name)) for name in inputs})
        for engine in ENGINES if number == 0 else ENGINES[:1]:
            book.recalculate(engine)
            for node in nodes:
                found = book.result(node.symbol.owner.name, node.symbol.name)
                assert agree(found, as_shown(evaluation, evaluation.run(node))), (engine, node.text)
                compared += 1
    assert compared or not by_form


def is_shown(evaluation, node):
    return not evaluation.program.fields[node.symbol].hidden


def shown_for(book, evaluation, node):
    """What the workbook shows for `table["key"].column` or `calculator().output`."""
    if isinstance(node.target, tree.Invoke):
        return book.result(node.symbol.owner.name, node.symbol.name)
    row, table = evaluation.run(node.target), node.symbol.owner.name
    if book.columns(table, "@row") and evaluation.rules.tables[table].source:  # it may be sorted
        positions = range(1, len(evaluation.rows(table)) + 1)
        position = next(at for at in positions if book.shown(table, at, "@row") == evaluation.name_of(row))
        return book.shown(table, position, node.symbol.name)
    return book.shown(table, row.index + 1, node.symbol.name)


@pytest.mark.parametrize(
    ("game", "document", "folder"),
    [
        *((game, "ledger", "campaigns") for game in ("an-mil", "terres-du-sud", "la-ville")),
        ("champs-de-bataille", "tracker", "battles"),
    ],
)
def test_a_campaign_gives_its_results_three_ways(game, document, folder, build, tmp_path):
    # One is tried at its full length.
    rules = GAMES / game if game == "terres-du-sud" else with_short_tables(game, tmp_path, 270)
    fill = SAMPLES / folder / game
    expected = json.loads((fill / "expected.json").read_text(encoding="utf-8"))
    options = {"amendments": Editions(Location(rules)).main.rules.documents[document].amendments}

    def by_eval(entries):
        return dict(zip(expected, playaid.evaluate_formulas(rules, expected, fill=entries, **options), strict=True))

    assert by_eval(fill) == expected
    book, evaluation = (
        Book(build(rules, document)),
        Editions(Location(rules), options["amendments"], fill).main,
    )
    type_entries(book, evaluation)
    book.recalculate("libreoffice")
    assert book.banner is None
    # The tracker hides `unreliable`, and says it in words in `how`.
    nodes = [compiled(evaluation, formula.replace(").unreliable", ").how")) for formula in expected]
    assert [node.text for node in nodes if not is_shown(evaluation, node)] == []
    for node in nodes:
        assert agree(shown_for(book, evaluation, node), as_shown(evaluation, evaluation.run(node))), node.text
    assert by_eval(book.saved) == expected
    assert {found.code for found in playaid.check_rules(rules, fill=book.saved, **options)} <= {"rule-warning"}


def test_the_turn_report_prints_the_standings_and_what_happened(build):
    game, fill = GAMES / "terres-du-sud", SAMPLES / "campaigns" / "terres-du-sud"
    text = pdf_text(build(game, "report", fill=fill, warnings=None))
    last = "last(f'{e.player} {e.action}' for e in journal)"
    rows = "[f'{s.rank} {s.name} {s.territories} {s.income} {s.gold}' for s in standings]"
    happened, standings = playaid.evaluate_formulas(game, [last, rows], fill=fill)
    assert [line for line in (happened, *standings) if line not in text] == []


@pytest.mark.parametrize("game", ["an-mil", "terres-du-sud", "la-ville"])
def test_the_paper_forms_still_fit_in_the_middle_of_a_campaign(game, build):
    assert len(page_texts(build(GAMES / game, "record-sheet", fill=SAMPLES / "campaigns" / game, warnings=None))) == 2


def test_a_tracker_is_filled_without_naming_the_draft_that_it_is_built_with():
    found = playaid.check_rules(GAMES / "champs-de-bataille", fill=SAMPLES / "battles" / "champs-de-bataille")
    assert {its.code for its in found} == {"rule-warning"}
