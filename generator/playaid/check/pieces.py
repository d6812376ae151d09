"""The settings of cards, counters and rulers lead somewhere, for every row."""

import re
from functools import lru_cache

from playaid.diagnostics import Mistake, work
from playaid.formula.values import RowRef
from playaid.pictures.drawings import plain_drawing
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import figure_name
from playaid.rules.model import Document
from playaid.rules.piece_plans import picture_of
from playaid.rules.piece_rows import MAX_PIECES, PieceRows, is_own_edition
from playaid.rules.prose import Picture

_EFFECTS = {
    "mask": rb' mask="url',
    "filter": rb' filter="(?!none)',
    "marker": rb' marker-\w+="url',
    "pattern": rb"<pattern\b",
    "blended colour": rb"mix-blend-mode:(?!normal)",
    "text effect": rb'<(?:text|tspan)\b[^>]* (?:(?:paint-order|writing-mode)="[stv]|text-decoration="[ulo]|rotate=)',
}


def check_pieces(evaluation: Evaluation, document: Document) -> None:
    findings = evaluation.findings
    if not is_own_edition(evaluation.rules, document):
        return
    with findings.catching(document.place):
        rows, total = PieceRows(evaluation, document), 0
        for row in rows.all_rows():
            work.spend(25, document.place)
            with findings.catching(rows.place(row)):
                if rows.is_chosen(row) and (copies := rows.copies(row)):
                    total += copies
                    _check_row(rows, row)
        if total > MAX_PIECES:
            message = f"`{document.id}` would hold more than {MAX_PIECES:,} pieces."
            raise Mistake("limit", message, "Ask for fewer `copies`, or split it into documents with `where`.")


def _check_row(rows: PieceRows, row: RowRef | None) -> None:
    for face in filter(None, [rows.front, rows.back]):
        if picture := picture_of(rows.evaluation.rules, rows.table, face.picture, row.index if row else 0):
            is_shared = face.picture and picture.place == face.picture.place
            _check_picture(rows.evaluation, picture, rows.document.id if is_shared else rows.name(row))
    for slot in rows.slots.made:
        if slot.setting.text.startswith("="):
            try:
                slot.value(row)
            except Mistake as mistake:
                if mistake.place is None:
                    mistake.message = f"In {slot.setting.place}, for `{rows.key(row)}`: {mistake.message}"
                raise
    rows.rule(row)
    rows.colour(row)
    if rows.scales:
        rows.scales.of(row, rows.name(row))


def _check_picture(evaluation: Evaluation, picture: Picture, whose: str) -> None:
    rules, findings, path = evaluation.rules, evaluation.findings, picture.path[:200]
    if image := rules.images.get(picture.path):
        if image.media_type == "image/svg+xml" and (effect := _effect_in(plain_drawing(image).data)):
            message = f"`{whose}` shows `{path}` without its {effect}s, which pieces cannot print."
            findings.warning("layout", picture.place, message, "To keep them, save the picture as PNG.")
    elif findings.has_error_at(picture.place):
        message = f"`{whose}` cannot show its picture `{path}`."
        findings.warning("missing-picture", picture.place, message, "See the error on this line.")
    elif figure_name(picture.path) not in (*rules.figures, *rules.unread):
        hint = "Put the file there, or correct its name. Until then a labelled frame prints."
        findings.warning("missing-picture", picture.place, f"There is no picture `{path}` for `{whose}`.", hint)


@lru_cache(maxsize=16)  # a whole deck may share one large drawing
def _effect_in(svg: bytes) -> str:
    """The first that the drawing uses, of those that svglib leaves out."""
    return next((effect for effect, pattern in _EFFECTS.items() if re.search(pattern, svg)), "")
