import ctypes
import io
import re

import pypdfium2
import pytest
from PIL import Image

from support import FORD, OUTSIDE_DATA, edit, letters, needs_outside_data, page_texts, pdf_text

FILLER = "The line advances at a steady pace until it meets the foe, and there it stands or it breaks. "


def test_ford_has_every_part_of_a_book(build):
    pdf = build(FORD)
    cover, *pages = page_texts(pdf)
    assert cover == "The Ford Rulebook Version 1.0"
    text = " ".join(pages)
    for expected in [
        "Contents",
        "Each side spends 100 points, or 150 for a long evening.",
        "Spears 4 6 16",
        "2–4 Rain 16.7%",
        "factor in 1 (p. 2)",
        "Example Spears on a hill fight at 5.",
        "2.2 May a factor fall below zero?",
        "The Ford · Version 1.0 · with: Spears were too cheap · ",
    ]:
        assert expected in text
    with pypdfium2.PdfDocument(pdf) as document:
        bookmarks = [(mark.level, mark.get_title()) for mark in document.get_toc()]
        assert [round(side) for side in document[0].get_size()] == [595, 842]
    assert bookmarks[:4] == [(0, "1 Armies"), (0, "2 The battle"), (1, "2.1 Weather"), (1, "2.2 Combat")]


def test_one_changed_number_reaches_both_documents(ford, build):
    edit(ford / "sheet.md", '"cost")', '"cost", "per_army")')
    edit(ford / "tables" / "troops.csv", "Knights,3,11", "Knights,3,14")
    for document in ("rulebook", "quick-reference"):
        assert "Knights 3 14 7" in pdf_text(build(ford, document))


@pytest.mark.parametrize(
    ("name", "content", "printed"),
    [("rules.md", "Roll high.", "Roll high."), ("troops.csv", "Name;Cost\nLevy;0,5", "Levy 0.5")],
)
def test_a_title_and_one_file_are_enough(rule_set, build, name, content, printed):
    assert printed in pdf_text(build(rule_set({name: content})))


def test_letter_paper_french_labels_and_one_column(rule_set, build):
    game = "title: Le gué\nlanguage: fr\ndate: 2026-03-01\ndocuments: {rulebook: {kind: rulebook, columns: 1}}"
    pdf = build(
        rule_set({"game.yaml": game, "rules.md": "# Un\n\n!!! example\n    Łódź ½ → ♠\n\n# Deux"}), paper="letter"
    )
    assert all(
        words in pdf_text(pdf) for words in ("Livret de règles", "1er mars 2026", "Sommaire", "Exemple Łódź ½ → ♠")
    )
    with pypdfium2.PdfDocument(pdf) as document:
        assert document[0].get_size() == (612, 792)


def test_a_long_book_loses_nothing_and_its_page_numbers_are_right(rule_set, build):
    wide = "|" + "|".join(f"Heading{at}" for at in range(9)) + "|\n" + "|-" * 9 + "|\n" + "|cell" * 9 + "|\n\n"
    paragraphs = "".join(f"Item{at}. {FILLER}\n\n{wide if at % 70 == 35 else ''}" for at in range(200))
    pages = page_texts(
        build(rule_set({"rules.md": f"# First\n\nSee [[last]].\n\n{paragraphs}# Finale {{#last}}\n\nEND"}))
    )
    assert re.findall(r"Item(\d+)", " ".join(pages)) == [str(at) for at in range(200)]
    assert len(pages) > 3
    assert "END" in pages[-1]
    assert f"See 2 (p. {len(pages)})" in pages[1]
    assert re.search(rf"2 Finale[ .]*{len(pages)}", pages[1])
    assert "First" in pages[2]  # the running head


def test_page_numbers_follow_text_that_moves(rule_set, build):
    found = []
    for paragraphs in (30, 130):
        first = "".join(f"Item{at}. {FILLER * 3}\n\n" for at in range(paragraphs))
        pages = page_texts(build(rule_set({"rules.md": f"# One\n\nSee [[two]].\n\n{first}# Two {{#two}}\n\nEND"})))
        page = next(number for number, text in enumerate(pages, 1) if "END" in text)
        assert f"See 2 (p. {page})" in pages[1]
        assert re.search(rf"2 Two[ .]*{page}\b", pages[1])
        found.append(page)
    assert found[1] >= found[0] + 2


