"""QR codes, read back from the PDF as a phone would."""

import pypdfium2
import pytest
import zxingcpp

import playaid
from playaid.base.diagnostics import Mistake
from playaid.source.definitions.address import read_address
from support import content_of, edit, pdf_text, where, write

ADDRESS = "https://club.example/r%C3%A8gles/mill/"
GAME = """\
title: The Mill
address: club.example/règles/mill/index.html
documents:
  card: {kind: sheet, text: [rules.md], sides: 1, paper: a5, qr: Price}
  book: {kind: rulebook, text: [rules.md], qr: yes}
  plain: {kind: sheet, text: [rules.md], qr: no}
"""


@pytest.fixture
def mill(tmp_path):
    files = {
        "game.yaml": GAME,
        "rules.md": "# Tolls\n\nPay the miller.\n",
        "calculators/price.yaml": "title: Price of flour\noutputs:\n  due: =3\n",
        "translations/fr.po": 'msgid "Price of flour"\nmsgstr "Prix de la farine"\n',
    }
    return write(tmp_path / "mill", files)


def scanned(pdf):
    """At 120 dots to the inch, which is coarser than any camera."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [code.text for page in document for code in zxingcpp.read_barcodes(page.render(120 / 72).to_pil())]


def printed(folder, document, **options):
    playaid.build_documents(folder, out=folder.parent / "out", only=[document], **options)
    return next((folder.parent / "out").rglob(f"{document}*.pdf"))


@pytest.mark.parametrize("engine", ["typst", "css"])
def test_a_sheet_leads_to_its_calculator_in_its_own_language(mill, engine):
    write(mill, {"game.yaml": f"{GAME}theme: {{engine: {engine}}}\n"})
    pdf = printed(mill, "card", language="fr")
    assert scanned(pdf) == [ADDRESS + "fr/tools/price.html"]
    assert "Sur votre téléphone : Prix de la farine" in pdf_text(pdf)
    assert "club.example/règles/mill/fr/tools/price.html" in pdf_text(pdf).replace(" ", "")


def test_a_rulebook_leads_to_the_list_of_tools(mill):
    assert scanned(printed(mill, "book")) == [ADDRESS + "tools.html"]


def test_an_address_counts_only_in_the_fingerprints_of_what_prints_it(mill):
    card, plain = (content_of(mill, name).fingerprint for name in ("card", "plain"))
    edit(mill / "game.yaml", "club.example", "other.example")
    assert content_of(mill, "card").fingerprint != card
    write(mill, {"game.yaml": "title: The Mill\ndocuments:\n  plain: {kind: sheet, text: [rules.md]}\n"})
    assert content_of(mill, "plain").fingerprint == plain


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("address:", "subtitle:", [("bad-address", "game.yaml:4"), ("bad-address", "game.yaml:5")]),
        ("club.example/règles", "C:/Users/Anne", [("bad-address", "game.yaml:2")]),
        ("qr: Price", "qr: prize", [("unknown-name", "game.yaml:4")]),
    ],
)
def test_mistakes_are_told_at_their_line(mill, old, new, expected):
    edit(mill / "game.yaml", old, new)
    assert where(its for its in playaid.check_rules(mill) if its.severity == "error") == expected


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Club.Example", "https://club.example/"),
        ("http://club.example:8080/Mill", "http://club.example:8080/Mill/"),
        ("https://club.example/mill/index.html#content", "https://club.example/mill/"),
    ],
)
def test_an_address_may_be_copied_from_a_browser(typed, read):
    assert read_address(typed) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("file:///C:/site/index.html", "on a disk"),
        ("http://127.0.0.1:8000/", "only to this computer"),
        ("club.example/the mill", "a space"),
        ("club.example/mill/rulebook.html", "game's folder"),
        ("club.example/?page=3", "game's folder"),
        ("club.example/" + "a" * 200, "over 200"),
        *((its, "not a web address") for its in ("mill", "ftp://a.example", "anne@a.example", "https://[", "a..b")),
    ],
)
def test_an_address_that_no_phone_could_open_is_refused(typed, cause):
    with pytest.raises(Mistake) as raised:
        read_address(typed)
    assert cause in raised.value.message
