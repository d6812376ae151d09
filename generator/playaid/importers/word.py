"""A Word file as Markdown, by way of mammoth's HTML."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import mammoth
from bs4 import BeautifulSoup
from PIL import Image

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.base.spelling import identifier
from playaid.importers.html import markdown_from_html
from playaid.importers.model import Manuscript, adapted, left_out
from playaid.importers.xml_files import read_xml
from playaid.pictures.bitmaps import MAX_PIXELS
from playaid.source.files import Folder, tidy
from playaid.source.formats.zip_files import unzip, zipped

# By a style's name or id. Word keeps the English name in the file; other programs write the French one.
_ROLES = {
    r"(?:heading|titre)_?(?P<level>[1-9])": "h{level}",
    r"title|titre|titre_principal": "p.title",
    r"(?:toc|tm|table_des_matieres(?:_niveau)?|contents)_?\d|toc_heading|en_tete_de_table_des_matieres": "p.contents",
    r"(?:intense_)?quote|quotations|citations?(?:_intense)?": "blockquote > p",
}
_UNREAD = {
    r"word/comments\.xml": (rb"<w:comment ", "the comments"),
    r"word/(header|footer)\d*\.xml": (rb"<w:t[ >]", "the page headers and footers"),
    r"word/document\.xml": (rb"<m:oMath[ >]|<c:chart |<dgm:relIds |<wpg:wgp", "the equations, charts and drawings"),
}


def read_word(folder: Folder, name: str, scratch: Path, findings: Findings) -> Manuscript:
    """Its pictures are put in `scratch`, where the Markdown looks for them."""
    place, stem = folder.place(name), name.rpartition(".")[0]
    members = unzip(folder.read_bytes(name), place)
    # mammoth has no limits of its own, so each part that it may read is tried within ours first.
    for part in (data for data in members.values() if re.match(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<", data)):
        read_xml(part, place, keep=False)
    try:
        html = mammoth.convert_to_html(
            io.BytesIO(zipped(members)),
            style_map="\n".join(["u => u", *_style_map(members, place)]),
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(_PictureKeeper(stem, scratch)),
        ).value
    except Exception as error:  # a damaged file fails in as many ways as the reader has layers
        hint = "Open it in your word processor, and save it as .docx."
        raise Mistake("unreadable-file", f"This is not a Word file that can be read: {error}.", hint, place) from None
    for pattern, (sign, what) in _UNREAD.items():
        if any(re.fullmatch(pattern, part) and re.search(sign, data) for part, data in members.items()):
            left_out(findings, place, f"Left out {what}.", "Type in what matters, or add it as a picture.")
    soup = BeautifulSoup(tidy(html), "html.parser")
    title = _take_title(soup, place, findings)
    _mend_notes_and_links(soup)
    _mend_headings(soup, place, findings)
    return Manuscript(stem, markdown_from_html(str(soup)), place, title)


def _style_map(members: Mapping[str, bytes], place: Place) -> Iterator[str]:
    """A club's own style is a heading if it has an outline level, or is based on a heading."""
    styles = read_xml(members.get("word/styles.xml", b"<styles/>"), place).iterfind("style[@type='paragraph']")
    by_id = {style.get("styleId", ""): style for style in styles}
    for id_, style in by_id.items():
        role = None
        for _ in range(10):
            settings = {part.tag: part.get("val", "") for part in style.iter()}
            level = settings.get("outlineLvl", "")
            role = _role(settings.get("name", "")) or _role(style.get("styleId", ""))
            role = role or (_role(f"heading {int(level) + 1}") if re.fullmatch("[0-8]", level) else None)
            if role or level or settings.get("basedOn") not in by_id:
                break
            style = by_id[settings["basedOn"]]
        if role and id_ and (role != "p.title" or style is by_id[id_]):
            yield f"p.{re.sub(r'[^A-Za-z]', lambda found: chr(92) + found[0], id_)} => {role}:fresh"


def _role(name: str) -> str | None:
    for pattern, role in _ROLES.items():
        if found := re.fullmatch(pattern, identifier(name)):
            return role.format(level=min(found.groupdict().get("level", "6"), "6"))
    return None


class _PictureKeeper:
    def __init__(self, stem: str, scratch: Path) -> None:
        self._stem, self._scratch, self._names = identifier(stem)[:30], scratch, dict[bytes, str]()

    def __call__(self, image: Any) -> dict[str, str]:
        data = b""
        with suppress(Exception), image.open() as file:  # one that is only linked is not in the file
            data = file.read()
        if data not in self._names:
            suffix = "svg" if "svg" in (image.content_type or "") else "png"
            self._names[data] = f"{self._stem}-{len(self._names) + 1}.{suffix}"
            (self._scratch / self._names[data]).write_bytes(_printable(data))
        is_described = image.alt_text and "\n" not in image.alt_text  # Word's own guesses end with a second paragraph
        return {"src": self._names[data], "alt": image.alt_text if is_described else ""}


def _printable(data: bytes) -> bytes:
    with suppress(Exception), Image.open(io.BytesIO(data), formats=["BMP", "TIFF"]) as image:
        if image.width * image.height <= MAX_PIXELS:
            image.convert("RGBA").save(png := io.BytesIO(), "PNG")
            return png.getvalue()
    return data


def _take_title(soup: BeautifulSoup, place: Place, findings: Findings) -> str:
    if contents := soup.find_all("p", class_="contents"):
        left_out(findings, place, "Left out the table of contents.", "The rulebook makes its own.")
    for paragraph in contents:
        paragraph.decompose()
    titles = [its for its in soup.find_all("p", class_="title") if its.get_text().strip() and not its.find("img")]
    for later in titles[1:]:
        later.name = "h1"
    return " ".join(titles[0].extract().get_text(" ").split()) if titles else ""


def _mend_notes_and_links(soup: BeautifulSoup) -> None:
    notes = soup.find_all("li", id=re.compile(r"^(foot|end)note-"))
    labels = {f"#{note['id']}": str(number) for number, note in enumerate(notes, 1)}
    for link in soup.find_all("a"):
        address = str(link.get("href", "#"))
        if address in labels and link.parent and link.parent.name == "sup":
            link.parent.replace_with(soup.new_tag("note-mark", label=labels[address]))
        elif re.match(r"#(foot|end)note-ref-", address):
            link.decompose()
        elif address.startswith("#"):
            link.unwrap()
    if notes and notes[0].parent:
        notes[0].parent.name = "div"
    for note in notes:
        note.name, note["label"] = "note", labels[f"#{note['id']}"]


def _mend_headings(soup: BeautifulSoup, place: Place, findings: Findings) -> None:
    """Many people never use styles: they set a short line in bold."""
    is_heading = re.compile(r"^h\d$")
    if not soup.find(is_heading):
        for paragraph in soup.find_all("p", recursive=False):
            words, bold = paragraph.get_text().strip(), "".join(its.get_text() for its in paragraph.find_all("strong"))
            if 0 < len(words) <= 60 and bold.strip() == words and not words.endswith((".", "!")):
                paragraph.name = "h1"
                message = "No paragraph has a heading style, so the short bold ones became headings."
                adapted(findings, place, message, "In the Markdown file, write ## before those that are subheadings.")
    for heading in soup.find_all(is_heading):
        for picture in heading.find_all("img"):
            heading.insert_after(picture.wrap(soup.new_tag("p")).extract())
        for emphasis in heading.find_all(["strong", "u"]):
            emphasis.unwrap()
        if not heading.get_text().strip():
            heading.decompose()
