"""A long rulebook, against the layout engine alone, against ten times itself, and against Typst."""

import re
import sys
import tempfile
from pathlib import Path

import pypdfium2
from generated import rules_of, write_book
from measuring import PLAYAID, best_of, report, run

from playaid.diagnostics import Findings
from playaid.editions import Editions
from playaid.fonts import FACES, TABLES, face_of
from playaid.pages.css.html import to_html
from playaid.pages.flow import bands
from playaid.pages.geometry import book_geometry
from playaid.pages.tables import TableFitter
from playaid.paper import Printing
from playaid.source.locations import Location

WEASYPRINT = "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2])"
TYPST = "import sys, typst; typst.compile(sys.argv[1], sys.argv[2], font_paths=sys.argv[3:], ignore_system_fonts=True)"
TYPST_STYLES = """
#set page(paper: "a4", columns: 2, margin: (x: 17mm, top: 22mm, bottom: 20mm), numbering: "1",
  header: context query(selector(heading.where(level: 1)).before(here())).at(-1, default: (body: [])).body)
#set text(font: "Spectral", size: 10pt, hyphenate: true)
#set par(justify: true)
#set heading(numbering: "1.1")
#show heading: set text(font: "Fira Sans")
#show table: set text(font: "Fira Sans", stretch: 75%, size: 9pt)
#set table(stroke: none, fill: (_, row) => if calc.even(row) { luma(240) })
#page(columns: 1, align(center + horizon, text(44pt)[A long book]))
#outline()
"""


def html_of(folder):
    editions, page = Editions(Location(folder)), book_geometry("a4", 2)
    book = editions.content_of(editions.main.rules.documents["rulebook"], Findings())
    html = to_html(book, page, bands(book.body, page, TableFitter(FACES)), Printing())
    return re.sub(r'"font:(\d+)"', lambda found: f'"{FACES[int(found[1])].file.as_uri()}"', html)


def with_plain_tables(html):
    """The columns' CSS is plain already. Tables lose their fixed layout and the widths that playaid worked out."""
    return re.sub(r"<colgroup>.*?</colgroup>|table-layout: fixed;", "", html)


def typst_of(pages):
    blocks = [TYPST_STYLES]
    for rule in rules_of(pages):
        first, *others = rule.paragraphs
        blocks += [f"= {rule.chapter}"] if rule.chapter else []
        blocks += [
            f"== {rule.title} <{rule.id}>",
            f'{first} *100* @{rule.refers_to} (#ref(<{rule.refers_to}>, form: "page")).',
        ]
        blocks += [*others, "\n".join(f"- {item}" for item in rule.items)]
        blocks += [f"#block(fill: luma(240), inset: 6pt, breakable: false)[*Example* \\ {rule.example}]"] * bool(
            rule.example
        )
        cells = ", ".join(f"[{cell}]" for row in rule.rows for cell in row)
        blocks += [f"#table(columns: 4, table.header[Name][Factor][Cost][Notes], {cells})"] * bool(cells)
    return "\n\n".join(blocks)


def pages_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def main(folder):
    def build(pages):
        return (*PLAYAID, "build", write_book(folder / f"book-{pages}", pages), "--force", "--out", folder / "out")

    def bare(name, program, text, *others):
        (folder / name).write_text(text, encoding="utf-8")
        return sys.executable, "-c", program, folder / name, folder / f"{name}.pdf", *others

    command, html = build(60), html_of(folder / "book-60")
    ours, same, plain, typst = best_of(
        2,
        command,
        bare("same.html", WEASYPRINT, html),
        bare("plain.html", WEASYPRINT, with_plain_tables(html)),
        bare(
            "like.typ",
            TYPST,
            typst_of(60),
            FACES[0].file.parent,
            FACES[4].file.parent,
            face_of(FACES, TABLES).file.parent,
        ),
    )
    book = f"{pages_in(folder / 'out' / 'book-60' / 'rulebook.pdf')} pages"
    report(book, ours, "WeasyPrint on the same HTML", same, 1.25)
    report(book, ours, "WeasyPrint with plain CSS", plain, 0.75)
    report(book, ours, f"Typst, {pages_in(folder / 'like.typ.pdf')} pages", typst)
    long = run(*build(600))
    report(f"{pages_in(folder / 'out' / 'book-600' / 'rulebook.pdf')} pages", long, book, ours, 11)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
