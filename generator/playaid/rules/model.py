"""A rule set: values, tables, calculators, prose and the documents to make of them."""

import datetime
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, cast

from typing_extensions import TypeVar

from playaid.base.diagnostics import Place
from playaid.base.fonts import FACES, Face
from playaid.base.paper import Paper
from playaid.base.spelling import fold, identifier
from playaid.formula.playing_cards import Card
from playaid.formula.schema import Keys
from playaid.formula.types import VALUES, Owner, RowRef, Style, Symbol, Type, Value, with_counts_told_apart
from playaid.rules.army_lists import Army
from playaid.rules.figures import FigurePlan
from playaid.rules.prose import Formula, Picture, Piece, Prose, Section

DEFAULT_ACCENT = "#7a1f1f"
RULE_WARNING, ARMY_LIMIT = "rule-warning", "army-limit"
_SUFFIXES = {"image/png": ".png", "image/gif": ".gif", "image/webp": ".webp", "image/svg+xml": ".svg"}

AmendmentKind = Literal["erratum", "optional", "draft"]
Settings = TypeVar("Settings", covariant=True, default=object)
Other = TypeVar("Other")
Labels = Mapping[str, Mapping[str, str]]  # playaid's own words, by group and key: `labels["common"]["contents"]`


class Unread:
    """The value of a cell that could not be read, and has been reported."""


@dataclass(frozen=True, slots=True)
class Cell:
    value: Value
    place: Place
    is_entered: bool = False  # it comes from --fill
    as_typed: str | None = None  # users' text, if its value lacks some of its spaces or line breaks

    def differs_from(self, other: "Cell") -> bool:
        return bool(with_counts_told_apart(self.value) != with_counts_told_apart(other.value))


@dataclass(frozen=True)
class Field:
    """A value, a column, or a calculator's input or output."""

    name: str
    label: str
    place: Place
    type: Type | None  # None when it is left to follow from the formula
    formula: Formula | None = None
    is_given: bool = True  # people type it; its formula, if any, stands in for a blank
    default: Value = field(default=None, hash=False)  # prose has no hash
    optional: bool = False
    whole: bool = False
    style: Style = ""
    minimum: Formula | None = None
    maximum: Formula | None = None
    unit: str = ""
    unique: bool = False
    hidden: bool = False
    help: str = ""
    entry: bool = False
    under: str = ""  # a heading above a column's label
    picks: int = 0  # users give its list in so many cells, each with a drop-down, and not by ticks
    is_derived: bool = False  # it is part of an army's working, which no author wrote

    @property
    def full_label(self) -> str:
        """For where no heading stands above it."""
        return f"{self.under} – {self.label}" if self.under else self.label


@dataclass(frozen=True, slots=True)
class Row:
    cells: Mapping[str, Cell]  # those that are typed, not computed
    place: Place
    is_entered: bool = False


@dataclass(frozen=True)
class Caution:
    """One of a table's or a calculator's `warnings`."""

    when: Formula
    say: Prose
    code: str = RULE_WARNING


@dataclass(frozen=True)
class Terms:
    """The columns from which a table feeds the glossary, the abbreviations and the index."""

    term: str
    abbreviation: str | None
    definition: str | None
    also: str | None


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    place: Place
    columns: Mapping[str, Field]
    rows: tuple[Row, ...]
    key: str | None
    keys: Keys | None
    source: str | None = None  # its `from`
    dice: Formula | None = None
    deck: frozenset[Card] | None = None
    blank_rows: int = 0
    warnings: tuple[Caution, ...] = ()
    terms: Terms | None = None
    help: str = ""
    turn: str | None = None  # the column that tells in which turn an entry is made
    as_written: "Table | None" = None  # an army's entry table, before it was given its working

    def written_columns(self) -> dict[str, Field]:
        return {name: column for name, column in self.columns.items() if not column.is_derived}


@dataclass(frozen=True)
class Calculator:
    name: str
    title: str
    place: Place
    inputs: Mapping[str, Field]
    outputs: Mapping[str, Field]
    warnings: tuple[Caution, ...] = ()
    help: str = ""
    rule: str = ""  # the id of the rule that it serves, if its author says
    rule_place: Place = field(default=Place(""), compare=False)


@dataclass(frozen=True)
class Example:
    says: str
    formula: Formula
    expected: str | tuple[str, ...]
    place: Place


@dataclass(frozen=True)
class Ruling:
    rule: str | None
    question: Prose
    answer: Prose
    place: Place


@dataclass(frozen=True)
class Shown:
    """What a document takes from the rule set."""

    files: tuple[str, ...] = ()  # of prose
    every_table: bool = False
    names: frozenset[str] = frozenset()  # the tables and calculators that its settings name
    is_book: bool = False  # the rules take their numbers from it


