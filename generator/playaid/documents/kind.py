"""All that the rest of playaid asks of a kind of document."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.base.paper import Printing
from playaid.base.spelling import fold
from playaid.content.model import Part, Spelling, Stamp
from playaid.content.pieces import PieceSet
from playaid.content.unit_cards import UnitCards
from playaid.formula.types import Symbol
from playaid.rules.army_lists import Army
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, RuleSet
from playaid.rules.prose import Formula
from playaid.source.documents import DocumentReader, ItsSettings, ItsSpec
from playaid.translation.rule_sets import TranslatedKind

# What follows the document's id in each file's name: `.pdf`, or `/01-spears.png` for one in a folder of its own.
Files = Mapping[str, bytes]
WithOption = Callable[[str], Evaluation]  # the edition that has one option and no other

CHART_POINTS, MAX_CHART_LINES = 31, 16


class Content(Protocol):
    """All that a document says. It must pickle, since the build cache hashes it that way."""

    @property
    def fingerprint(self) -> str: ...


ItsContent = TypeVar("ItsContent", bound=Content)


@dataclass(frozen=True)
class WebPage:
    title: str
    parts: tuple[Part, ...]  # what the search finds it by
    stamp: Stamp | None = None
    in_full: Callable[[], tuple[Part, ...]] | None = None  # if it shows more than that, which is slow to make
    holds_rules: bool = False  # references may lead to it
    is_form: bool = False  # mostly lines to fill in by hand
    spellings: tuple[Spelling, ...] = ()  # of the terms that link to their definitions


@dataclass(frozen=True)
class Curves:
    """One output of a calculator: a line for each row that one input takes, along a run of numbers for another."""

    title: str
    calculator: str
    show: str
    lines: str
    along: str
    first: Formula
    last: Formula


@dataclass(frozen=True)
class Tracker:
    """What a document that is filled in during play holds, so that the site can offer the same."""

    sheets: tuple[str, ...]  # tables and calculators
    sorts: Mapping[str, str]  # for a table, the column by which it is ranked
    charts: tuple[Curves, ...]
    tables: tuple[str, ...]  # with rows or cells to fill in: those of `sheets`, then those that its formulas read
    values: tuple[str, ...]  # to fill in


@dataclass(frozen=True)
class Deck:
    """Cards that may be shuffled and drawn, so that the site can offer the same."""

    table: str
    copies: tuple[int, ...]  # of each of its rows
    heading: Symbol | Formula | None  # a column may be of a table that the rows come from
    lines: tuple[Symbol | Formula, ...]  # what else a card says
    rule: str  # if the document names one for all its cards


@dataclass(frozen=True)
class Revision(Generic[ItsContent]):
    """A document whose fingerprint differs between two versions."""

    document: Document
    old: Content | None  # None for a new document
    new: ItsContent
    labels: Mapping[str, str]
    new_keys: Callable[[str], Mapping[str, str]]  # for a table of the old version, the new key of each renamed row


@dataclass(frozen=True)
class Notice:
    """What the errata say of a document that has changed."""

    name: str
    remarks: tuple[str, ...] = ()
    pieces: PieceSet | None = None  # if players need only these, and not the whole document


class Kind(
    DocumentReader[ItsSpec, ItsSettings], TranslatedKind[ItsSettings], Generic[ItsSpec, ItsSettings, ItsContent]
):
    """`check` loads every kind, so a method imports its own heavy libraries."""

    suffix = ".pdf"  # of its main file
    effort = 0  # slow kinds are started first, so that no core is left to finish one alone
    folds = False  # `--booklet` suits it
    has_guides = False  # `--guides` suits it
    is_proofread = False  # `proofread` is quick enough for `check`
    is_named_on_site = True  # lists say what kind it is, where its title does not
    nested: Mapping[str, Any] = {}  # for editors, the specs inside its settings: see importers/editor_schemas.py

    @abstractmethod
    def resolve(
        self, evaluation: Evaluation, document: Document[ItsSettings], with_option: WithOption, findings: Findings
    ) -> ItsContent: ...

    @abstractmethod
    def render(self, content: ItsContent, printing: Printing, findings: Findings) -> Files:
        """The files are not to be used if the findings gain an error."""

    def check(self, evaluation: Evaluation, document: Document[ItsSettings]) -> Iterable[Diagnostic]:
        """What is wrong with its settings."""
        return ()

    def proofread(self, content: ItsContent, printing: Printing, findings: Findings) -> None:
        """Finds what `render` would refuse."""
        self.render(content, printing, findings)

    def names_its_folder(self, document: Document[ItsSettings]) -> bool:
        """Whether its files hold the address of the place where they are written."""
        return False

    def tables_typed_in(self, content: ItsContent) -> Collection[str]:
        """For a kind that `takes_entries`."""
        return ()

    def tracker(self, evaluation: Evaluation, document: Document[ItsSettings]) -> Tracker | None:
        """For a kind that `takes_entries`."""
        return None

    def deck(self, evaluation: Evaluation, document: Document[ItsSettings]) -> Deck | None:
        return None

    def unit_cards(self, evaluation: Evaluation, document: Document[ItsSettings], army: Army) -> UnitCards | None:
        """If it is a deck that follows that army."""
        return None

    def web_page(self, resolve: Callable[[], ItsContent]) -> WebPage | None:
        """None if the site offers it only as a download, which need not be resolved here."""
        return None

    def layout_of(self, document: Document[ItsSettings]) -> tuple[str, str] | None:
        """For `diff`: its layout's name and, if that is the rule set's own, a fingerprint."""
        return None

    def notice(self, revision: Revision[ItsContent]) -> Notice | None:
        """None if players need print nothing."""
        return Notice(title_of(revision.document))


def is_own_edition(rules: RuleSet, document: Document) -> bool:
    """Whether all the amendments of the document's `with` are applied."""
    return set(map(fold, document.amendments)) <= set(map(fold, rules.applied))


def title_of(document: Document) -> str:
    return document.title or document.id.replace("-", " ").capitalize()


def mentions(title: str, kind: str) -> bool:
    """Whether a title says what kind of document it is."""
    return fold(kind).removesuffix("s") in fold(title)
