"""The order of a folder's pages, and which stands under which: from its table of contents, else from its names."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold, natural_order
from playaid.importers.model import left_out
from playaid.importers.prose.addresses import LINK, WIKI_LINK, address_in
from playaid.importers.prose.front_matter import ORDER_KEYS
from playaid.importers.prose.links import PageFinder
from playaid.importers.prose.pages import Page, stem_of, title_from
from playaid.importers.prose.rules import words_of
from playaid.rules.links import anchor_key, leads_elsewhere, split_address
from playaid.source.formats.raw import Items, Pairs, Raw, Text

CONTENTS_TITLES = ("contents", "tableofcontents", "toc", "sommaire", "tabledesmatieres", "summary", "chapters", "index")

_LISTS_OF_PAGES = ("summary", "_sidebar")  # which print nowhere, in mdBook, GitBook, Docsify and GitHub's wikis
_MERE_FOLDERS = ("docs", "doc", "content", "src", "pages", "_pages", "_docs", "chapters")
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
_MAX_DEPTH = 20


@dataclass(eq=False)
class Entry:
    """A page, or a title over some."""

    title: str
    page: Page | None = None
    below: list["Entry"] = field(default_factory=list)
    is_numbered: bool = True
    is_listed: bool = False  # then its title is what the table of contents calls it

    def walk(self) -> Iterator["Entry"]:
        yield self
        for entry in self.below:
            yield from entry.walk()


@dataclass
class Contents:
    root: Entry  # its page is the folder's index, if it has one
    source: Page | None = None  # the page that does nothing but list the others
    is_complete: bool = False  # a page that it does not list is not meant to be published


def contents_of(
    pages: Sequence[Page], folder: str, nav: Raw | None, finder: PageFinder, findings: Findings
) -> Contents:
    """`folder` holds the pages, and `nav` is MkDocs' list of them."""
    top = [its for its in pages if posixpath.dirname(its.name) == folder.rstrip("/")]
    if isinstance(nav, Items):
        root = Entry("", below=list(_from_nav(nav, f"{folder}index.md", pages[0], finder, findings)))
        if _has_pages(root):
            return Contents(_once_each(root), is_complete=True)
    for page in (its for its in top if fold(stem_of(its.name)) in _LISTS_OF_PAGES):
        if _has_pages(root := _from_lists(page, finder, findings)):
            return Contents(_once_each(root), page, is_complete=True)
    root = _from_names(pages, folder)
    _follow_parents(root)
    for page in filter(None, [*(its for its in top if anchor_key(title_from(its.stem)) in CONTENTS_TITLES), root.page]):
        listed = _once_each(Entry("", root.page, _from_lists(page, finder, None).below))
        if 2 * len(found := {its.page for its in listed.walk() if its.page}) > len(pages) and len(found) > 2:
            _add_unlisted(listed, root, {its.page: its for its in listed.walk() if its.page})
            return Contents(listed)
    for entry in list(root.walk()):
        _order_as_linked(entry, finder)
    return Contents(root)


def _has_pages(entry: Entry) -> bool:
    return any(its.page for its in entry.walk())


def _from_nav(nav: Items, origin: str, any_page: Page, finder: PageFinder, findings: Findings) -> Iterator[Entry]:
    for item in nav:
        for title, inside in item.items() if isinstance(item, Pairs) else [("", item)]:
            if isinstance(inside, Items):
                below = list(_from_nav(inside, origin, any_page, finder, findings))
                first = below[0] if below and not below[0].title and not below[0].below else Entry("")
                own = first.page if first.page and first.page.is_index else None
                yield Entry(title, own, below[bool(own) :], is_listed=True)
            elif isinstance(inside, Text) and (page := finder.find(inside, any_page.project, origin)):
                yield Entry(title, page, is_listed=True)
            else:
                message = f"Left out `{title}: {inside}` of the table of contents, which is no page of this folder."
                left_out(findings, inside.place, message, "If it is part of the rules, add its file.")


def _from_lists(page: Page, finder: PageFinder, findings: Findings | None) -> Entry:
    """Each item of its lists, under the headings that part them. Without `findings` it is a page like any other."""
    root = Entry("")
    above, is_in_heading, has_items = [(-2, root)], False, False
    for token in _BLOCKS.parse(page.text):
        is_in_heading = token.type == "heading_open" or (is_in_heading and token.type == "inline")
        if token.type != "inline":
            continue
        is_item = token.level > 1 and not is_in_heading
        for line in [token.content] if is_item or is_in_heading else token.content.split("\n"):
            links = [its for its in re.finditer(f"{LINK}|{WIKI_LINK}", line) if not its["picture"]]
            entry = _entry(page, links[0], finder, findings) if links else Entry(words_of(line), is_listed=True)
            is_lone_link = bool(links) and len(words_of(line.replace(links[0][0], ""))) <= 12
            is_part = is_in_heading and findings and (root.below or anchor_key(entry.title) not in CONTENTS_TITLES)
            if is_item or is_lone_link or (is_part and (root.below or token.map and token.map[0] > 2)):
                depth = -1 if is_in_heading else token.level if is_item else -1 if findings else 0
                while above[-1][0] >= depth or len(above) > _MAX_DEPTH:
                    above.pop()
                has_items |= is_item
                entry.is_numbered = is_item or is_in_heading or not findings
                above[-1][1].below.append(entry)
                above += [(depth, entry)] if is_item or is_in_heading else []
    for entry in root.below if not has_items else ():
        entry.is_numbered = True
    return root


