"""All the text of one import, from the files as they were read to the Markdown that is written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.importers.destination import Destination
from playaid.importers.model import Haul, Manuscript, left_out
from playaid.importers.prose import dialects, front_matter
from playaid.importers.prose.addresses import (
    LINK,
    WIKI_LINK,
    address_in,
    with_addresses_in_line,
    with_pictures_taken_out,
)
from playaid.importers.prose.boxes import with_callouts
from playaid.importers.prose.chapters import Chapters
from playaid.importers.prose.contents import Contents, Entry, contents_of
from playaid.importers.prose.escapes import until_readable, with_marks_as_text
from playaid.importers.prose.html_tags import without_html
from playaid.importers.prose.includes import Includes
from playaid.importers.prose.links import Links, PageFinder
from playaid.importers.prose.numbers import settle_numbers
from playaid.importers.prose.pages import NOTION_ID, Page, tell_all
from playaid.importers.prose.pictures import Pictures
from playaid.importers.prose.projects import Project
from playaid.importers.prose.rules import Rule, words_of
from playaid.importers.prose.sites import Site
from playaid.importers.spelling import FreeNames, file_stem, printable
from playaid.rules.links import anchor_key, split_address
from playaid.source.files import Folder

_MOST_REPEATED = 3  # the same warning, in different places


@dataclass
class Source:
    """What the user named: a folder's pages, or one file."""

    pages: list[Page] = field(default_factory=list)
    site: Site | None = None  # of a folder