@dataclass(frozen=True)
class Document(Generic[Settings]):
    id: str
    kind: str
    place: Place
    title: str
    description: Prose | None
    amendments: tuple[str, ...]  # its `with`
    paper: Paper | None
    shown: Shown
    settings: Settings  # those that only its kind knows

    @staticmethod
    def plain(id_: str, kind: str, place: Place) -> "Document[None]":
        return Document(id_, kind, place, "", None, (), None, Shown(), None)

    def with_settings(self, settings: Other, shown: Shown | None = None) -> "Document[Other]":
        return replace(cast("Document[Other]", self), settings=settings, shown=shown or self.shown)


@dataclass(frozen=True)
class Amendment:
    id: str
    title: str
    kind: AmendmentKind
    place: Place
    date: datetime.date | None = None
    author: str = ""
    reason: Prose | None = None
    includes: tuple[str, ...] = ()
    version: str = ""  # that the rule set takes when this is applied
    from_turn: int | None = None


@dataclass(frozen=True)
class Period:
    """The turns before an amendment holds, by what differs from the turns that follow."""

    end: int  # the first turn that is not in it
    fields: Mapping[Symbol, Field]
    cells: Mapping[Symbol, tuple[Cell, ...]]  # of those fields: a value's one, or a column's for each present row
    warnings: Mapping[str, tuple[Caution, ...]]  # by table
    lacking: Mapping[str, frozenset[int]]  # by table, the rows that do not exist yet


@dataclass(frozen=True)
class Removal:
    """Something that an amendment took away."""

    name: str  # in full: `rules.weather`, `tables.troops.spear`
    label: str
    amendment: str


@dataclass(frozen=True)
class Rename:
    """An id that an author has changed. By it, an older workbook or version is still matched with the rules."""

    table: str  # the present id of a column's or a row's table; nothing for a table, a value or a calculator
    old: str
    new: str
    place: Place = field(default=Place(""), compare=False)


@dataclass(frozen=True)
class Renames:
    """They take effect one after the other. Whatever they do not name keeps its id."""

    listed: tuple[Rename, ...] = ()

    def since(self, known: Iterable[Rename]) -> "Renames":
        """Those that an older workbook or version had not seen. Following the others again would undo a reused id."""
        seen = Counter((its.table, its.old, its.new) for its in known)
        of_names = Renames(tuple(its for its in self._unseen(seen.copy()) if not its.table))
        seen = Counter((table and of_names.name(table), old, new) for table, old, new in seen.elements())
        return Renames(tuple(self._unseen(seen)))

    def _unseen(self, seen: Counter[tuple[str, str, str]]) -> Iterator[Rename]:
        for rename in self.listed:
            seen[line := (rename.table, rename.old, rename.new)] -= 1
            if seen[line] < 0:
                yield rename

    def name(self, old: str) -> str:
        """Of a table or a value."""
        return self.inside("", old)

    def inside(self, table: str, old: str) -> str:
        for rename in self.listed:
            if rename.table == table and fold(rename.old) == fold(old):
                old = rename.new
        return old

    def column(self, table: str, old: str, columns: Container[str]) -> str:
        """`table` and `columns` are today's. A row may have had the same id, so the column must exist."""
        new = old
        for rename in self.listed:
            if rename.table == table and identifier(rename.old) == new:
                new = identifier(rename.new)
        return new if new in columns else old

    def row(self, table: str, old: str, folded_keys: Container[str]) -> str:
        """`table` is today's id of the table that holds the keys."""
        new = self.inside(table, old)
        return new if fold(new) in folded_keys else old


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str
    width: float  # in points, at its natural size
    height: float
    least_width: float = 0  # any narrower, and a figure's text would print too small

    @property
    def suffix(self) -> str:
        return _SUFFIXES.get(self.media_type, ".jpg")


@dataclass(frozen=True)
class Acceptance:
    """An author's word that a warning on these lines is intended."""

    code: str
    reason: str
    place: Place
    lines: range


@dataclass(frozen=True)
class Theme:
    """How the documents look."""

    name: str = "classic"
    accent: str = ""
    logo: Image | None = None
    faces: tuple[Face, ...] = FACES
    files: tuple[tuple[str, str], ...] = ()  # the rule set's own templates and stylesheets, by name
    engine: Literal["typst", "css"] = "typst"
    cover: Image | None = None  # art that fills a rulebook's first page
    title_on_cover: bool = True
    background: Image | None = None  # behind each of a rulebook's other pages


@dataclass(frozen=True)
class About:
    """What the cover and the credits say, and how the documents look."""

    title: str
    subtitle: str = ""
    language: str = "en"
    version: str = ""
    date: datetime.date | None = None
    authors: tuple[str, ...] = ()
    description: Prose | None = None
    credits: tuple[Prose, ...] = ()
    cover: Prose | None = None
    paper: Paper = "a4"
    theme: Theme = Theme()
    labels: Labels = field(default_factory=dict)  # in its language
    address: str = ""  # of its home page on the web, ending in a slash
    address_place: Place = field(default=Place(""), compare=False)
    translation: str = ""  # the code that its catalogue is named by, which is also its folder on the site