def _entry(page: Page, link: re.Match[str], finder: PageFinder, findings: Findings | None) -> Entry:
    target, _, label = (link["target"] or "").replace("\\|", "|").partition("|")
    address = target or address_in(link)
    path = split_address(address)[0]
    found = finder.find(path, page.project, page.name) if path and not leads_elsewhere(address) else None
    if findings and path and not found:
        message = f"Left out `{link[0]}` of the table of contents, which is no page of this folder."
        left_out(findings, page.place_of(link[0]), message, "If it is part of the rules, add its file.")
    title = label if target else words_of(link["words"])
    return Entry(title, None if found is page else found, is_listed=bool(title))


def _once_each(root: Entry) -> Entry:
    """A page prints where it is first listed. A title over no page goes."""
    seen: set[Page] = set()

    def prune(entry: Entry) -> list[Entry]:
        is_repeat = entry.page in seen
        seen.update([entry.page] if entry.page else [])
        entry.below = [kept for inner in entry.below for kept in prune(inner)]
        return entry.below if is_repeat or not (entry.page or entry.below) else [entry]

    prune(root)
    return root


def _add_unlisted(listed: Entry, by_names: Entry, entries: dict[Page, Entry]) -> None:
    """Each goes last under the page that it stands under by its name."""
    for inner in by_names.below:
        if inner.page in entries:
            _add_unlisted(entries[inner.page], inner, entries)
        elif any(its.page in entries for its in inner.walk()) and not inner.page:
            _add_unlisted(listed, inner, entries)
        else:
            listed.below.append(copy := Entry(inner.title, inner.page))
            _add_unlisted(copy, inner, entries)


def _from_names(pages: Sequence[Page], folder: str) -> Entry:
    """A folder's own page is its index, or has its name and stands in it or beside it."""
    inner: dict[str, list[Page]] = {}
    own: list[Page] = []
    for page in pages:
        name, slash, _ = page.name.removeprefix(folder).partition("/")
        (inner.setdefault(name, []) if slash else own).append(page)
    name = posixpath.basename(folder.rstrip("/"))
    heads = [its for its in own if its.is_index or (fold(its.stem) == "home" and len(own) > 1)]
    heads.sort(key=lambda its: fold(stem_of(its.name)) == "readme")
    head = next(iter(heads + [its for its in own if fold(its.stem) == fold(name)]), None)
    beside = {its: Entry(title_from(its.stem), its) for its in own if its is not head}
    by_title = {key: entry for its, entry in beside.items() for key in (fold(entry.title), fold(its.stem))}
    below = list(beside.values())
    for name_inside, inside in inner.items():
        entry = _from_names(inside, f"{folder}{name_inside}/")
        if not entry.page and (twin := by_title.get(fold(name_inside)) or by_title.get(fold(entry.title))):
            twin.below += entry.below
        else:
            below += entry.below if not entry.page and name_inside.lower() in _MERE_FOLDERS else [entry]
    return Entry(title_from(name), head, sorted(below, key=_rank))


def _rank(entry: Entry) -> tuple[float, list[tuple[int, str]]]:
    first = next(its.page for its in entry.walk() if its.page)
    name = entry.page.stem if entry.page else first.name.split("/")[-1 - _depth_of(first, entry)]
    weights = (
        its for its in (entry.page.said(*ORDER_KEYS) if entry.page else ()) if re.fullmatch(r"-?\d+(\.\d+)?", its)
    )
    return float(next(weights, "inf")), natural_order(name)


def _depth_of(page: Page, folder: Entry) -> int:
    """How many folders up from the page the entry's own folder is."""
    titles = [title_from(its) for its in reversed(page.name.split("/"))]
    return titles.index(folder.title, 1) if folder.title in titles[1:] else 0


def _follow_parents(root: Entry) -> None:
    """Just the Docs names a page's parent by its title."""
    parents = {inner: entry for entry in root.walk() for inner in entry.below}
    titled: dict[str, list[Entry]] = {}
    for entry in (its for its in parents if its.page):
        titled.setdefault(fold(entry.page.title if entry.page else ""), []).append(entry)
    for entry in list(parents):
        said = entry.page.said("parent") if entry.page else []
        if not said or len(meant := titled.get(fold(said[0]), [])) != 1:
            continue
        line = [meant[0]]
        while line[-1] in parents and len(line) <= _MAX_DEPTH:
            line.append(parents[line[-1]])
        if entry not in line and len(line) <= _MAX_DEPTH / 2 and parents[entry] is not meant[0]:
            parents[entry].below.remove(entry)
            parents[entry] = meant[0]
            meant[0].below.append(entry)
    _once_each(root)
    for entry in list(root.walk()):
        entry.below.sort(key=_rank)


def _order_as_linked(entry: Entry, finder: PageFinder) -> None:
    """If its page lists most of what stands under it, and their front matter gives no order."""
    if not entry.page or any(its.page and its.page.said(*ORDER_KEYS) for its in entry.below):
        return
    owners = {inner.page: its for its in entry.below for inner in its.walk() if inner.page}
    listed = (its.page for its in _from_lists(entry.page, finder, None).walk())
    ranks = {its: at for at, its in enumerate(dict.fromkeys(owners[page] for page in listed if page in owners))}
    if 2 * len(ranks) >= len(entry.below):
        entry.below.sort(key=lambda its: ranks.get(its, len(ranks)))
