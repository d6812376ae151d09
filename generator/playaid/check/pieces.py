"""The settings of cards, counters and rulers lead somewhere, for every row."""

from playaid.diagnostics import Mistake
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.piece_plans import picture_of
from playaid.rules.piece_rows import MAX_PIECES, PieceRows
from playaid.spelling import did_you_mean, fold


def check_pieces(evaluation: Evaluation, document: Document) -> None:
    findings = evaluation.findings
    with findings.catching(document.place):
        rows, total = PieceRows(evaluation, document), 0
        categories: dict[str, None] = {}
        for row in rows.all_rows():
            with findings.catching(rows.place(row)):
                categories |= dict.fromkeys((*rows.category_names(row), *rows.category_names(row, of_back=True)))
                if rows.is_chosen(row) and (copies := rows.copies(row)):
                    total += copies
                    _check_row(rows, row)
        for category, _ in rows.plan.colours:
            if fold(category.text) not in categories and rows.all_rows() and not findings.has_errors:
                hint = did_you_mean(category.text, categories, "`colours` goes by the column that `category` names.")
                findings.warning("unknown-row", category.place, f"No piece has the category `{category.text}`.", hint)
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
    if rows.scales:
        rows.scales.of(row, rows.name(row))