def test_accented_letters_have_the_font_and_size_of_their_neighbours(rule_set, build):
    words = "¡Señor! Ágil Łódź č ő"
    with pypdfium2.PdfDocument(build(rule_set({"rules.md": f"# {words}\n\n{words}"}))) as document:
        text, raw = document[1].get_textpage(), pypdfium2.raw
        starts = [found.start() for found in re.finditer(words, text.get_text_range())]
        assert len(starts) >= 2
        for start in starts:
            looks = set()
            for at in (start + offset for offset, letter in enumerate(words) if letter != " "):
                name = ctypes.create_string_buffer(200)
                raw.FPDFText_GetFontInfo(text, at, name, len(name), None)
                looks.add((name.value, raw.FPDFText_GetFontSize(text, at)))
            assert len(looks) == 1, looks


def test_a_table_wider_than_the_page_and_longer_than_it_keeps_every_cell(rule_set, build):
    header = ",".join(["name", *(f"Heading{column}" for column in range(24))])
    rows = [",".join([f"Row{row}", *(f"c{row}x{column}" for column in range(24))]) for row in range(70)]
    pdf = build(rule_set({"tables/big.csv": "\n".join([header, *rows])}))
    assert len(set(re.findall(r"\bc\d+x\d+\b", pdf_text(pdf)))) == 70 * 24
    assert all("Heading" in page for page in page_texts(pdf)[1:])
    assert min(size for _, _, size, _ in letters(pdf)) > 6.99


def test_a_picture_keeps_its_pixels_and_a_missing_one_is_a_frame(rule_set, build):
    photo = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(photo, "PNG")
    folder = rule_set(
        {"figures/a.png": photo.getvalue(), "rules.md": "![The field](figures/a.png)\n\n![The map](b.png)"}
    )
    pdf = build(folder, warnings=["missing-picture"])
    assert "The field Missing picture: b.png The map" in pdf_text(pdf)
    with pypdfium2.PdfDocument(pdf) as document:
        (image,) = document[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        assert image.get_px_size() == (900, 600)


def test_a_drawing_cannot_bring_in_another_file(rule_set, build, tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "private.png")
    link = f'<image href="{(tmp_path / "private.png").as_uri()}" width="9" height="9"/>'
    files = {
        "a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{link}</svg>',
        "rules.md": "![](a.svg)",
    }
    with pypdfium2.PdfDocument(build(rule_set(files), warnings=["layout"])) as document:
        assert not list(document[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_markup_in_a_title_stays_text(rule_set, build):
    title = '</style><b>A & "B"</b> {{ 7*7 }}'
    assert title in pdf_text(build(rule_set({"game.yaml": f"title: '{title}'", "rules.md": "Go."})))


def test_the_same_source_gives_the_same_bytes(build):
    assert build(FORD).read_bytes() == build(FORD).read_bytes()


@needs_outside_data
@pytest.mark.parametrize(
    ("path", "language", "warnings", "last_heading"),
    [
        ("escarmouche/fr-FR/rules.md", "fr", [], "Effets de statut"),
        ("escarmouche/en-EN/rules.md", "en", [], "Status effects"),
        ("velice/book.md", "en", ["missing-picture"], "Winning the Game"),
    ],
)
def test_other_peoples_rulebooks_build_with_no_false_alarm(rule_set, build, path, language, warnings, last_heading):
    folder = rule_set({"game.yaml": f"title: T\nlanguage: {language}", "rules.md": (OUTSIDE_DATA / path).read_bytes()})
    assert last_heading in pdf_text(build(folder, warnings=warnings))


def test_a_line_is_not_cut_short_when_a_reference_falls_at_its_end(rule_set, build):
    text = "".join(f"**Term** : a rule that runs on for a while {'i' * at} see [[a]] again.\n\n" for at in range(1, 45))
    with pypdfium2.PdfDocument(build(rule_set({"rules.md": f"# A\n\n{text}"}))) as document:
        lines = [line for page in document for line in page.get_textpage().get_text_range().splitlines()]
    assert min(len(line) for line in lines if line.startswith("Term")) > 30


def test_hearts_and_diamonds_print_red_and_the_text_around_them_stays_text(rule_set, build):
    def reds(suit):
        pdf = build(rule_set({"game.yaml": "title: T\ntheme: {accent: '#003366'}", "rules.md": f"<x> & K{suit} <y>"}))
        assert f"<x> & K{suit} <y>" in pdf_text(pdf)
        with pypdfium2.PdfDocument(pdf) as document:
            colours = document[1].render().to_pil().convert("RGB").getcolors(100_000)
        return sum(count for count, (red, green, _) in colours if red > green + 80)

    assert reds("♥") > 0 == reds("♠")


def test_the_running_head_names_the_chapter_at_the_top_of_the_page(rule_set, build):
    first = "".join(f"Item{at}. {FILLER * 3}\n\n" for at in range(24))
    pages = page_texts(build(rule_set({"rules.md": f"# Opening\n\n{first}# Ending\n\nEND"})))
    assert ("Item23" in pages[2], pages[2].count("Opening"), pages[2].count("Ending")) == (True, 1, 1)
