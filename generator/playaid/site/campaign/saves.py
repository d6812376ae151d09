"""A copy of the campaign's entries, which a player may open in the ledger app as a save of their own."""

from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from playaid.base.spelling import slug
from playaid.content.model import Part, Tag
from playaid.formula.types import VALUES, Kind, Owner, Symbol
from playaid.render.html.writer import classed, element
from playaid.rules.evaluation import Evaluation
from playaid.site.campaign.wording import Wording
from playaid.site.downloads import saved_name
from playaid.site.markup import Html
from playaid.site.tools.formula_data import Data
from playaid.site.tools.saves import save_file, save_fragment, save_of
from playaid.site.tools.shelves import Shelf


def offered_save(words: Wording, shelf: Shelf, game: str, name: str) -> tuple[list[Part], dict[str, bytes]]:
    """Its buttons, and its file. Nothing, if it could not be played on without what is typed in a hidden column."""
    edition, labels = shelf.edition, words.labels
    secrets = set(_secrets(shelf))
    if not shelf.stem or not all(_is_mere_note(edition, its) for its in secrets):
        return [], {}
    save = save_of(edition, game, shelf.id, name)
    save["values"] = _kept(save["values"], VALUES, secrets, shelf)
    save["tables"] = {
        table: [_kept(row, Owner("table", table), secrets, shelf) for row in rows]
        for table, rows in save["tables"].items()
        if table in shelf.tables
    }
    if not save["values"] and not any(save["tables"].values()):
        return [], {}
    file = "downloads/" + saved_name(f"campaign-{slug(shelf.id)}.json", game, edition.rules.about.language)
    fragment, where = save_fragment(save), {"href": quote(file), "download": file.rpartition("/")[2]}
    label = labels["open a copy"] + labels["colon"] + shelf.title if fragment else shelf.title
    buttons = [
        Tag("a", words.text(label), "button" if fragment else "button quiet", quote(shelf.page) + fragment),
        Html("a", (), html=element("a", escape(labels["entries file"]), classed("button quiet download"), where)),
    ]
    return words.buttons(buttons), {file: save_file(save)}


def _kept(cells: Data, owner: Owner, secrets: set[Symbol], shelf: Shelf) -> Data:
    held = (name for name in cells if owner != VALUES or name in shelf.values)
    return {name: cells[name] for name in held if Symbol(owner, name) not in secrets}


def _secrets(shelf: Shelf) -> Iterator[Symbol]:
    """The hidden values and columns in which something is typed. A key is hidden only because a name stands for it."""
    edition = shelf.edition
    for symbol, field in edition.rules.fields().items():
        is_held = symbol.name in shelf.values if symbol.owner == VALUES else symbol.owner.name in shelf.tables
        if not (is_held and field.hidden and field.is_given) or field.is_derived:
            continue
        is_key = symbol.owner != VALUES and edition.rules.tables[symbol.owner.name].key == symbol.name
        if not is_key and any(cell.is_entered for cell in edition.typed_cells(symbol)):
            yield symbol


def _is_mere_note(edition: Evaluation, symbol: Symbol) -> bool:
    may_be_blank = edition.program.fields[symbol].optional or edition.schema.types[symbol].kind in (
        Kind.TEXT,
        Kind.PROSE,
    )
    return may_be_blank and not any(symbol in read for read in edition.program.graph.values())
