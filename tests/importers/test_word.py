import io
import unicodedata
import zipfile

import pytest
from PIL import Image

from support import pdf_text

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def picture(format="PNG"):
    Image.new("RGB", (40, 30), "navy").save(data := io.BytesIO(), format)
    return data.getvalue()


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="", level=None):
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>' if level is not None else ""
    settings = f'<w:pStyle w:val="{style}"/>' * bool(style) + listed
    return f"<w:p><w:pPr>{settings}</w:pPr>{text if text.startswith('<w:') else run(text)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc><w:tcPr>{settings}</w:tcPr>{body}</w:tc>" for settings, body in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(body, **parts):
    names = {"Titre": "Title", "Titre1": "heading 1", "T2": "Titre 2", "TM1": "toc 1", "Règle": "Ma règle"}
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{id_}"><w:name w:val="{name}"/>'
        + '<w:basedOn w:val="T2"/>' * (id_ == "Règle")
        + "</w:style>"
        for id_, name in names.items()
    )
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{its}"/></w:lvl>' for at, its in enumerate(["decimal", "bullet"])
    )
    members = {
        "word/document.xml": f'<w:document {W} xmlns:r="{RELATIONS}"><w:body>{body}</w:body></w:document>',
        "word/styles.xml": f"<w:styles {W}>{styles}</w:styles>",
        "word/numbering.xml": f'<w:numbering {W}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        "word/_rels/document.xml.rels": '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/'
        f'relationships"><Relationship Id="p" Type="{RELATIONS}/image" Target="media/a.bmp"/></Relationships>',
        "word/media/a.bmp": picture("BMP"),
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in (members | {f"word/{name}.xml": part for name, part in parts.items()}).items():
            archive.writestr(name, content)
    return data.getvalue()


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
    assert imported({"r.docx": docx(page)}).text("r.md") == "# Shooting\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n"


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
