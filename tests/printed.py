"""Where things stand on the pages of a PDF."""

import io
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from support import letters

RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)


def png(colour, size=(60, 40), **saving):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG", **saving)
    return data.getvalue()


def picture(pdf, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=0.5).to_pil().convert("RGB")


def corners(pdf, page):
    image = picture(pdf, page)
    return {image.getpixel((x, y)) for x in (1, image.width - 2) for y in (1, image.height - 2)}


def pictures(pdf, page):
    with pypdfium2.PdfDocument(pdf) as document:
        return [its.get_bounds() for its in document[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def place(pdf, word):
    """Its page, and the left, bottom and right of its letters."""
    drawn = list(letters(pdf))
    at = "".join(letter for _, letter, _, _ in drawn).index(word)
    return drawn[at][0], drawn[at][3][0], drawn[at][3][1], drawn[at + len(word) - 1][3][2]


def lefts(pdf):
    """Of each letter in the body of a rulebook."""
    return {letter: box[0] for page, letter, _, box in letters(pdf) if page and 100 < box[1] < 785}


def font_of(pdf, page, word):
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[page].get_textpage()
        font = text.get_textobj(text.get_text_range().index(word)).get_font()
        return f"{font.get_base_name()} {font.get_family_name()}"


def dejavu_sans():
    """A font of this computer's that has Arabic and Hebrew letters."""
    return next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None) or pytest.skip("DejaVu Sans is absent")
