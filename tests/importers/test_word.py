import unicodedata
from dataclasses import dataclass
from html import escape
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from playaid.base.diagnostics import Findings
from playaid.importers.word.files import read_word
from playaid.source.files import Folder
from random_documents import Script
from support import pdf_text, write
from word_files import W, bookmark, docx, drawing, field, paragraph, run, table, text_box


@dataclass
class Read:
    markdown: str
    title: str
    warnings: list
    pictures: Path

    @property
    def said(self):
        return [found.message for found in self.warnings]


@pytest.fixture
def read(tmp_path):
    def one(*body, **parts):
        write(tmp_path, {"r.docx": docx("".join(body), **parts)})
        text = read_word(Folder(tmp_path, tmp_path), "r.docx", tmp_path, findings := Findings())
        return Read(text.markdown, text.title, list(findings), tmp_path)

    return one


def test_a_french_word_file(imported, build):
    merged, covered = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    body = [
        paragraph("La Guerre des Gués", "Titre"),
        paragraph("Le combat 3", "TM1"),
        paragraph("Le combat", "Titre1"),
        paragraph(run("Attention :", "<w:b/>") + run("2*3*4 dés, +1 au {{ tir }} et [[x]].")),
        paragraph("Les tirs", "T2"),
        paragraph("Visez", level=0),
        paragraph("de près", level=1),
        paragraph(run("Tirez") + '<w:r><w:footnoteReference w:id="7"/></w:r>', level=0),
        paragraph("1. Pas une liste"),
        paragraph("La portée", "Règle"),
        table(
            [('<w:gridSpan w:val="2"/>', paragraph("Arme")), ("", paragraph("Portée"))],
            [(merged, paragraph("Arc")), ("", paragraph("court|léger")), ("", paragraph("20") + paragraph("cm"))],
            [(covered, paragraph("")), ("", paragraph("long")), ("", paragraph("30"))],
        ),
        paragraph('<w:r><w:pict><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" r:id="p"/></w:pict></w:r>'),
    ]
    note = f'<w:footnotes {W}><w:footnote w:id="7">{paragraph("Une fois.")}</w:footnote></w:footnotes>'
    header = f"<w:hdr {W}>{paragraph('Le club')}</w:hdr>"
    game = imported({"Règles.docx": docx("".join(body), footnotes=note, header1=header)})
    assert game.text("regles.md").split("\n\n") == [
        "# Le combat",
        r"<strong>Attention :</strong>2\*3\*4 dés, +1 au {\{ tir }} et \[\[x]].",
        "## Les tirs",
        "1. Visez\n   - de près\n2. Tirez[^1]",
        r"1\. Pas une liste",
        "## La portée",
        "| Arme | << | Portée |\n| --- | --- | --- |\n| Arc | court\\|léger | 20<br>cm |\n| ^^ | long | 30 |",
        "![](figures/regles-1.png)",
        "[^1]: Une fois.\n",
    ]
    assert Image.open(game.path / "figures" / "regles-1.png").size == (40, 30)
    assert "table of contents" in game.said("left-out")
    assert "page headers" in game.said("left-out")
    printed = pdf_text(build(game.path, "livret"))
    assert "La Guerre des Gués" in printed
    assert "2*3*4 dés, +1 au {{ tir }} et [[x]]." in printed


def test_a_table_that_lays_out_the_page_gives_way_to_those_inside_it(imported):
    inner = table(*([("", paragraph(cell)) for cell in row] for row in ("ab", "12")))
    page = table([("", paragraph("Shooting", "Titre1")), ("", inner + paragraph(""))])
    game = imported({"r.docx": docx(page)})
    assert game.text("r.md") == "# Shooting\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n"
    assert "rows and columns of tables that hold tables" in game.said("left-out")


def test_a_word_files_decomposed_accents_are_composed(imported):
    body = paragraph(unicodedata.normalize("NFD", "Légère à pied"), "Titre1")
    assert imported({"R.DOCX": docx(body)}).text("r.md") == "# Légère à pied\n"


def test_bold_lines_are_headings_when_no_style_is(imported):
    body = paragraph(run("Movement", "<w:b/>")) + paragraph(run("Never move twice.", "<w:b/>"))
    assert imported({"r.docx": docx(body)}).text("r.md") == "# Movement\n\n**Never move twice.**\n"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"plain text", "unreadable-file"),
        (docx("<w:p>"), "unreadable-file"),
        (docx("", footnotes='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "unreadable-file"),
        (docx("<w:p>" * 200 + "</w:p>" * 200), "limit"),
    ],
    ids=["not zipped", "cut short", "entities", "too deep"],
)
def test_a_damaged_word_file_is_refused(refused, data, code):
    assert [error.code for error in refused({"r.docx": data})] == [code]


