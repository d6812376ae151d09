"""A table as the two files that a rule set keeps it in."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping

from playaid.importers.model import Column, Table
from playaid.source.fields import label_from
from playaid.source.literals import looks_like_number
from playaid.spelling import identifier
from playaid.translation.labels import labels_in

_PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off|y|n)$)[^\W\d_][\w’'./()-]*( [\w’'./()-]+)*")
_RUNS_IN_A_SPREADSHEET = re.compile(r"[=@]|[-+].")


def scalar(text: str) -> str:
    """As YAML, in quotes only if it needs them. A comment in it must not be taken for an acceptance."""
    quoted = re.sub(r"[\x7f-\x9f\u2028\u2029]|#(?=\s*accept)", _escape, json.dumps(text, ensure_ascii=False))
    return text if _PLAIN.fullmatch(text) else quoted


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def sequence(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(scalar, texts))}]"


def table_files(table: Table, language: str, folder: str = "tables") -> dict[str, bytes]:
    rows = _rows(table, language)
    return {
        f"{folder}/{table.name}.yaml": _definition(table, labels_in(language)["import"]).encode(),
        # Excel takes a file with no byte-order mark for Windows-1252.
        f"{folder}/{table.name}.csv": rows.encode("ascii" if rows.isascii() else "utf-8-sig"),
    }


def _definition(table: Table, words: Mapping[str, str]) -> str:
    usual_key = next((name for name in ("id", "name") if any(its.name == name for its in table.columns)), None)
    lines = [f"# {words['about table'].format(f'{table.name}.csv')}", f"title: {scalar(table.title)}"]
    lines += [f"key: {scalar(table.key or 'none')}"] if table.key != usual_key else []
    lines.append("columns:")
    for column in table.columns:
        label = f", label: {scalar(column.label)}" if column.label != label_from(column.name) else ""
        has_blanks = column.type in ("number", "date") and len(table.cells(column.name)) < len(table.rows)
        settings = label + ", optional: yes" * has_blanks
        type_ = sequence([column.rows_of]) if column.rows_of else column.type
        lines.append(f"  {scalar(column.name)}: " + (f"{{type: {type_}{settings}}}" if settings else type_))
    return "\n".join([*lines, ""])


def _rows(table: Table, language: str) -> str:
    """With the separator and the decimal mark that a spreadsheet program in that language expects."""
    is_english, words, text = language.startswith("en"), labels_in(language)["cells"], io.StringIO()
    quoting = csv.QUOTE_ALL if len(table.columns) == 1 else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter="," if is_english else ";", lineterminator="\n", quoting=quoting)  # type: ignore[arg-type]
    writer.writerow(map(_header, table.columns))
    for row in table.rows:
        writer.writerow(_cell(row.get(its.name, ""), its, "." if is_english else ",", words) for its in table.columns)
    return text.getvalue()


def _header(column: Column) -> str:
    is_clear = identifier(column.label) == column.name and re.fullmatch(r"\w[^\t;,|=]*", column.label)
    return column.label if is_clear else column.name


def _cell(cell: str, column: Column, decimal_mark: str, words: Mapping[str, str]) -> str:
    if column.type == "number":  # a fourth decimal, so that 1.125 cannot be taken for 1125
        return re.sub(r"(?<=\.\d{3})(?=%?$)", "0", cell).replace(".", decimal_mark)
    if column.type == "boolean":
        return words.get(cell, "")
    # playaid drops the space, and a spreadsheet program takes what follows it for text.
    return f" {cell}" if _RUNS_IN_A_SPREADSHEET.match(cell) and not looks_like_number(cell) else cell
