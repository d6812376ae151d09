"""Pages put end to end as one book: each under a title, at its depth in the table of contents."""

import re
from collections.abc import Iterator, Sequence

from playaid.base.diagnostics import Findings
from playaid.importers.model import left_out
from playaid.importers.prose.addresses import LINK, WIKI_LINK
from playaid.importers.prose.contents import CONTENTS_TITLES, Entry
from playaid.importers.prose.links import PageFinder
from playaid.importers.prose.numbers import has_a_number
from playaid.importers.prose.pages import NOTION_ID, Page, as_markdown, title_from
from playaid.importers.prose.rules import Rule, rules_of, words_of
from playaid.rules.links import anchor_key

_LONGEST_PREAMBLE = 200  # letters above a page's title, such as a link back to the contents
_MAX_EMBEDDING = 5
_EMBED = re.compile(r"!\[\[([^\[\]#|\n]{1,300})(?:\|[^\[\]\n]*)?\]\]\s*")
_LINK_IN_A_LIST = re.compile(rf"[\s>]*(?:(?:[-*+]|\d+\\?[.)])\s+)?[*_]*(?:{LINK}|{WIKI_LINK})[*_\s\d]*")


class Chapters:
    def __init__(self, pages: Sequence[Page], finder: PageFinder, findings: Findings) -> None:
        self._finder, self._findings = finder, findings
        self._rules = {page: self._without_contents(rules_of(page)) for page in pages}
        self._hosts: dict[Page, Page] = {}  # of each page that prints where another embeds it
        self._embedded: dict[Rule, list[Page]] = {}
        self.unused_titles: list[str] = []

    def heading_of(self, page: Page) -> Rule | None:
        """The one that all the page stands under."""
        above, *headed = self._rules[page]
        is_first = len(words_of(above.body)) <= (_LONGEST_PREAMBLE if headed and headed[0].level == 1 else 0)
        return (
            headed[0]
            if headed and (is_first or above.is_empty) and all(its.level > headed[0].level for its in headed[1:])
            else None
        )

    def is_blank(self, page: Page) -> bool:
        """It has nothing but its title."""
        return all(its.is_empty and (not its.level or its is self.heading_of(page)) for its in self._rules[page])

    def as_typed(self, page: Page, *, needs_title: bool) -> list[Rule]:
        """A file that was named by itself keeps its headings' levels, if it starts with one."""
        above, *headed = rules = self._rules[page]
        starts_well = headed and above.is_empty and (headed[0].level == 1 or not page.title)
        is_title_lost = page.title and not page.settings and headed and not _says(headed[0], page.title)
        return list(self._page(Entry("", page), 1)) if needs_title and (is_title_lost or not starts_well) else rules

    def without_title(self, page: Page) -> list[Rule]:
        """For a page whose title is the game's, and prints on the cover."""
        above, title, *rest = self._rules[page]
        above.body += title.body
        rest[0].anchors += [words_of(title.title), *title.anchors]
        return [above, *_from_level(rest, 1)]

    def can_lose_title(self, page: Page) -> bool:
        title = self.heading_of(page)
        is_plain = title and not title.settings and not re.search(r"!\[|\[\^", title.title) and not has_a_number(title)
        return bool(title and is_plain and len(self._rules[page]) > 2 and (not page.title or _says(title, page.title)))

    def is_numbered_below_title(self, page: Page) -> bool:
        return any(map(has_a_number, self._rules[page][2:]))

    def note_embeds(self, root: Entry) -> None:
        """A page that is made of others, as in Obsidian, gives their order. The one that embeds the most goes first."""
        leaves = {its.page for its in root.walk() if not its.below and its is not root}
        embeds = {its.page: list(self._embeds(its.page)) for its in root.walk() if its.page}
        for host in sorted(embeds, key=lambda page: -len(embeds[page])):
            line = [host]
            while line[-1] in self._hosts:
                line.append(self._hosts[line[-1]])
            for rule, typed, page in embeds[host] if len(embeds[host]) > 1 and len(line) <= _MAX_EMBEDDING else ():
                if page in leaves and page not in self._hosts and page not in line:
                    self._hosts[page] = host
                    self._embedded.setdefault(rule, []).append(page)
                    rule.body = "".join(rule.body.rsplit(typed, 1))

    def host_of(self, page: Page) -> Page:
        return self.host_of(self._hosts[page]) if page in self._hosts else page

    def of(self, entry: Entry, level: int) -> list[Rule]:
        below = [rule for inner in entry.below for rule in self.of(inner, level + 1)]
        if entry.page and entry.page not in self._hosts:
            return [*self._page(entry, level), *below]
        return [Rule(below[0].page, level, as_markdown(entry.title), "\n", is_group=True), *below] if below else []

    def _page(self, entry: Entry, level: int) -> Iterator[Rule]:
        assert entry.page
        rules = _from_level(self._titled(entry.page, entry), level)
        for rule in rules:
            if rule.level == level and not entry.is_numbered and ".unnumbered" not in rule.settings:
                rule.settings.append(".unnumbered")
            yield rule
            for page in self._embedded.get(rule, ()):
                yield from self._page(Entry("", page), rule.level + 1)

    def _titled(self, page: Page, entry: Entry) -> list[Rule]:
        above, *headed = self._rules[page]
        title = page.title or entry.title or title_from(page.stem)
        is_named_outside = bool(page.title or entry.below or page.project.is_vault or NOTION_ID.search(page.stem))
        first = headed[0] if headed and (above.is_empty or not words_of(above.body)) else None
        own = self.heading_of(page)
        if own and own.level > 1 and is_named_outside and not _says(own, title) and not has_a_number(own):
            own = None
        if not own and first and is_named_outside and (_says(first, title) or NOTION_ID.search(page.stem)):
            own = first
        if own and page.title and not page.settings and not _says(own, page.title):
            own = None  # a Word file's title, above its only chapter
        if not own and first and not page.title and (has_a_number(first) or not (is_named_outside or entry.is_listed)):
            own = first
        elif own:
            own.level = -1  # above all the others
        if not own:
            above.level, above.title = -1, as_markdown(title)
            above.body = f"\n{above.body}" if above.body.strip() else "\n"
            own, headed = above, [above, *headed]
        elif above.body.strip() or above.anchors or above in self._embedded:
            own.body, own.anchors = f"\n{above.body.strip()}\n\n{own.body.lstrip(chr(10))}", own.anchors + above.anchors
            self._embedded[own] = self._embedded.pop(above, []) + self._embedded.get(own, [])
        if entry.is_listed and anchor_key(entry.title) not in anchor_key(words_of(own.title)):
            self.unused_titles.append(entry.title)
        return headed

    def _embeds(self, host: Page) -> Iterator[tuple[Rule, str, Page]]:
        """Those with which a rule ends."""
        for rule in self._rules[host]:
            lines = [line for line in rule.body.split("\n") if line.strip()]
            first = next((at for at in range(len(lines), 0, -1) if not _EMBED.fullmatch(lines[at - 1])), 0)
            for found in filter(None, map(_EMBED.fullmatch, lines[first:])):
                if page := self._finder.find(found[1].strip(), host.project, host.name):
                    yield rule, found[0], page

    def without_list_of_pages(self, page: Page) -> None:
        for rule in self._rules[page]:
            self._drop_lists_of_links(rule, 3)
        self._rules[page] = self._without_contents(self._rules[page])

    def _without_contents(self, rules: list[Rule]) -> list[Rule]:
        kept = rules[:1]
        for rule, following in zip(rules[1:], [*rules[2:], None], strict=False):
            is_contents = anchor_key(words_of(rule.title)) in CONTENTS_TITLES[:-1]
            if is_contents:
                self._drop_lists_of_links(rule, 1)
            if is_contents and not rule.body.strip("\n -*_") and not (following and following.level > rule.level):
                self._tell_of_contents(rule, rule.title)
            else:
                kept.append(rule)
        return kept

    def _drop_lists_of_links(self, rule: Rule, shortest: int) -> None:
        blocks, kept = rule.body.split("\n\n"), []
        for block in blocks:
            lines = [line for line in block.split("\n") if line.strip()]
            links = [_LINK_IN_A_LIST.fullmatch(line) for line in lines if len(line) < 1000]
            if len(links) == len(lines) >= shortest and all(
                its and not its["picture"] and "://" not in its[0] and not its["embed"] for its in links
            ):
                self._tell_of_contents(rule, lines[0])
            else:
                kept.append(block)
        rule.body = rule.body if len(kept) == len(blocks) else "\n" + "\n\n".join(kept).strip("\n") + "\n\n"

    def _tell_of_contents(self, rule: Rule, start: str) -> None:
        left_out(
            self._findings, rule.page.place_of(start), "Left out a table of contents.", "The rulebook makes its own."
        )


def _says(rule: Rule, title: str) -> bool:
    return anchor_key(words_of(rule.title)) == anchor_key(title)


def _from_level(rules: list[Rule], level: int) -> list[Rule]:
    """With no level skipped."""
    above: list[int] = []
    for rule in rules:
        above = [*(its for its in above if its < rule.level), rule.level]
        rule.level = level + len(above) - 1
    return rules