def test_a_locked_word_file_is_called_that(refused):
    container = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(1024, b"\0") + "EncryptedPackage".encode("utf-16-le")
    assert [error.message for error in refused({"r.docx": container})] == ["This file is locked with a password."]


def test_headings_and_lists_have_the_numbers_that_word_shows(read):
    text = read(
        paragraph("Moving", "Chapitre"),
        paragraph("Roads", "Article"),
        paragraph("Fords", "Article"),
        paragraph("Roll", level=0),
        paragraph("on foot", level=2),
        paragraph("mounted", level=2),
        paragraph("Then:"),
        paragraph("Cross", level=0),
        paragraph("Dry off", level=0, list_=3),
        paragraph("Combat", "Chapitre"),
        paragraph("Aside", "Article", level=0, list_=0),
        paragraph("Ranks", "Article"),
    )
    assert text.markdown.split("\n\n") == [
        *("# 1. Moving", "## 1.1 Roads", "## 1.2 Fords", "1. Roll", "   a) on foot", "   b) mounted", "Then:"),
        *("2. Cross", "5) Dry off", "# 2. Combat", "## Aside", "## 2.1 Ranks"),
    ]


def test_typed_numbers_and_cross_references_reach_the_book(imported, build):
    tab = "<w:r><w:tab/></w:r>"
    body = [
        paragraph(run("4", "<w:b/><w:i/>") + tab + run("Moving"), "Titre1"),
        paragraph(run("See ") + field(" REF _Ref1 \\h ", run("the melee")) + run(".")),
        paragraph(bookmark("_Ref1") + bookmark("_Toc9") + run("7.", "<w:u w:val='single'/>") + run("Combat"), "Titre1"),
        paragraph(f'<w:hyperlink w:anchor="_Ref1">{run("Again")}</w:hyperlink>'),
    ]
    game = imported({"r.docx": docx("".join(body))})
    assert game.warnings == ()
    assert "4 Moving See the melee (7). 7 Combat Again" in pdf_text(build(game.path))


@pytest.mark.parametrize(
    ("link", "address"),
    [
        (field(' HYPERLINK "https://a.org/" \\l "b" \\t "_blank" ', run("here")), "https://a.org/#b"),
        (field(' HYPERLINK \\l "ford" ', run("he") + run("re")), "#ford"),
        (f'<w:fldSimple w:instr=" REF ford \\r ">{run("here")}</w:fldSimple>', "#ford"),
        (f'<w:hyperlink r:id="x" w:anchor="top">{run("here")}</w:hyperlink>', "other%20rules.docx#top"),
    ],
)
def test_links(read, link, address):
    text = read(paragraph(link), bookmark("ford"), paragraph("Fords"), links={"x": "other rules.docx"})
    assert text.markdown == f"[here]({address})\n\nFords" + ' <a id="ford"></a>' * (address == "#ford")


def test_a_cited_page_number_is_said_to_be_words(read):
    text = read(paragraph(bookmark("a") + run("Page ") + field("PAGEREF a", run("12"))))
    assert text.markdown == 'Page [12](#a) <a id="a"></a>'
    assert "numbers that they had in Word" in text.said[0]


def test_contents_without_a_style_are_left_out_and_the_heading_after_them_is_not(read):
    start, end = field("TOC \\o", "|").split("|")
    text = read(paragraph(start + run("Fords 3")), paragraph("Hills 4"), paragraph(end + run("Fords"), "Titre1"))
    assert (text.markdown, text.said) == ("# Fords", ["Left out the table of contents."])
    assert read(paragraph(start + run("Never ended"))).markdown == "Never ended"


def across(position, wrap="Square"):
    return f'<wp:positionH relativeFrom="column">{position}</wp:positionH><wp:wrap{wrap}/>'


