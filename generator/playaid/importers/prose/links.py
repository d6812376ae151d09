"""Links between the pages, made to lead to the rules that they become. One that leads nowhere leaves its words."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from playaid.base.diagnostics import Findings
from playaid.base.spelling import slug
from playaid.importers.model import adapted, left_out
from playaid.importers.prose.addresses import LINK, WIKI_LINK, address_in
from playaid.importers.prose.front_matter import NAME_KEYS
from playaid.importers.prose.pages import NOTION_ID, Page, as_markdown, outside_code, stem_of
from playaid.importers.prose.projects import Project
from playaid.importers.prose.rules import Rule, words_of
from playaid.importers.spelling import FreeNames
from playaid.rules.links import Paths, anchor_key, leads_elsewhere, split_address, with_repeats_numbered
from playaid.source.formats.markdown import HEADING_MARKS, TYPED_NUMBER

_ON_NOTION = re.compile(r"https://[\w.-]*notion\.(?:so|site)/\S*?([0-9a-f]{32})(?:[?#]\S*)?")
_LONGEST_ID = 60


class PageFinder:
    def __init__(self, pages: Sequence[Page]) -> None:
        homes = {str(its.project.folder.path) for its in pages}
        self._base = Path(os.path.commonpath(homes)) if len({Path(its).drive for its in homes}) == 1 else None
        self._pages = {self._path(its.project, its.name): its for its in pages}
        self._paths = Paths(self._pages)
        self._by_other_name: dict[str, Page] = {}
        for page in pages:
            names = [page.stem, page.title, *page.said(*NAME_KEYS), *NOTION_ID.findall(page.stem)]
            self._by_other_name |= {
                key: page for key in map(anchor_key, names) if key and key not in self._by_other_name
            }

    def find(self, path: str, project: Project, origin: str) -> Page | None:
        if name := self._paths.find(path, self._path(project, origin)):
            return self._pages[name]
        return self._by_other_name.get(anchor_key(re.sub(r"(?i)\.(md|html)$", "", path)))

    def _path(self, project: Project, name: str) -> str:
        path = project.folder.path / name
        return (path.relative_to(self._base) if self._base else path).as_posix()


class Links:
    """Made before the headings' numbers are settled, since links name them as they were typed."""

    def __init__(self, rules: Sequence[Rule], finder: PageFinder, taken: Collection[str], findings: Findings) -> None:
        self._finder, self._findings = finder, findings
        self.own_ids: set[str] = set()  # that authors gave
        in_page: dict[Page, list[Rule]] = {}
        for rule in (its for its in rules if its.level and not its.is_group):
            in_page.setdefault(rule.page, []).append(rule)
            self._keep_known_settings(rule, taken)
        self._ids = FreeNames({*taken, *self.own_ids}, "-")
        self._anchors = {page: _by_anchor(its) for page, its in in_page.items()}
        self._first = {page: its[0] for page, its in in_page.items()}
        wiki_links = ((rule, found) for rule in rules for found in re.finditer(WIKI_LINK, rule.body))
        self.has_wiki_links = any(self._is_to_a_page(rule.page, found) for rule, found in wiki_links)

    def resolved(self, rule: Rule, text: str) -> str:
        def link(found: re.Match[str]) -> str:
            if found["target"]:
                return self._wiki_link(rule, found)
            address = address_in(found)
            address = (
                on_notion[1]
                if (on_notion := _ON_NOTION.fullmatch(address)) and self._page(rule.page, on_notion[1])
                else address
            )
            if found["picture"] or leads_elsewhere(address):
                return found[0]
            if re.match(r"www\.\S+$", address):
                return found[0].replace(f"]({address}", f"](https://{address}", 1)
            return self._link(rule, found["words"], address, found["address"], found["title"] or "")

        return outside_code(f"{WIKI_LINK}|{LINK}", link, text) if "[" in text else text

    def _keep_known_settings(self, rule: Rule, taken: Collection[str]) -> None:
        for setting in list(rule.settings):
            id_ = slug(setting)
            if re.fullmatch(r"#[\w-]+", setting) and id_ and id_ not in self.own_ids and id_ not in taken:
                self.own_ids.add(id_)
            elif setting[1:] not in HEADING_MARKS and not re.fullmatch(r"number=\w{1,6}(\.\w{1,6}){0,5}", setting):
                rule.settings.remove(setting)
                if not setting.startswith("#"):  # links to an id still lead to its rule
                    message = f"Left out `{setting}` after a heading."
                    left_out(self._findings, rule.page.place_of(setting), message, "There is nothing to do.")

    def _is_to_a_page(self, page: Page, link: re.Match[str]) -> bool:
        target = re.split(r"\\?\|", link["target"])[0]
        path, anchor = split_address(target)
        is_there = self._page(page, path) if path else anchor_key(anchor) in self._anchors.get(page, ())
        return bool(is_there) and slug(link["target"]) not in self.own_ids

    def _wiki_link(self, rule: Rule, found: re.Match[str]) -> str:
        if slug(found["target"]) in self.own_ids or not (self.has_wiki_links or rule.page.project.is_vault):
            return found[0]
        target, _, words = (its.strip() for its in found["target"].replace("\\|", "|").partition("|"))
        if words and not self._page(rule.page, target.partition("#")[0]) and self._page(rule.page, words):
            target, words = words, target  # as GitHub's wikis have it
        path, _, anchor = target.partition("#")
        shown = anchor.rpartition("#")[2] if anchor and not anchor.startswith("^") else path.rpartition("/")[2]
        words = words or as_markdown(shown.removesuffix(".md") or anchor)
        if found["embed"]:
            message = "A page that is embedded in another prints once, and a reference stands in its other places."
            adapted(self._findings, rule.page.place_of(found[0]), message, "Look at those places in the rulebook.")
        return self._link(rule, words, quote(target, safe="/#"), found["target"], "")

    def _link(self, rule: Rule, words: str, address: str, typed: str, title: str) -> str:
        path, anchor = split_address(address)
        page, place = self._page(rule.page, path), rule.page.place_of(f"({typed}", typed)
        target = self._anchors[page].get(anchor_key(anchor)) if page in self._anchors and anchor else None
        if not target and page in self._first and (path or anchor in ("", "top")):
            target = self._first[page]
            if anchor and anchor != "top":
                message = f"`{stem_of(page.name)}` has no `#{anchor}`, so the link leads to its start."
                adapted(self._findings, place, message, "Point it at the rule that it means.")
        if not target:
            message = f"Left out the link to `{unquote(address)}`, which leads to no rule. Its words are kept."
            left_out(self._findings, place, message, "If that page is part of the rules, import it with the others.")
            return words
        if not target.id:
            target.settings.insert(0, f"#{self._ids.take(_id_from(target.title))}")
        file = "" if target.file == rule.file else f"{target.file}.md"
        return f"[{words}]({file}#{target.id}{title})"

    def _page(self, origin: Page, path: str) -> Page | None:
        return self._finder.find(path, origin.project, origin.name) if path else origin


def _id_from(title: str) -> str:
    return (
        slug(words_of(TYPED_NUMBER.sub("", title, count=1) if TYPED_NUMBER.match(title) else title)[:_LONGEST_ID])
        or "rule"
    )


def _by_anchor(rules: Sequence[Rule]) -> dict[str, Rule]:
    titles = [anchor_key(words_of(its.title)) for its in rules]
    found: dict[str, Rule] = {}
    spellings: Iterable[Iterable[tuple[str, Rule]]] = (
        ((anchor_key(name), its) for its in rules for name in its.anchors),
        zip(titles, rules, strict=True),
        zip(with_repeats_numbered(titles), rules, strict=True),
        ((anchor_key(name), its) for its in rules for name in its.inner_titles),
        ((re.sub(r"^\d+", "", title), its) for title, its in zip(titles, rules, strict=True)),
    )
    for key, rule in (pair for pairs in spellings for pair in pairs):
        found.setdefault(key, rule)
    found.pop("", None)
    return found
