"""The shipped games."""

import json

import pytest

import playaid
from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.model import PrintedTable, Tag, plain
from playaid.documents import kind_of
from playaid.source.locations import Location
from support import GAMES, SAMPLES, letters, page_texts

CASES = json.loads((SAMPLES / "cases.json").read_text(encoding="utf-8"))
NAMES = sorted({case["set"] for case in CASES})


@pytest.mark.parametrize("case", CASES, ids=lambda case: "+".join([case["set"], *case["with"]]))
def test_cases(case):
    results = playaid.evaluate_formulas(GAMES / case["set"], case["cases"], amendments=case["with"])
    assert dict(zip(case["cases"], results, strict=True)) == case["cases"]


@pytest.mark.parametrize("name", [*NAMES, "champs-de-bataille@base"])
def test_nothing_is_found(name):
    assert playaid.check_rules(GAMES / name) == []


@pytest.mark.parametrize("name", NAMES)
def test_the_documents_build(name, tmp_path):
    documents = Editions(Location(GAMES / name)).main.rules.documents.values()
    built = playaid.build_documents(
        GAMES / name, tmp_path, only=[its.id for its in documents if its.kind != "workbook"]
    )
    assert built.warnings == ()
    assert len(page_texts(tmp_path / name / "rulebook.pdf")) > 3
    sheet = tmp_path / name / "quick-reference.pdf"
    assert len(page_texts(sheet)) <= 2
    assert min(size for _, _, size, _ in letters(sheet)) > 6.99


def tables_in(parts):
    for part in parts:
        if isinstance(part, PrintedTable):
            headings = [plain(column.heading) for column in part.columns]
            yield [set(zip(headings, map(plain, line.cells), strict=True)) for line in part.lines if not line.is_group]
        elif isinstance(part, Tag):
            yield from tables_in(part.children)


@pytest.mark.parametrize("name", NAMES)
def test_the_sheet_prints_the_rulebooks_tables(name):
    """Each of its rows stands in the rulebook under the same headings. The guard vouches that both then print."""
    editions = Editions(Location(GAMES / name))
    documents = editions.main.rules.documents
    edition, printed = (
        editions.for_document(documents["quick-reference"]),
        (documents["quick-reference"], documents["rulebook"]),
    )
    sheet, book = (
        list(tables_in(kind_of(its).resolve(edition, its, editions.with_option, Findings()).body)) for its in printed
    )
    rows = [row for table in sheet for row in table]
    assert len(rows) > 8
    assert [row for row in rows if not any(row <= other for table in book for other in table)] == []
