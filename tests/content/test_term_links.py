"""A term in prose links to its definition."""

import pypdf
import pytest

from playaid.content.model import Tag, parts_in, plain
from playaid.content.term_links import anchors_in, with_terms_linked
from playaid.render.typst import books
from printed import place
from support import SAMPLES, content_of, page_texts

TABLES = {
    "tables/keywords.yaml": "terms: {term: name, definition: text}\ncolumns: {text: prose}",
    "tables/keywords.csv": "name,text\nPierce (X),Takes X.\nFly,Goes over.\nFly high,Above Fly.\nAnti-X,Hates X.\n",
    "tables/words.yaml": "terms: {term: name, definition: text, abbreviation: short, also: also}",
    "tables/words.csv": "name,text,short,also\nAllied general,A friend.,AG,ally\nFord (shallow),Wet.,,\nBare,,,\n",
    "tables/units.yaml": "columns: {traits: [keywords]}",
    "tables/units.csv": 'name,traits\nOwl,"Fly, Pierce (2)"\n',
}


def linked(rule_set, rules):
    """Outside the glossary."""
    book = content_of(rule_set({"rules.md": rules, **TABLES}))
    body = with_terms_linked(book.body, book.spellings, anchors_in(book.body))
    assert plain(body) == plain(book.body)
    end = next(at for at, its in enumerate(body) if getattr(its, "anchor", "").startswith("annex-"))
    links = (its for its in parts_in(body[:end]) if isinstance(its, Tag) and its.role == "keyword")
    return [f"{' '.join(plain([its]).split())} {its.address}" for its in links]


@pytest.mark.parametrize(
    ("prose", "links"),
    [
        ("It has Pierce (2), and Pierce (3).", ["Pierce (2) #term-pierce"]),
        ("It has *Pierce* too.", ["Pierce #term-pierce"]),
        ("Anti-4+ hurts.", ["Anti-4+ #term-anti"]),
        ("Birds fly, and pierce.", []),
        ("Fly high, or Fly. High winds.", ["Fly high #term-fly-high", "Fly #term-fly"]),
        ("Two allied generals cross a ford.", ["allied generals #term-allied-general", "ford #term-ford-shallow"]),
        ("An ag, an AG.", ["AG #term-allied-general"]),
        ("Its allies.", ["allies #term-allied-general"]),
        ("Bare Flyers, `Fly` and [Fly](https://example.org).", []),
        ("Fly.\n\n## Next\n\nFly.\n\n## To Fly\n\nFly.", ["Fly #term-fly"] * 2),
        ("{{ units }}", ["Fly #term-fly", "Pierce (2) #term-pierce"]),
        ("Fly.\n\n{{ profiles(units) }}", ["Fly #term-fly", "Fly #term-fly", "Pierce (2) #term-pierce"]),
        ("| Fly | B |\n|---|---|\n| Fly | an ally |", []),
    ],
)
def test_what_links(rule_set, prose, links):
    assert linked(rule_set, f"# Rule\n\n{prose}") == links


def leads_to_pierce(pdf):
    reader, (page, left, bottom, _) = pypdf.PdfReader(pdf), place(pdf, "ierce2")
    links = (its.get_object() for its in reader.pages[page]["/Annots"])
    boxes = ((its, its["/Rect"]) for its in links)
    (link,) = (its for its, (x, y, right, top) in boxes if x < left < right and min(y, top) < bottom + 2 < max(y, top))
    to = link["/Dest"] if "/Dest" in link else link["/A"]["/D"]
    to = reader.named_destinations[to].dest_array if isinstance(to, str) else to
    page, _, height, _ = place(pdf, "PierceXTakes")
    return page > 1 and reader.pages[page].indirect_reference == to[0].indirect_reference and 0 < to[3] - height < 25


BOOK = "# Shooting\n\nIt has Pierce (2).\n\n# Later {.new-page}\n\nWords.\n"


def test_the_link_leads_to_the_definition(game, build):
    assert leads_to_pierce(build(game(BOOK, **TABLES)))


def test_and_does_so_from_another_volume(rule_set, build, monkeypatch):
    monkeypatch.setattr(books, "_VOLUME", 1)
    assert leads_to_pierce(build(rule_set({"rules.md": BOOK, **TABLES})))


def test_a_theme_that_writes_its_own_tags_gets_no_dead_link(rule_set, build):
    theme = {"theme/parts.html": (SAMPLES / "released-theme" / "parts.html").read_bytes()}
    assert "It has Pierce (2)." in page_texts(build(rule_set({"rules.md": BOOK, **TABLES, **theme})))[1]