@pytest.mark.parametrize(
    ("picture", "markdown"),
    [
        (drawing(5, description="A die"), "Ro![A die](r-1.png){width=5mm}ll"),
        (drawing(30, across("<wp:align>right</wp:align>")), "![](r-1.png){width=30mm .right} Roll"),
        (drawing(30, across("<wp:posOffset>-9000</wp:posOffset>", "Tight")), "![](r-1.png){width=30mm .left} Roll"),
        (drawing(30, across("<wp:posOffset>4500000</wp:posOffset>")), "![](r-1.png){width=30mm .right} Roll"),
        (drawing(30, across("<wp:align>left</wp:align>", "TopAndBottom")), "Roll\n\n![](r-1.png){width=30mm}"),
        (drawing(70, across("<wp:align>left</wp:align>")), "Roll\n\n![](r-1.png){width=70mm}"),
        (drawing(5, id_="gone"), "Roll"),
    ],
)
def test_a_picture_has_its_size_and_its_wrapping(read, picture, markdown):
    text = read(paragraph(run("Ro") + picture + run("ll")))
    assert text.markdown == markdown
    assert text.said == ["Left out the pictures that are not in the file."] * ("![" not in markdown)


def test_a_picture_has_its_crop_and_its_caption(read):
    number = f'<w:fldSimple w:instr="SEQ Figure">{run("1")}</w:fldSimple>'
    text = read(paragraph(drawing(80, crop='l="50000"')), paragraph(run("Figure ") + number, "Lgende"))
    assert text.markdown == "![Figure 1](r-1.png){width=80mm}"
    assert Image.open(text.pictures / "r-1.png").getcolors() == [(20 * 30, (255, 0, 0, 255))]


def test_a_text_box_is_a_box_after_its_paragraph_unless_it_is_a_label(read):
    advice = "Keep a reserve, and never cross a river in front of archers."
    text = read(paragraph(run("Be") + text_box(paragraph(advice)) + run("fore") + text_box(paragraph("North"))))
    assert (text.markdown, text.said) == (f"Before\n\n> [!NOTE]\n> {advice}\n\nNorth", [])


def test_a_colour_that_may_mean_something_is_said(read):
    text = read(paragraph(run("Old ", '<w:color w:val="333333"/>') + run("new", '<w:color w:val="FF0000"/>')))
    assert (text.markdown, text.said) == ("Old new", ["Left out the colours of words and of cells: `new`."])


def test_tracked_changes_are_accepted(read):
    change = f"<w:del><w:r><w:delText>six</w:delText></w:r></w:del><w:ins>{run('four')}</w:ins>"
    first = paragraph(run("Move ") + change, settings="<w:rPr><w:del/></w:rPr>")
    text = read(first, paragraph(f"<w:moveFrom>{run('Twice.')}</w:moveFrom>" + run(" paces.")))
    assert (text.markdown, text.said) == ("Move four paces.", ["Left out the text that tracked changes delete: `six`."])


def test_rows_that_start_late_and_old_merges_keep_their_columns(read):
    def row(*cells, start=""):
        return table([(settings, paragraph(text)) for settings, text in cells])[7:-8].replace(
            "<w:tr>", f"<w:tr>{start}"
        )

    rows = [
        row(("", "Near"), ("", "Far"), start='<w:trPr><w:gridBefore w:val="1"/></w:trPr>'),
        row(('<w:vMerge w:val="restart"/>', "Sling"), ('<w:hMerge w:val="restart"/>', "4+"), ("<w:hMerge/>", "")),
        bookmark("between"),
        row(("<w:vMerge/>", "Old"), ("", "5+"), ("", "6+")),
    ]
    text = read(f"<w:tbl>{''.join(rows)}</w:tbl>")
    assert text.markdown == "|  | Near | Far |\n| --- | --- | --- |\n| Sling | 4+ | << |\n| ^^ | 5+ | 6+ |"
    assert text.said == ["Left out the text that merged cells hide: `Old`."]


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("runs", "markdown"),
    [
        (f"<m:oMath><m:f><m:num>{math('d6+1')}</m:num><m:den>{math('2')}</m:den></m:f></m:oMath>", "(d6+1)/2"),
        (f"<m:oMath><m:sSup><m:e>{math('n')}</m:e><m:sup>{math('2')}</m:sup></m:sSup></m:oMath>", "n<sup>2</sup>"),
        (run("1 ") + run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run(" 0"), "1 ≥ 0"),
        (
            run("Foot", '<w:rStyle w:val="Gras"/>') + run(" only", '<w:rStyle w:val="Gras"/><w:b w:val="0"/>'),
            "**Foot** only",
        ),
        (f"<w:sdt><w:sdtPr/><w:sdtContent><w:dir>{run('Held')}</w:dir></w:sdtContent></w:sdt>", "Held"),
        (run("•") + "<w:r><w:tab/></w:r>" + run("Typed"), "- Typed"),
    ],
)
def test_what_a_line_may_hold(read, runs, markdown):
    assert read(paragraph("Rules", "Titre1"), paragraph(runs)).markdown == f"# Rules\n\n{markdown}"


