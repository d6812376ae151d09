"""A table's rows as they were typed, with each cell filed under its column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.base.spelling import fold, identifier
from playaid.rules.model import Acceptance
from playaid.source.definitions.schema import QUOTE_IT, stray_key_hint
from playaid.source.formats import acceptances
from playaid.source.formats.grids import Grid, find_header
from playaid.source.formats.literals import read_boolean
from playaid.source.formats.yaml_files import Items, Pairs, Raw, Text, is_blank


@dataclass
class Record:
    cells: dict[str, Text | Items]  # the filled ones
    place: Place
    entered: frozenset[str] = frozenset()  # the cells that come from --fill, even as a blank

    def laid_over(self, cells: Mapping[str, Text | Items]) -> dict[str, Text | Items]:
        return {name: cell for name, cell in cells.items() if name not in self.entered} | self.cells


@dataclass
class Records:
    headers: dict[str, Text] = field(default_factory=dict)  # each column's header, as typed
    rows: list[Record] = field(default_factory=list)
    title: str = ""
    delimiters: dict[str, str] = field(default_factory=dict)  # by file
    acceptances: list[Acceptance] = field(default_factory=list)


def column_spellings(columns: Pairs) -> dict[str, str]:
    """The column that each header may name: by its name, or by its label with any upper heading and unit."""
    spellings = {}
    for name, column in columns.definitions():
        label = column.get("label") or name
        for said in (label, f"{column.get('under', '')} {label}"):
            spellings[identifier(f"{said} {column.get('unit', '')}")] = spellings[identifier(str(said))] = name
    spellings.pop("", None)
    return spellings | {name: name for name in columns}


def records_from_grid(grid: Grid, spellings: Mapping[str, str], findings: Findings) -> Records:
    headed = find_header(grid, spellings)
    if not grid.lines:
        findings.warning(
            "empty-file", grid.place, "This file is empty.", "Save it again with its header, or remove it."
        )
    records = Records(title=headed.title, delimiters={grid.place.file: grid.delimiter})
    names = [_claim(header, at, headed.lines, spellings, records, findings) for at, header in enumerate(headed.header)]
    for line in headed.lines:
        if len(line) > len(names):
            hint = "Give that column a header, or remove the cell."
            if grid.delimiter:
                hint = (
                    f"Put quotes around a cell that holds `{grid.delimiter}`, a decimal too. Or add the missing header."
                )
            message = f"This row has {len(line)} cells, but the header has {len(names)}."
            findings.error("ragged-row", line[0].place, message, hint)
            # Its first cell still counts, so that what refers to the row raises no second message.
            records.rows.append(
                Record({name: UNSURE if at else line[0] for at, name in enumerate(names) if name}, line[0].place)
            )
        else:
            records.rows.append(
                Record({name: cell for name, cell in zip(names, line, strict=False) if name and cell}, line[0].place)
            )
    if "accept" not in spellings:
        records.acceptances = list(_take_acceptances(records, findings))
    return records


UNSURE = Text("?", Place(""))


def _claim(
    header: Text,
    at: int,
    lines: tuple[tuple[Text, ...], ...],
    spellings: Mapping[str, str],
    records: Records,
    findings: Findings,
) -> str | None:
    if not header and not any(line[at] for line in lines if at < len(line)):
        return None
    name = spellings.get(identifier(header), identifier(header))
    if name in records.headers and (name in spellings or fold(records.headers[name]) == fold(header)):
        findings.error("repeated-key", header.place, f"The column `{header}` stands twice.", "Rename or remove one.")
        return None
    if not name or name in records.headers:
        name = f"column_{at + 1}"  # a header such as `%`, or `A-` after `A+`
    records.headers[name] = header
    return name


def _take_acceptances(records: Records, findings: Findings) -> Iterator[Acceptance]:
    notes = [
        (row, acceptances.IN_CELL.fullmatch(str(row.cells["accept"]))) for row in records.rows if "accept" in row.cells
    ]
    if all(found for _, found in notes):
        records.headers.pop("accept", None)
        for row, found in notes:
            assert found
            del row.cells["accept"]
            yield from acceptances.acceptance(found, row.place, range(row.place.line, row.place.line + 1), findings)


def records_from_yaml(rows: Raw, spellings: Mapping[str, str], findings: Findings) -> Records:
    records = Records()
    for row in rows if isinstance(rows, Items) else [rows]:
        if not isinstance(rows, Items) or not isinstance(row, Pairs):
            hint = "Write each row on a line of its own: `- {id: spear, cost: 5}`."
            findings.error("schema", row.place, "This is not a row of named cells.", hint)
            continue
        record = Record({}, row.place)
        for key, cell in row.items():
            name = spellings.get(identifier(key), identifier(key))
            if name not in spellings and (advice := stray_key_hint(key, row)):
                findings.error("schema", row.place_of(key), f"`{key}` stands alone in this row.", advice)
            elif isinstance(cell, Pairs):
                findings.error("schema", cell.place, f"The cell `{key}` cannot hold settings.", QUOTE_IT)
            else:
                records.headers.setdefault(name, Text(key, row.place_of(key)))
                record.cells.update({} if is_blank(cell) else {name: cell})
        records.rows.append(record)
    return records


def is_entry(definition: Pairs) -> bool:
    try:
        return read_boolean(str(definition.get("entry") or "no"))
    except Mistake:
        return False  # the schema reports it


def key_column(definition: Pairs, records: Records) -> str | None:
    """The column named by `key`, else `id`, else `name`."""
    if chosen := definition.get("key"):
        name = identifier(str(chosen))
        return None if name == "none" else column_spellings(definition.pairs("columns")).get(name, name)
    columns = definition.pairs("columns")
    typed = [*records.headers, *(name for name, column in columns.definitions() if "formula" not in column)]
    return next((name for name in ("id", "name") if name in typed), None)


def rows_by_spelling(rows: list[Record], key: str | None) -> dict[str, list[Record]]:
    """Rows by their key or, failing that, their name."""
    by_name: dict[str, list[Record]] = {}
    by_key: dict[str, list[Record]] = {}
    for row in rows if key else ():
        for column, found in (("name", by_name), (key, by_key)):
            if column in row.cells:
                found.setdefault(fold(str(row.cells[column])), []).append(row)
    return by_name | by_key
