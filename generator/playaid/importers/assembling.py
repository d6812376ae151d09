"""The files to write, and what the user must add to a game.yaml that is already there."""

from collections.abc import Iterator, Mapping

from playaid.diagnostics import Findings, Mistake
from playaid.importers import documents
from playaid.importers.destination import Destination
from playaid.importers.model import Haul
from playaid.importers.names import free_name
from playaid.importers.table_files import scalar, table_files
from playaid.source.fields import label_from
from playaid.source.files import tidy
from playaid.spelling import fold, slug
from playaid.starters.adding import in_the_way
from playaid.starters.schemas import pointed, schema_files
from playaid.translation.labels import labels_in


def assemble(haul: Haul, into: Destination, findings: Findings) -> tuple[dict[str, bytes], str]:
    words = labels_in(haul.language)["import"]
    _check_room(haul, into, findings)
    files = {f"{text.name}.md": text.markdown.encode() for text in haul.manuscripts} | haul.pictures
    book, sheet = [f"{text.name}.md" for text in haul.manuscripts], []
    for table in haul.tables:
        files |= table_files(table, haul.language, into.tables_folder)
        if table.is_roster:
            files[f"calculators/{documents.total_name(table)}.yaml"] = documents.total_calculator(table, words).encode()

    def add_prose(stem: str, text: str) -> str:
        taken = {name.removesuffix(".md") for name in (*into.files, *files)}
        files[name := f"{free_name(stem, taken, '-')}.md"] = text.encode()
        return name

    if haul.tables:
        stem = slug(haul.tables[0].name) if into.is_rule_set else words["tables" if book else "rules file"]
        book.append(add_prose(stem, documents.book_prose(haul.tables, words)))
    if any(table.on_sheet for table in haul.tables) and not into.is_rule_set:
        sheet.append(add_prose(words["sheet"], documents.sheet_prose(haul.tables, words)))
    pieces = list(_pieces(haul, words))
    if not into.is_rule_set:
        listed = [documents.text_document(words["rulebook"], "rulebook", book)]
        listed += [documents.text_document(words["sheet"], "sheet", sheet)] if sheet else []
        files["game.yaml"] = _game(haul, into, [*listed, *pieces], words).encode()
    schemas = {name: data for name, data in schema_files(haul.language).items() if not (into.path / name).exists()}
    return schemas | pointed(files), _advice(into, book, pieces) if into.is_rule_set else ""


def _check_room(haul: Haul, into: Destination, findings: Findings) -> None:
    for text in (its for its in haul.manuscripts if fold(f"{its.name}.md") in into.files):
        findings.record(in_the_way(into.path / f"{text.name}.md"), text.place)
    for table in (its for its in haul.tables if its.name in into.names):
        hint = "playaid never overwrites. Rename the file or its sheet, or import it into another folder."
        findings.error("already-exists", table.place, f"`{into.path}` already has a `{table.name}`.", hint)
    if haul.tables and not into.tables_folder:
        message = f"`{into.path}` keeps its tables beside game.yaml, where a folder `tables` would hide them."
        raise Mistake("already-exists", message, "Make that folder, move them into it, and import again.")


def _pieces(haul: Haul, words: Mapping[str, str]) -> Iterator[str]:
    for table in haul.tables:
        if table.cards:
            yield from documents.cards_document(f"{words['cards']}-{slug(table.name)}", table.name, table.cards)
        if table.is_roster:
            yield documents.tracker_document(table, words)


def _game(haul: Haul, into: Destination, listed: list[str], words: Mapping[str, str]) -> str:
    folder = tidy(into.path.resolve().name.encode(errors="replace").decode())
    title = next(filter(None, haul.titles), "") or label_from(folder.replace("-", " ")) or "?"
    lines = [f"# {words['about game']}", f"title: {scalar(title)}", f"language: {haul.language}", 'version: "1.0"', ""]
    return "\n".join([*lines, f"# {words['about documents']}", "documents:", *listed, ""])


def _advice(into: Destination, book: list[str], pieces: list[str]) -> str:
    game, steps = into.path / "game.yaml", []
    if not into.prints_all_prose:
        steps.append(f"In {game}, add {', '.join(book)} to the `text` of a rulebook or a sheet.")
    if pieces and into.lists_documents:
        steps += [f"In {game}, add these lines under `documents`:", *pieces]
    elif pieces:
        steps += [f"Add these lines to {game}:", "documents:", "  rulebook: {kind: rulebook}", *pieces]
    return "\n".join(steps)