def test_bold_lines_that_word_numbers_are_headings_at_their_level(read):
    lines = (paragraph(run(words, "<w:b/>"), level=at, list_=2) for at, words in enumerate(["Moving", "Fords"]))
    assert read(*lines).markdown == "# 1. Moving\n\n## 1.1 Fords"


class RandomFile:
    def __init__(self, seed):
        self.script, self.links, self.notes, self.comments, self.pictures = Script(Random(seed)), {}, [], [], 0

    def line(self, is_in_note=False):
        random, script, runs, text = self.script.random, self.script, "", ""
        for _ in range(random.randint(1, 4)):
            text += (words := script.awkward())
            looks = random.sample(["<w:b/>", "<w:i/>", "<w:strike/>", '<w:u w:val="single"/>'], random.randint(0, 2))
            runs += self.dressed(run(escape(words), "".join(looks)), is_in_note)
        script.printed(text)
        return runs

    def dressed(self, typed, is_in_note):
        script = self.script
        match script.random.randrange(20):
            case 0 if not is_in_note:
                self.links[id_ := script.word()] = script.address("https://a.org/{} (1)")
                return f'<w:hyperlink r:id="{id_}">{typed}</w:hyperlink>'
            case 1:
                return field(f' HYPERLINK "{script.address("https://a.org/{}")}" ', typed)
            case 2 if not is_in_note:
                self.notes.append(f'<w:footnote w:id="{len(self.notes)}">{paragraph(self.line(True))}</w:footnote>')
                return f'{typed}<w:r><w:footnoteReference w:id="{len(self.notes) - 1}"/></w:r>'
            case 3 if not is_in_note:
                self.pictures += 1
                return typed + drawing(9, script.random.choice(["", across("<wp:align>left</wp:align>")]))
            case 4:
                return f"<w:ins>{typed}</w:ins><w:del><w:r><w:delText>{script.lost()}</w:delText></w:r></w:del>"
            case 5:
                return typed + run(script.lost(), "<w:vanish/>")
            case 6:
                self.comments.append(f"<w:comment>{paragraph(script.lost())}</w:comment>")
            case 7:
                return f"{typed}<m:oMath><m:nary><m:e>{math(script.lost())}</m:e></m:nary></m:oMath>"
            case 8 if not is_in_note:
                return typed + text_box(paragraph(self.line(True)))
            case 9:
                return f'<w:fldSimple w:instr="DATE"><w:smartTag>{typed}</w:smartTag></w:fldSimple>'
        return typed

    def block(self):
        random = self.script.random
        match random.randrange(6):
            case 0:
                return paragraph(run("On ") + self.line(), random.choice(["Titre1", "Article", "Lgende"]))
            case 1 | 2:
                return paragraph(self.line(), level=random.randrange(3), list_=random.choice([1, 3]))
            case 3:
                spans = ("", "", '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>')
                return table(*([self.cell(spans) for _ in range(random.randint(1, 3))] for _ in range(3)))
        return paragraph(self.line())

    def cell(self, spans):
        if self.script.random.random() < 0.15:
            return "<w:vMerge/>", paragraph("")
        return self.script.random.choice(spans), paragraph(self.line())


def test_all_of_a_random_word_file_is_in_the_markdown_or_in_a_warning(read):
    for seed in range(100):
        made = RandomFile(seed)
        body = [paragraph("Rules", "Titre1"), *(made.block() for _ in range(4))]
        text = read(
            *body,
            links=made.links,
            footnotes=f"<w:footnotes {W}>{''.join(made.notes)}</w:footnotes>",
            comments=f"<w:comments {W}>{''.join(made.comments)}</w:comments>",
            footer2=f"<w:ftr {W}>{paragraph(made.script.lost())}</w:ftr>",
        )
        assert made.script.missing(text.markdown, text.warnings) == [], (seed, text.markdown)
        assert text.markdown.count("](r-1.png){width=9mm") >= made.pictures, (seed, text.markdown)
