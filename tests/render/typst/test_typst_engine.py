"""What Typst's PDF files hold besides their ink, and what it is never asked to run."""

import os
import subprocess
import sys

import pypdfium2
import pytest
from pypdf import PdfReader

from playaid.render.typst import books
from support import FORD, letters, page_texts, pdf_text, write

CODE = '#panic("a") $x^2$ #{1 + 1} @b <c> // d /* e */ ] ") #read("job.json") -- ... ~'
RULES = """
    # Combat {#combat}

    Spears hold the ford.[^a] See [[rally]].

    - Bows

    | Troop | Cost |
    |-|-|
    | Spears | 5 |

    ![A red flag](red.png)

    # Rally {#rally .new-page}

    | Roll | Result |
    |-|-|
    | 6 | They stand |

    ## Flight {#flight}

    As in [[combat]].[^b]

    # Victory {.new-page}

    After [[flight]].

    [^a]: Never in spring.

    [^b]: Nor by night.
"""


@pytest.fixture
def engine():
    return "typst"


def tags(element):
    """In reading order."""
    yield (element := element.get_object())
    children = element.get("/K", [])
    for child in (its.get_object() for its in (children if isinstance(children, list) else [children])):
        if isinstance(child, dict) and "/S" in child:
            yield from tags(child)


def tags_of(pdf):
    return list(tags(PdfReader(pdf).root_object["/StructTreeRoot"]))[1:]


def links(pdf):
    """The page of each, and the page that it leads to."""
    with pypdfium2.PdfDocument(pdf) as document:
        for number, page in enumerate(document):
            for at in range(pypdfium2.raw.FPDFPage_GetAnnotCount(page)):
                link = pypdfium2.raw.FPDFAnnot_GetLink(annotation := pypdfium2.raw.FPDFPage_GetAnnot(page, at))
                yield (
                    number,
                    pypdfium2.raw.FPDFDest_GetDestPageIndex(document, pypdfium2.raw.FPDFLink_GetDest(document, link)),
                )
                pypdfium2.raw.FPDFPage_CloseAnnot(annotation)


def bookmarks(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [(mark.level, mark.get_title(), mark.get_dest().get_index()) for mark in document.get_toc()]


@pytest.mark.parametrize("document", ["rulebook", "aid"])
def test_a_pdf_is_tagged_with_its_language_and_its_pictures_descriptions(game, build, document):
    kinds = "{rulebook: {kind: rulebook, text: [rules.md]}, aid: {kind: sheet, text: [rules.md]}}"
    pdf = build(game(RULES, settings=f"language: fr\ndocuments: {kinds}"), document)
    root, found = PdfReader(pdf).root_object, tags_of(pdf)
    assert (root["/Lang"], root["/MarkInfo"]["/Marked"].value) == ("fr", True)
    assert {"/H1", "/H2", "/P", "/L", "/Table", "/TH", "/TD", "/Note"} <= {its["/S"] for its in found}
    assert [its["/Alt"] for its in found if "/Alt" in its and its["/S"] == "/Figure"] == ["A red flag"]


@pytest.mark.parametrize("design", ["classic", "modern", "period"])
def test_typst_code_in_a_rule_set_is_text(rule_set, build, design):
    folder = rule_set(
        {
            "game.yaml": f"title: '{CODE}'\nversion: '#panic()'\ntheme: {{name: {design}}}",
            "rules.md": "# A {{ t['k'].code }}\n\nB {{ t['k'].code }}[^a]\n\n{{ t }}\n\n[^a]: C {{ t['k'].code }}",
            "tables/t.yaml": f"columns: {{name: text, code: text}}\nrows: [{{name: k, code: '{CODE}'}}]",
        }
    )
    cover, page = ("".join(text.split()).lower() for text in page_texts(build(folder)))
    code = "".join(CODE.split())
    assert code in cover
    assert all(lead + code in page for lead in "abck")


def owners(pdf):
    """For each page and each link, the tags that its marked content belongs to."""
    reader = PdfReader(pdf, strict=True)
    listed = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents = {key: its.get_object() for key, its in zip(listed[::2], listed[1::2], strict=True)}
    for page in reader.pages:
        yield [its["/S"] for its in parents[page["/StructParents"]]]
        yield [parents[link["/StructParent"]]["/S"] for link in page.get("/Annots", ())]


def test_a_book_bound_from_volumes_is_the_same_book(game, build, monkeypatch):
    def seen():
        pdf = build(game(RULES.replace("# Victory", "# Victory (12 0 R) endobj")), force=True)
        found = [its for its in tags_of(pdf) if its["/S"] != "/Part"]
        ids = [its["/ID"] for its in found if "/ID" in its]
        assert len(ids) == len(set(ids)) > 2
        headers = [ids.index(id_) for its in found for at in its.get("/A", ()) for id_ in at.get("/Headers", ())]
        named = [(its["/S"], its.get("/T")) for its in found]
        return list(letters(pdf)), list(links(pdf)), bookmarks(pdf), named, headers, list(owners(pdf)), pdf.read_bytes()

    *whole, in_one = seen()
    monkeypatch.setattr(books, "_VOLUME", 1)
    *bound, in_three = seen()
    assert bound == whole
    assert {(1, 2), (2, 1), (3, 2)} <= set(bound[1])
    assert in_one != in_three == seen()[-1]


def test_everything_builds_when_weasyprint_cannot_load(ford, tmp_path):
    write(tmp_path / "broken", {"weasyprint.py": "raise OSError('no Pango')"})
    poster = "documents: {map: {kind: poster, picture: a.svg, width: 400}}"
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
    map_ = write(tmp_path / "map", {"game.yaml": f"title: T\n{poster}", "a.svg": drawing})
    for command in (("build", ford), ("build", map_), ("diff", f"{FORD}@base", FORD), ("site", ford)):
        done = subprocess.run(
            [sys.executable, "-m", "playaid", *command, "--out", tmp_path / command[0]],
            env=os.environ | {"PYTHONPATH": str(tmp_path / "broken")},
            capture_output=True,
        )
        assert (done.returncode, b"Pango" in done.stderr) == (0, False)
        assert any(map(pdf_text, (tmp_path / command[0]).rglob("*.pdf")))
