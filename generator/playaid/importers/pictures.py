"""A text's pictures, copied into `figures`."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import replace
from urllib.parse import unquote

from playaid.diagnostics import Findings
from playaid.importers.markdown import outside_code
from playaid.importers.model import Haul, Manuscript, left_out
from playaid.importers.names import file_stem, free_name
from playaid.rules.prose import Picture, pieces_in
from playaid.source.files import Folder
from playaid.source.images import read_images
from playaid.source.markdown import read_sections
from playaid.spelling import fold

# Where an address stands: after a picture's or a link's caption, or in the definition of a label.
_ADDRESS = r"(?P<before>\]\(\s*|^[ >]*\[[^\]\n]{1,200}\]:\s*)(?P<address><[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)"
_SUFFIXES = {"image/png": "png", "image/gif": "gif", "image/webp": "webp", "image/svg+xml": "svg"}


def with_pictures(
    manuscript: Manuscript, folder: Folder, haul: Haul, taken: Collection[str], findings: Findings
) -> Manuscript:
    """`taken` holds the names, without their suffix, of what is already in `figures`."""
    sections = read_sections(manuscript.markdown, "", manuscript.place, Findings())
    passages = [passage for its in sections for passage in (its.body, its.title.pieces if its.title else ())]
    pictures = {its.path: its for passage in passages for its in pieces_in(passage) if isinstance(its, Picture)}
    stems = {*map(fold, taken), *(posixpath.basename(path).partition(".")[0] for path in haul.pictures)}
    moved = {}
    for path, picture in pictures.items():
        if "//" in path:
            continue  # nothing is fetched, and `check` says so
        faults = Findings()
        image = read_images([picture], [folder], faults).get(path)
        typed, suffix = posixpath.splitext(posixpath.basename(path))
        stems.add(stem := free_name(file_stem(typed, "picture"), stems, "-"))
        suffix = _SUFFIXES.get(image.media_type, "jpg") if image else file_stem(suffix, "png")
        moved[path] = f"figures/{stem}.{suffix}"
        if image:
            haul.pictures[moved[path]] = image.data
        for fault in (its for its in faults if its.code != "changed-picture"):  # `check` tells of that
            reason = "It is outside the text's folder." if fault.code == "outside-folder" else fault.message
            hint = f"Put a PNG, JPEG or SVG copy at {moved[path]}. Until then a labelled frame prints."
            left_out(findings, picture.place, f"Left out the picture `{path[:80]}`. {reason}", hint)

    def relocated(found: re.Match[str]) -> str:
        typed = re.sub(r"\\(?=[^\w\s])", "", found["address"].strip("<>"))
        address = unquote(typed).replace("\\", "/")
        new = moved.get(address) or moved.get(posixpath.normpath(address).lstrip("/"))
        return found["before"] + new if new else found[0]

    return replace(manuscript, markdown=outside_code(_ADDRESS, relocated, manuscript.markdown))
