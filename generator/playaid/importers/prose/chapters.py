"""Pages put end to end as one book: each under a title, at its depth in the table of contents."""

import re
from collections.abc import Iterator

from playaid.importers.prose.addresses import ANY_LINK
from playaid.importers.prose.contents import Entry
from playaid.importers.prose.links import PageFinder
from playaid.importers.prose.navigation import without_navigation
from playaid.importers.prose.numbers import has_a_number, numbered_among
from playaid.importers.prose.pages import NOTION_ID, Page, as_markdown, title_from
from playaid.importers.prose.remarks import Remarks
from playaid.importers.prose.rules import Rule, rules_of, words_of
from playaid.rules.links import anchor_key

_MAX_EMBEDDING = 5
_EMBED = re.compile(r"!\[\[([^\[\]#|\n]{1,300})(?:\|[^\[\]\n]*)?\]\]\s*")


class Chapters:
    def __init__(self, finder: PageFinder) -> None:
        self._finder = finder
        self._rules: dict[Page, list[Rule]] = {}
        self._hosts: dict[Page, Page] = {}  # of each page that prints where another embeds it
        self._embedded: dict[Rule, list[Page]] = {}
        self.unused_titles: list[str] = []

    def add(self, page: Page, remarks: Remarks, *, is_index: bool = False) -> None:
        self._rules[page] = without_navigation(rules_of(page), remarks, is_index=is_index)

    def heading_of(self, page: Page) -> Rule | None:
        """The one that all the page stands under, but for a picture or a link back to the contents."""
        above, *headed = self._rules[page]
        if not headed or any(its.level <= headed[0].level for its in headed[1:]):
            return None
        return headed[0] if above.is_empty or not re.search(r"\w", words_of(ANY_LINK.sub("", above.body))) else None

    def length_of(self, page: Page) -> int:
        return sum(len(its.markdown) for its in self._rules.get(page, ()))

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

    def raise_title(self, page: Page) -> None:
        """A document's title may be a heading like its chapters'. It is known by standing above their numbers."""
        above, *headed = self._rules[page]
        is_above = len(headed) > 1 and above.is_empty and not has_a_number(headed[0]) and has_a_number(headed[1])
        if is_above and headed[0].level == headed[1].level and (headed[0].is_empty or _says(headed[0], page.stem)):
            for rule in headed[1:]:
                rule.level += 1

    def can_lose_title(self, page: Page) -> bool:
        title = self.heading_of(page)
        is_plain = title and not title.settings and not re.search(r"!\[|\[\^", title.title) and not has_a_number(title)
        return bool(title and is_plain and len(self._rules[page]) > 2 and (not page.title or _says(title, page.title)))

    def is_numbered_below_title(self, page: Page) -> bool:
        rules = self._rules[page][2:]
        return any(map(has_a_number, rules)) or bool(
            numbered_among([its for its in rules if its.level == rules[0].level])
        )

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

    def _own_title(self, page: Page, entry: Entry, title: str) -> Rule | None:
        """The heading that the page starts with, unless the page has a better `title` from outside."""
        above, *headed = self._rules[page]
        sole = self.heading_of(page)
        if not (first := sole or (headed[0] if headed and (above.is_empty or not words_of(above.body)) else None)):
            return None
        is_named_outside = bool(page.title or entry.below or entry.is_listed or page.project.is_vault)
        if NOTION_ID.search(page.stem) or (_says(first, title) and (is_named_outside or first.level > 1)):
            first.level = -1  # above all the others
            return first
        if page.title and not (sole and page.settings):  # with none, it is a Word file's, above its only chapter
            return None
        if sole and page.project.is_vault and not entry.is_listed and not re.search(r"\d", sole.title + title):
            keys = sorted(map(anchor_key, (words_of(sole.title), title)), key=len)
            return sole if keys[0] in keys[1] or page.is_index else None  # in Obsidian the file's name is the title
        if sole:
            return sole if sole.level == 1 or not (page.title or re.match(r"\W*\d+\\?\.\d", sole.title)) else None
        return first if first.level == 1 and (has_a_number(first) or not is_named_outside) else None

    def _titled(self, page: Page, entry: Entry) -> list[Rule]:
        above, *headed = self._rules[page]
        title = page.title or entry.title or title_from(page.stem)
        own = self._own_title(page, entry, title)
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


def _says(rule: Rule, title: str) -> bool:
    return anchor_key(words_of(rule.title)) == anchor_key(title)


def _from_level(rules: list[Rule], level: int) -> list[Rule]:
    """With no level skipped."""
    above: list[int] = []
    for rule in rules:
        above = [*(its for its in above if its < rule.level), rule.level]
        rule.level = level + len(above) - 1
    return rules
