"""A campaign's pages: where play stands, the standings, the charts and maps, and the turns so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from playaid.base.spelling import slug
from playaid.build.editions import Editions
from playaid.content.footnotes import without_notes
from playaid.content.model import Part, Tag, plain
from playaid.content.publications import stamp_of
from playaid.rules.figures import FigurePlan, figure_name
from playaid.rules.prose import Picture, pieces_in
from playaid.site.campaign.charts import chart_parts
from playaid.site.campaign.saves import offered_save
from playaid.site.campaign.scope import Scope, entered_in, scopes_of
from playaid.site.campaign.standings import Standings, result_facts, value_facts
from playaid.site.campaign.turns import Journal
from playaid.site.campaign.wording import Leaf, Wording
from playaid.site.pages import Page, free_name


@dataclass(frozen=True)
class Campaign:
    front: Page
    leaves: Sequence[Page]  # the rest of its long tables
    files: Mapping[str, bytes]  # its entries, for the ledger app; from the game's folder
    _words: Wording
    _news: tuple[Part, ...]

    def summary(self, base: str) -> tuple[Part, ...]:
        """For the home page. `base` leads from there to the game's folder."""
        link = self._words.link(self._words.labels["follow campaign"], self.front.name, "button", base)
        return (Tag("div", (*self._news, link), "campaign-news"),)


def read_campaign(editions: Editions, reports: Sequence[Page], taken: Collection[str]) -> Campaign:
    """`reports` are the documents that the entries fill in. `taken` are the names of the game's other pages."""
    scopes, blank = scopes_of(editions), editions.without_entries.main
    words = Wording(scopes[0].edition if scopes else editions.played)
    told = _Telling(taken, [its.document for its in reports])
    for scope in scopes:
        told.add(scope, editions.location.name)
    stamp, title = stamp_of(words.lines, ""), words.labels["campaign"]
    amendments = stamp.amendments[:1].upper() + stamp.amendments[1:]
    parts = [
        *([words.tag("p", amendments, "byline")] if amendments else []),
        *([Tag("ul", tuple(told.facts), "campaign-state")] if told.facts else []),
        *told.warnings,
        *([] if told.is_begun else [words.tag("p", words.labels["nothing played"])]),
        *words.buttons([words.link(its.title, its.name) for its in reports]),
        *told.standings,
        *told.pictures,
        *told.turns,
        *told.tables,
    ]
    if told.offers:
        lead = words.tag("p", words.labels["own copy"])
        parts += [words.heading(words.labels["on your phone"], "on-your-phone"), lead, *told.offers]
    news = words.tag("p", told.news(words), "campaign-turn")
    leaders = [Tag("ol", tuple(told.leaders), "campaign-leaders")] if told.leaders else []

    def page(leaf: Leaf) -> Page:
        searched = leaf.parts if leaf.is_searched else ()
        return Page(leaf.title, searched, stamp, lambda: leaf.parts, name=leaf.name, kind="campaign", edition=blank)

    front = page(Leaf(told.front, title, tuple(parts)))
    return Campaign(front, list(map(page, told.leaves)), told.files, words, (news, *leaders))


class _Telling:
    """Gathers each part of the page from each workbook. What two of them show is told once."""

    def __init__(self, taken: Collection[str], reports: Sequence[str]) -> None:
        self.front, self._reports = free_name("campaign", taken), reports
        self._taken, self._told = {*taken, self.front}, set[object]()
        self._chart_numbers = count(1)
        self.turn, self.is_begun = "", False
        self.facts: list[Part] = []
        self.warnings: list[Part] = []
        self.leaders: list[Part] = []
        self.standings: list[Part] = []
        self.pictures: list[Part] = []
        self.tables: list[Part] = []
        self.turns: list[Part] = []
        self.offers: list[Part] = []
        self.leaves: list[Leaf] = []
        self.files: dict[str, bytes] = {}

    def add(self, scope: Scope, game: str) -> None:
        words = Wording(scope.edition)
        self._add_journals(scope, words)
        self._add_facts(scope, words)
        self._add_tables(scope, words)
        for curves in (its for its in scope.charts if self._is_new((its.calculator, its.show, its.lines, its.along))):
            self.pictures += chart_parts(words, curves, f"chart-{next(self._chart_numbers)}")
        for figure in (its for its in scope.figures if self._is_new(("figure", its.name))):
            self.pictures += _figure_parts(words, figure, self._reports)
        parts, files = offered_save(words, scope.shelf, game, self.news(words))
        self.offers += parts
        self.files |= files
        self.is_begun |= bool(entered_in(scope.edition))

    def news(self, words: Wording) -> str:
        return " · ".join(filter(None, [words.labels["campaign"], self.turn]))

    def _add_journals(self, scope: Scope, words: Wording) -> None:
        tables = [its for its in scope.journals if its.rows and self._is_new(its.name)]
        for journal in (Journal(words, table) for table in tables):
            if journal.latest_turn and not self.turn:
                label, turn = journal.latest_turn
                self.turn = f"{label} {turn}"
                self.facts.append(words.fact(label, words.text(turn), "li"))
            is_the_one = journal.table.turn and len(tables) == 1 and not self.turns
            title = words.labels["turns so far"] if is_the_one else journal.table.title
            parts, leaves = journal.pages(self.front, self._name_for)
            self.turns += [words.heading(title, f"table-{slug(journal.table.name)}"), *parts]
            self.leaves += leaves

    def _add_facts(self, scope: Scope, words: Wording) -> None:
        for calculator in (its for its in scope.calculators if self._is_new(its.name)):
            self.facts += result_facts(words, calculator)
            self.warnings += words.warnings(scope.edition.call(calculator.name, {}))
        self.facts += value_facts(words, list(filter(self._is_new, scope.values)))

    def _add_tables(self, scope: Scope, words: Wording) -> None:
        for table in (its for its in scope.tables if self._is_new(its.name)):
            standings = Standings(words, table, scope.sort_of(table))
            parts, leaves = standings.pages(self.front, self._name_for)
            if army := scope.edition.rules.armies.get(table.name):
                parts += (its for limit in scope.edition.rows(army.derived("limits")) for its in words.warnings(limit))
            # With no ranking, the first table stands for the standings.
            (self.standings if scope.sort_of(table) or not self.standings else self.tables).extend(parts)
            self.leaves += leaves
            self.leaders = self.leaders or list(standings.leaders())

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._told
        self._told.add(thing)
        return is_new

    def _name_for(self, ending: str) -> str:
        self._taken.add(name := free_name(f"campaign-{ending}", self._taken))
        return name


def _figure_parts(words: Wording, figure: FigurePlan, reports: Sequence[str]) -> list[Part]:
    """With the heading and the caption that it has in the report, or wherever else it stands."""
    title, picture = "", Picture(f"figures/{figure.name}.yaml", (), figure.place)
    rules = words.edition.rules
    in_reports = (its for name in reports if name in rules.documents for its in rules.sections(rules.documents[name]))
    for section in (*rules.sections(), *in_reports):  # the last one counts
        for piece in pieces_in(section.body):
            if isinstance(piece, Picture) and figure_name(piece.path) == figure.name:
                title, picture = plain(without_notes(words.lines.prose(section.title))), piece
    drawn = replace(words.lines.figure(picture, None, is_inline=False), width=0, share=0, placing="")
    heading = words.heading(title or words.labels["campaign figure"], f"figure-{slug(figure.name)}")
    return [heading, drawn] if drawn.image else []
