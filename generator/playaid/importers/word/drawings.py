"""The pictures of a Word file, with the size, the crop and the side that Word gives them, and its equations."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from PIL import Image

from playaid.importers.html.omissions import Lost, Omissions
from playaid.importers.html.pictures import size_of
from playaid.importers.html.tree import style_of
from playaid.pictures.bitmaps import MAX_PIXELS

_UNITS_PER_MM = 36_000
_WHOLE = 100_000  # a crop is in thousandths of a percent
_TEXT_WIDTH, _MARGIN = 160, 25  # of a usual page, in millimetres
_WIDEST_BESIDE_TEXT = 50  # a column is half as wide as Word's page
_SUFFIXES = ("jpg", "jpeg", "gif", "webp", "svg")
_SHAPES = ("wsp", "cxnSp", "contentPart", "line", "oval", "rect", "roundrect", "polyline", "curve", "arc", "shape")
_SHOWN_AS_TYPED = re.compile(r"oMath(?:Para)?|e|num|den|su[bp]|deg|fName|box|borderBox|ins|bookmark\w+|proofErr")

_Crop = tuple[int, ...]  # from the left, the top, the right and the bottom


@dataclass(frozen=True)
class Target:
    """What a part of the file refers to: another part, by its name, or an address outside."""

    address: str
    is_outside: bool


class Pictures:
    """Keeps each in a folder, once."""

    def __init__(self, members: Mapping[str, bytes], stem: str, folder: Path, omissions: Omissions) -> None:
        self._members, self._stem, self._folder, self._omissions = members, stem, folder, omissions
        self._names: dict[tuple[bytes, _Crop], str] = {}

    def in_drawing(self, drawing: Element, targets: Mapping[str, Target]) -> str:
        """As HTML. Its text boxes are not read here."""
        parts = list(outside_text_boxes(drawing))
        first = {its.tag: its for its in reversed(parts)}
        width = _number(first.get("extent"), "cx") / _UNITS_PER_MM
        in_group = _number(first.get("chExt"), "cx") / _UNITS_PER_MM
        html = []
        for part in parts:
            if part.tag in ("pic", "wsp") and (source := _picture_in(part)) is not None:
                own = _number(part.find("spPr/xfrm/ext"), "cx") / _UNITS_PER_MM
                size = width if not in_group and "wpc" not in first else own * (width / in_group if in_group else 1)
                crop = tuple(_number(part.find("blipFill/srcRect"), side) for side in "ltrb")
                ids = (its.get("embed") or its.get("link") for its in source.iter())
                target = targets.get(next(filter(None, ids), ""))
                html.append(self._tag(target, crop, size, _place_of(first, size), _description(first.get("docPr"))))
            elif (source := part.find("imagedata")) is not None and source.get("id"):
                size, style = size_of(part).millimetres, style_of(part)
                side = "right" if style.get("mso-position-horizontal") == "right" else "left"
                placing = f"float:{side}" if part.find("wrap") is not None and size <= _WIDEST_BESIDE_TEXT else ""
                html.append(self._tag(targets.get(source.get("id", "")), (), size, placing, part.get("alt", "")))
            elif part.tag == "textpath" or (part.tag == "t" and "chart" not in first):  # WordArt
                html.append(escape(part.get("string") or part.text or ""))
            elif part.tag in _SHAPES and _is_wordless(part):
                self._omissions.add(Lost.SHAPES, _description(first.get("docPr")))
        if "chart" in first or "relIds" in first:
            self._omissions.add(Lost.CHARTS, _description(first.get("docPr")))
        return "".join(html)

    def _tag(self, target: Target | None, crop: _Crop, width: float, placing: str, description: str) -> str:
        if target is None or target.is_outside or target.address not in self._members:
            self._omissions.add(Lost.LINKED_PICTURES, target.address if target else "")
            return ""
        if "\n" in description:  # Word's own guesses end with a second paragraph
            self._omissions.add(Lost.DESCRIPTIONS, description)
            description = ""
        name = self._kept(target.address, crop if any(its > 0 for its in crop) else ())
        return f'<img src="{name}" alt="{escape(description)}" style="width:{width:.1f}mm;{placing}">'

    def _kept(self, member: str, crop: _Crop) -> str:
        data = self._members[member]
        if (data, crop) not in self._names:
            printable, suffix = _printable(data, crop)
            # One that cannot print, such as an EMF, takes the name that its replacement will need.
            suffix = suffix or next((its for its in _SUFFIXES if member.lower().endswith(f".{its}")), "png")
            self._names[data, crop] = f"{self._stem}-{len(self._names) + 1}.{suffix}"
            (self._folder / self._names[data, crop]).write_bytes(printable)
        return self._names[data, crop]


def outside_text_boxes(element: Element) -> Iterator[Element]:
    """It and all that it holds, down to the content of each text box."""
    yield element
    for child in element if element.tag != "txbxContent" else ():
        yield from outside_text_boxes(child)


def _picture_in(part: Element) -> Element | None:
    """A shape may be filled with one."""
    return part.find("blipFill/blip" if part.tag == "pic" else "spPr/blipFill/blip")


def _is_wordless(shape: Element) -> bool:
    """A line between paragraphs is a shape too, and no loss."""
    return shape.find(".//txbxContent") is None and shape.find("textpath") is None and not shape.get("hr")


def _number(element: Element | None, name: str) -> int:
    typed = "" if element is None else element.get(name, "")
    return int(typed) if re.fullmatch(r"-?[0-9]{1,15}", typed) else 0


def _description(properties: Element | None) -> str:
    return "" if properties is None else properties.get("descr", "").strip() or properties.get("title", "")


def _place_of(parts: Mapping[str, Element], width: float) -> str:
    """In CSS."""
    if "anchor" not in parts:
        return ""
    across = parts.get("positionH", Element(""))
    side = {"inside": "left", "outside": "right"}.get(across.findtext("align", ""), across.findtext("align", ""))
    if not side:
        typed = across.findtext(".//posOffset", "").strip()
        offset = int(typed) / _UNITS_PER_MM if re.fullmatch(r"-?[0-9]{1,15}", typed) else 0
        middle = offset + width / 2 - _MARGIN * (across.get("relativeFrom") == "page")
        side = "right" if middle > _TEXT_WIDTH / 2 or across.get("relativeFrom") == "rightMargin" else "left"
    is_wrapped = not parts.keys().isdisjoint(["wrapSquare", "wrapTight", "wrapThrough"])
    return f"float:{side}" if is_wrapped and side != "center" and width <= _WIDEST_BESIDE_TEXT else "display:block"


def _printable(data: bytes, crop: _Crop) -> tuple[bytes, str]:
    """With its new suffix, if it had to be changed. One that cannot be read is reported when it is copied."""
    formats = ["BMP", "TIFF", *["PNG", "JPEG", "GIF"] * bool(crop)]
    with suppress(Exception), Image.open(io.BytesIO(data), formats=formats) as image:
        if image.width * image.height <= MAX_PIXELS:
            left, top, right, bottom = (max(its, 0) / _WHOLE for its in crop or (0, 0, 0, 0))
            box = (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
            kept, saved = image.crop(box), io.BytesIO()
            if image.format == "JPEG":
                kept.save(saved, "JPEG", quality=92, icc_profile=image.info.get("icc_profile"))
                return saved.getvalue(), "jpg"
            kept.convert("RGBA").save(saved, "PNG")
            return saved.getvalue(), "png"
    return data, ""


def equation_in_line(part: Element) -> str | None:
    """As HTML, such as `(d6+1)/2`. Nothing if it holds what one line cannot show, such as a sum or a matrix."""
    if part.tag == "r":
        return escape("".join(its.text or "" for its in part.iterfind("t")))
    inner = [(its.tag, equation_in_line(its)) for its in part if not its.tag.endswith("Pr") and its.tag != "del"]
    texts = [text for _, text in inner if text is not None]
    if len(texts) < len(inner):
        return None
    named = dict(zip((tag for tag, _ in inner), texts, strict=True))
    held = {tag: text if re.fullmatch(r"[\w.,]*", text) else f"({text})" for tag, text in named.items()}
    match part.tag:
        case "f":
            return f"{held.get('num', '')}/{held.get('den', '')}"
        case "sSup" | "sSub" | "sSubSup":
            return named.get("e", "") + "".join(
                f"<{its}>{named[its]}</{its}>" for its in ("sub", "sup") if its in named
            )
        case "func":
            return " ".join(texts).replace("\u2061", "")  # an unseen sign that ties a function to its argument
        case "rad":
            return f"<sup>{named.get('deg', '')}</sup>√{held.get('e', '')}"
        case "d":
            signs = {its.tag: escape(its.get("val", "")) for its in part.iterfind("dPr/*")}
            return signs.get("begChr", "(") + signs.get("sepChr", "|").join(texts) + signs.get("endChr", ")")
    return "".join(texts) if _SHOWN_AS_TYPED.fullmatch(part.tag) else None