class Book:
    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.findings = Findings()
        self.used: set[str] = set()  # the files that pages include or show, as messages name them
        self._includes = Includes(self.findings)

    @property
    def pages(self) -> list[Page]:
        return [page for source in self.sources for page in source.pages]

    def page(self, project: Project, name: str, read: Manuscript, scratch: Path, *, is_typed: bool) -> Page:
        """`is_typed` is false of Markdown that was made from another kind of file."""
        settings, _, text = front_matter.split(read.markdown if is_typed else "", read.place)
        page = Page(project, name, text if is_typed else read.markdown, read.place, Folder(scratch, scratch), settings)
        page.typed = read.markdown if is_typed else ""
        page.title = printable(read.title or next(iter(page.said("title")), ""))
        page.text = with_pictures_taken_out(page, page.text)
        return page

    def write(self, haul: Haul, into: Destination) -> None:
        """Adds its manuscripts and pictures."""
        if not self.pages:
            return
        for page in self.pages:
            page.text = self._includes.expanded(page) if page.typed else page.text
        for source in self.sources:
            source.pages = [
                its for its in source.pages if its.place.file not in self._includes.files or not source.site
            ]
        finder = PageFinder(self.pages)
        for page in self.pages:
            self._as_plain_markdown(page, finder)
        chapters = Chapters(self.pages, finder, self.findings)
        rules = [rule for source in self.sources for rule in self._rules(source, chapters, finder, haul, into)]
        links, pictures = Links(rules, finder, into.ids, self.findings), Pictures(haul, into.pictures, self.findings)
        settle_numbers(rules, self.findings)
        _name_files(rules, chapters)
        self._keep_front_matter(rules, haul)
        for rule in rules:
            rule.title = pictures.placed(rule.page, rule.title, is_heading=True)
            rule.body = pictures.placed(rule.page, rule.body)
        for rule in rules:
            rule.title, rule.body = (
                with_marks_as_text(rule.page, links.resolved(rule, its), links.own_ids, self.findings)
                for its in (rule.title, rule.body)
            )
        for file, run in groupby(rules, lambda rule: rule.file):
            own = list(run)
            text = until_readable(own[0].page, _joined(own), self.findings)
            haul.manuscripts += [Manuscript(file, text, own[0].page.place)] if text.strip() else []
        pictures.report()
        self.used = pictures.files | self._includes.files

    def warnings(self) -> Iterator[Diagnostic]:
        """What is said of a great many pages is said once."""
        alike = defaultdict[tuple[str, str], list[Diagnostic]](list)
        for found in self.findings:
            alike[found.code, found.message].append(found)
        for first, *others in alike.values():
            if len(others) < _MOST_REPEATED or first.severity == "error":
                yield from (first, *others)
            else:
                yield replace(first, message=f"{first.message} The same goes for {len(others):,} other places.")

    def _as_plain_markdown(self, page: Page, finder: PageFinder) -> None:
        if page.typed:
            page.text = dialects.as_plain_markdown(page, with_callouts(page.text), self.findings)
            page.text = without_html(page, page.text, self.findings)
        if page.typed and page.project.is_vault:
            page.text = dialects.with_line_ends_kept(dialects.as_obsidian_shows_it(page.text))
        page.text = with_addresses_in_line(page.text)

    def _rules(
        self, source: Source, chapters: Chapters, finder: PageFinder, haul: Haul, into: Destination
    ) -> list[Rule]:
        is_the_game = len(self.sources) == 1 and not into.is_rule_set
        if len(source.pages) == 1:
            return _lone_page(source, chapters, haul, is_the_game=is_the_game, has_others=len(self.sources) > 1)
        if not source.site or not source.pages:
            return []
        contents = contents_of(source.pages, source.site.folder, source.site.nav, finder, self.findings)
        root, rules = contents.root, list[Rule]()
        self._add_linked_pages(contents, source.pages, finder)
        chapters.note_embeds(root)
        while not root.page and len(root.below) == 1 and root.below[0].below:
            root = root.below[0]
        heading = chapters.heading_of(root.page) if root.page else None
        own_title = (root.page.title if root.page else "") or (words_of(heading.title) if heading else "")
        title = source.site.title or (words_of(heading.title) if heading else own_title) or root.title
        haul.titles += [title] if is_the_game else []
        if index := root.page:
            chapters.without_list_of_pages(index)
            is_the_rules = 2 * len(index.text) > sum(len(its.text) for its in source.pages)
            if chapters.is_blank(index) and is_the_game and own_title in ("", title):
                rules = []
            elif is_the_rules and is_the_game and own_title == title and chapters.can_lose_title(index):
                rules = chapters.without_title(index)
            else:
                rules = chapters.of(Entry(title, index, is_numbered=is_the_rules), 1)
        rules += [rule for entry in root.below for rule in chapters.of(entry, 1)]
        message, hint = "Pages print under their own titles, not those of the contents: {}.", "There is nothing to do."
        place = contents.source.place if contents.source else source.site.place
        tell_all(self.findings, "adapted", place, message, chapters.unused_titles, hint)
        chapters.unused_titles.clear()
        return rules

    def _add_linked_pages(self, contents: Contents, pages: Sequence[Page], finder: PageFinder) -> None:
        """A page that the contents do not list is part of the book only if the book links to it."""
        listed = [its.page for its in contents.root.walk() if its.page]
        unlisted = dict.fromkeys(set(pages) - {*listed, contents.source})
        added = len(listed)
        for page in listed:
            for found in re.finditer(f"{LINK}|{WIKI_LINK}", page.text) if unlisted else ():
                path = split_address(found["target"].partition("|")[0] if found["target"] else address_in(found))[0]
                if path and "//" not in path and (other := finder.find(path, page.project, page.name)) in unlisted:
                    del unlisted[other]
                    listed.append(other)
                    contents.root.below.append(Entry("", other))
        place = contents.source.place if contents.source else pages[0].project.place
        message = "These pages are not in the table of contents, but others link to them, so they come last: {}."
        tell_all(
            self.findings,
            "adapted",
            place,
            message,
            (its.place.file for its in listed[added:]),
            "Move them in game.yaml.",
        )
        message, hint = (
            "Left out the pages that the table of contents does not list: {}.",
            "List them, and import again.",
        )
        tell_all(self.findings, "left-out", place, message, (its.place.file for its in pages if its in unlisted), hint)

    def _keep_front_matter(self, rules: Sequence[Rule], haul: Haul) -> None:
        """What does not print stays for the author, as a comment."""
        for page, rule in {its.page: its for its in reversed(rules) if its.page.settings and not its.is_group}.items():
            printed = anchor_key(f"{words_of(rule.title)} {' '.join(haul.titles)}")
            if keys := front_matter.unprinted(page.settings, is_title_printed=anchor_key(page.title) in printed):
                typed = front_matter.split(page.typed, page.place)[1]
                rule.body = (
                    f"\n{dialects.as_comment(re.sub(chr(10) + '+', chr(10), typed))}\n\n{rule.body.lstrip(chr(10))}"
                )
                message = f"This front matter does not print: {', '.join(f'`{its}`' for its in keys)}. It is kept as a comment."
                left_out(self.findings, page.place, message, "If it is part of a rule, type it into the text.")


def _lone_page(source: Source, chapters: Chapters, haul: Haul, *, is_the_game: bool, has_others: bool) -> list[Rule]:
    (page,) = source.pages
    if not is_the_game:
        return chapters.as_typed(page, needs_title=has_others or bool(page.title))
    heading = chapters.heading_of(page)
    haul.titles += [page.title or (words_of(heading.title) if heading else source.site.title if source.site else "")]
    if chapters.can_lose_title(page) and (source.site or chapters.is_numbered_below_title(page)):
        return chapters.without_title(page)
    return chapters.as_typed(page, needs_title=False)


def _name_files(rules: Iterable[Rule], chapters: Chapters) -> None:
    """A file for each page, with the titles that stand over it and the pages that it embeds."""
    names = FreeNames((), "-")
    for page, run in groupby(rules, lambda rule: chapters.host_of(rule.page)):
        name = names.take(file_stem(NOTION_ID.sub("", page.stem), "text"))
        for rule in run:
            rule.file = name


def _joined(rules: Sequence[Rule]) -> str:
    texts = [rules[0].markdown]
    for before, rule in zip(rules, rules[1:], strict=False):
        is_moved = before.page is not rule.page or not texts[-1].endswith("\n")
        texts[-1] = texts[-1].rstrip() + "\n\n" if is_moved else texts[-1]
        texts.append(rule.markdown)
    return "".join(texts).strip("\n").rstrip() + "\n"
