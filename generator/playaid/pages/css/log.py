"""What WeasyPrint said while it set a document, as findings."""

import re
from collections.abc import Sequence

from playaid.content.model import Text
from playaid.diagnostics import Findings
from playaid.fonts import Faces, is_shipped
from playaid.pages import guard
from playaid.rules.model import Document

_NO_GLYPH = re.compile(r"\.notdef glyph.*\(U\+([0-9A-F]+)\)")
_SLOWER_SUBSETTING = "instead of HarfBuzz-Subset"  # the result is as good


def check_log(log: Sequence[str], texts: Sequence[Text], faces: Faces, document: Document, findings: Findings) -> None:
    undrawn = {chr(int(found[1], 16)) for line in log if (found := _NO_GLYPH.search(line))}
    borrowed = {letter for letter in set("".join(text.text for text in texts)) if not is_shipped(letter, faces)}
    guard.check_glyphs(texts, undrawn, borrowed - undrawn, document, findings)
    for line in log:
        if not _NO_GLYPH.search(line) and _SLOWER_SUBSETTING not in line:
            said = re.sub(r"data:[^\s\"']+", "a picture", line)[:300]
            hint = (
                "Look at the result. The usual cause is a theme, or an SVG drawing: save that as plain SVG, or as PNG."
            )
            findings.warning("layout", document.place, f"In `{document.id}`, the layout engine says: {said}", hint)