@dataclass(frozen=True)
class RuleSet:
    about: About
    values: Mapping[str, Field]
    value_cells: Mapping[str, Cell]
    tables: Mapping[str, Table]
    calculators: Mapping[str, Calculator]
    files: Mapping[str, tuple[Section, ...]]
    examples: tuple[Example, ...]
    rulings: tuple[Ruling, ...]
    documents: Mapping[str, Document]
    figures: Mapping[str, FigurePlan]
    images: Mapping[str, Image]
    amendments: Mapping[str, Amendment]  # all that the folder holds
    applied: tuple[str, ...]  # in the order they were laid on
    removals: tuple[Removal, ...]
    acceptances: tuple[Acceptance, ...]
    unread: frozenset[str]  # names whose definitions could not be read
    renames: Renames = Renames()
    starts: Mapping[str, int] = field(default_factory=dict)  # the turn from which an applied amendment holds
    past: tuple[Period, ...] = ()  # the oldest first
    # Those that cards' settings name, row by row. A translation keeps them, whatever it makes of the rows' words.
    named_pictures: Mapping[Hashable, Picture] = field(default_factory=dict)
    armies: Mapping[str, Army] = field(default_factory=dict)
    derived: frozenset[str] = frozenset()  # the tables and values that its armies are worked out with

    def own_tables(self) -> dict[str, Table]:
        """Those that its author knows of."""
        return {name: table for name, table in self.tables.items() if name not in self.derived}

    def own_values(self) -> dict[str, Field]:
        return {name: value for name, value in self.values.items() if name not in self.derived}

    def listed_rows(self) -> Iterator[tuple[Cell, RowRef]]:
        """Each item of each list that is typed in a table."""
        for table in self.own_tables().values():
            for name in (name for name, its in table.columns.items() if its.is_given and its.type and its.type.table):
                cells = (row.cells[name] for row in table.rows)
                yield from ((cell, row) for cell in cells if isinstance(cell.value, tuple) for row in cell.value)

    def members(self) -> dict[Owner, Mapping[str, Field]]:
        return {
            VALUES: self.values,
            **{Owner("table", name): table.columns for name, table in self.tables.items()},
            **{Owner("calculator", name): {**its.inputs, **its.outputs} for name, its in self.calculators.items()},
        }

    def fields(self) -> dict[Symbol, Field]:
        return {Symbol(owner, name): field for owner, held in self.members().items() for name, field in held.items()}

    def cautions(self) -> Iterator[tuple[Owner, Caution]]:
        for name, table in self.tables.items():
            present = {caution.when for caution in table.warnings}
            earlier = {its.when: its for period in self.past for its in period.warnings.get(name, ()) if table.turn}
            cautions = (*table.warnings, *(its for when, its in earlier.items() if when not in present))
            yield from ((Owner("table", name), caution) for caution in cautions)
        for name, calculator in self.calculators.items():
            yield from ((Owner("calculator", name), caution) for caution in calculator.warnings)

    def sections(self, document: Document | None = None) -> list[Section]:
        names = document.shown.files if document else self.files
        return [section for name in names for section in self.files.get(name, ())]

    def passages(self) -> Iterator[tuple[Owner, int | None, tuple[Piece, ...]]]:
        """All prose, each with what its formulas may read and, for a table's cell, its row."""
        about, applied = self.about, [self.amendments[name] for name in self.applied]
        lines = [about.description, about.cover, *about.credits, *(amendment.reason for amendment in applied)]
        lines += [document.description for document in self.documents.values()]
        lines += [line for ruling in self.rulings for line in (ruling.question, ruling.answer)]
        lines += [cell.value for cell in self.value_cells.values() if isinstance(cell.value, Prose)]
        lines += [line for figure in self.figures.values() for line in (figure.unit, figure.note)]
        yield from ((VALUES, None, line.pieces) for line in lines if line)
        for shape in (shape for figure in self.figures.values() for shape in figure.parts()):
            if not shape.each or shape.each in self.tables:
                owner = Owner("table", shape.each) if shape.each else VALUES
                yield from ((owner, None, line.pieces) for line in shape.words())
        for section in self.sections():
            yield VALUES, None, section.title.pieces if section.title else ()
            yield VALUES, None, section.body
        for name, table in self.tables.items():
            for index, row in enumerate(table.rows):
                cells = (cell.value for cell in row.cells.values() if isinstance(cell.value, Prose))
                yield from ((Owner("table", name), index, prose.pieces) for prose in cells)
        yield from ((owner, None, caution.say.pieces) for owner, caution in self.cautions())
