"""A printed way to the game's site: a QR code, and its address in words."""

import io
import re
from collections.abc import Iterator
from urllib.parse import quote

from playaid.base.diagnostics import Place
from playaid.base.spelling import DEVICES, slug
from playaid.content.lines import Lines
from playaid.content.model import Figure, Part, Tag, Text
from playaid.rules.model import Image, RuleSet

_SQUARE = 1.7  # points, or 0.6 mm: a phone still reads that on a photocopy
_LINE = 26  # letters
_BORDER = 4  # squares, which the standard asks for


class _Code(Image):
    """The address counts in a fingerprint. Its pattern does not, since a later segno may choose another."""

    is_unhashed = True


def calculator_stem(name: str) -> str:
    """Of its page on the site."""
    return f"calculator-{name}" if re.fullmatch(DEVICES, name) else name


def path_on_site(rules: RuleSet, calculator: str = "") -> str:
    """From the game's address to a calculator's page, or else to the list of tools. Paper holds it, so it must last."""
    folder = rules.about.translation and f"{rules.about.translation}/"
    if calculator:
        return f"{folder}tools/{calculator_stem(calculator)}.html"
    return f"{folder}tools{'-2' if 'tools' in map(slug, rules.documents) else ''}.html"


def qr_code(lines: Lines, calculator: str, title: str, place: Place) -> Iterator[Part]:
    import segno

    rules = lines.evaluation.rules
    written = rules.about.address + path_on_site(rules, calculator)
    scheme, host, path = re.split("(?<=//)([^/]*)", written, maxsplit=1)
    address = scheme + host.encode("idna").decode() + quote(path, safe="/%~+,=@:")
    code = segno.make_qr(address, error="m")
    code.save(svg := io.BytesIO(), "svg", border=_BORDER, light="#fff", omitsize=True, svgclass=None, lineclass=None)
    side = round(code.symbol_size(border=_BORDER)[0] * _SQUARE, 1)
    figure = Figure(_Code(svg.getvalue(), "image/svg+xml", side, side), (), False, width=side, placing="left")
    link = Tag("a", tuple(_in_lines(written.removeprefix("https://"), place)), address=address)
    words = [Tag("p", lines.typed(title, place))] if title else []
    # A question is never hyphenated, and a hyphen would be taken for part of the address.
    yield Tag("div", (figure, *words, Tag("p", (link,), "question")), "beside")


def _in_lines(address: str, place: Place) -> Iterator[Part]:
    """Cut after its slashes, since a word that is longer than its column is cut anywhere."""
    line = ""
    for piece in re.findall("[^/]*/*", address):
        if line and piece and len(line + piece) > _LINE:
            yield from (Text(line, place), Tag("br", ()))
            line = ""
        line += piece
    yield Text(line, place)
