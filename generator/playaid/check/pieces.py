"""The settings of cards, counters and rulers lead somewhere, for every row."""

from playaid.diagnostics import Mistake
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.piece_plans import picture_of
from playaid.rules.piece_rows import MAX_PIECES, PieceRows, is_own_edition


def check_pieces(evaluation: Evaluation, document: Document) -> None:
    findings = evaluation.findings
    if not is_own_edition(evaluation.rules, document):
        return
    with findings.catching(document.place):
        rows, total = PieceRows(evaluation, document), 0
        for row in rows.all_rows():
            with findings.catching(rows.place(row)):
                if rows.is_chosen(row) and (copies := rows.copies(row)):
                    total += copies
                    _check_row(rows, row)
        if total > MAX_PIECES:
            message = f"`{document.id}` would hold more than {MAX_PIECES:,} pieces."
            raise Mistake("limit", message, "Ask for fewer `copies`, or split it into documents with `where`.")


def _check_row(rows: PieceRows, row: RowRef | None) -> None:
    rules, findings = rows.evaluation.rules, rows.evaluation.findings
    for face in filter(None, [rows.front, rows.back]):
        picture = picture_of(rules, rows.table, face.picture, row.index if row else 0)
        if picture and picture.path not in rules.images:
            is_shared = face.picture and picture.place == face.picture.place
            whose = rows.document.id if is_shared else rows.name(row)
            message, hint = (
                (f"`{whose}` cannot show its picture `{picture.path[:200]}`.", "See the error on this line.")
                if findings.has_error_at(picture.place)
                else (
                    f"There is no picture `{picture.path[:200]}` for `{whose}`.",
                    "Put the file there, or correct its name. Until then a labelled frame prints.",
                )
            )
            findings.warning("missing-picture", picture.place, message, hint)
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
