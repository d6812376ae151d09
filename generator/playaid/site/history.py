"""What changed: from each version to the next, then by the errata, and by each optional rule and draft."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from playaid.base.diagnostics import Place, PlayaidError
from playaid.base.spelling import fold, slug
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.content.lines import Lines
from playaid.content.model import Heading, Part, Tag
from playaid.content.publications import about_amendment
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Amendment
from playaid.site.pages import Page, links_from, sections_of
from playaid.source.locations import Location
from playaid.source.releases import BASE, folder_name, released_versions
from playaid.versions.diff.changes import Change, for_players
from playaid.versions.diff.comparison import compare
from playaid.versions.errata.page import AddressOf, errata_parts, with_addresses

_RULE_BY_RULE = ("errata-changes", "errata-corrections", "errata-proposals")


def has_history(editions: Editions) -> bool:
    return bool(editions.main.rules.amendments or _releases(editions.location))


def history(editions: Editions, pages: Sequence[Page] = ()) -> tuple[Part, ...]:
    """Each change leads to its rule, in one of the `pages`. Raises PlayaidError if a release cannot be read."""
    told = _History(editions, pages)
    parts = [*told.versions(), *told.errata(), *told.options("optional"), *told.options("draft")]
    return tuple(_with_own_anchors(parts))


class _History:
    def __init__(self, editions: Editions, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._editions, self._location, self._rules = editions, editions.location, editions.main.rules
        self._lines, self._labels = Lines(editions.main, ()), self._rules.about.labels["site"]
        has_chosen = any(self._rules.amendments[id_].kind != "erratum" for id_ in self._rules.applied)
        self._errata_only = Editions(self._location, (), None, editions.language) if has_chosen else editions

    def versions(self) -> Iterator[Part]:
        """The newest first."""
        released = [self._release(version) for version in _releases(self._location)]
        if released and not self._location.is_release:
            last, now = released[-1].location.version, self._errata_only.main.rules.about.version
            if fold(now) != fold(last):
                yield from self._version(now, released[-1], self._errata_only)
            elif changes := for_players(compare(released[-1], self._errata_only)):
                yield self._heading(self._labels["unreleased"].replace("{version}", last), 1, "unreleased")
                yield from _nested(2, "unreleased", self._told(released[-1], self._errata_only, changes))
        for old, new in reversed(list(pairwise([None, *released]))):
            assert new
            yield from self._version(new.location.version, old, new)

    def _version(self, version: str, old: Editions | None, new: Editions) -> Iterator[Part]:
        anchor, day, labels = f"version-{slug(version)}", new.main.rules.about.date, self._labels
        lead = labels["since"].replace("{version}", old.location.version) if old else labels["first release"]
        yield self._heading(f"{labels['version']} {version}", 1, anchor)
        yield Tag("p", self._words(f"{new.main.writer.date(day)} · {lead}" if day else lead), "byline")
        yield from _nested(2, anchor, self._told(old, new, compare(old, new))) if old else ()

    def _told(self, old: Editions, new: Editions, changes: Sequence[Change]) -> tuple[Part, ...]:
        """A release has no pages of its own, so its rules are sought in today's."""
        edition = new.main if new.location == self._location else self._errata_only.main
        return errata_parts(old, new, changes, address_of=self._addresses_in(edition))

    def _about(self, amendment: Amendment, edition: Evaluation) -> tuple[Part, ...]:
        parts = about_amendment(Lines(edition, edition.outline.by_id), amendment)
        return with_addresses(parts, self._addresses_in(edition))

    def _addresses_in(self, edition: Evaluation) -> AddressOf:
        return links_from(None, edition, self._pages).to_anchor

    def errata(self) -> Iterator[Part]:
        if errata := self._amendments("erratum"):
            yield self._heading(self._labels["errata heading"], 1, "errata")
            for erratum in errata:
                yield self._heading(erratum.title, 2, f"amendment-{slug(erratum.id)}")
                yield from self._about(erratum, self._editions.main)
        if errata and not self._location.is_release:  # which has no @base
            with suppress(PlayaidError):  # what an erratum mends may have been an error
                if changes := self._changes(self._checked(BASE), self._errata_only, "errata"):
                    yield from (self._heading(self._labels["old and new"], 2, "errata-changes"), *changes)

    def options(self, kind: str) -> Iterator[Part]:
        if options := self._amendments(kind):
            yield self._heading(self._labels["options" if kind == "optional" else "drafts"], 1, kind)
        for option in options:
            amended = copy.copy(self._errata_only)  # which shares all it has read
            anchor = f"amendment-{slug(option.id)}"
            amended.main = self._errata_only.with_option(option.id)
            yield self._heading(option.title, 2, anchor)
            yield from [Tag("p", self._words(self._labels["applied"]), "origin")] * (option.id in self._rules.applied)
            yield from self._about(option, amended.main)
            if changes := self._changes(self._errata_only, amended, anchor):
                yield Tag("details", (Tag("summary", self._words(self._labels["details"])), *changes))

    def _changes(self, old: Editions, new: Editions, anchor: str) -> list[Part]:
        """Without the list of amendments, or the headings that say of what kind they are: the page has told both."""
        sections = sections_of(self._told(old, new, [its for its in compare(old, new) if its.what != "amendment"]))
        parts = (part for its in sections if _anchor(its[0]) != "errata-amendments" for part in its)
        kept = (part for part in parts if _anchor(part) not in _RULE_BY_RULE)
        return list(_nested(3, anchor, (replace(its, depth=1) if isinstance(its, Heading) else its for its in kept)))

    def _amendments(self, kind: str) -> list[Amendment]:
        return [its for its in self._rules.amendments.values() if its.kind == kind]

    def _release(self, version: str) -> Editions:
        try:
            return self._checked(version)
        except PlayaidError as error:
            folder = f"{'../../' * self._location.is_release}releases/{folder_name(version)}"
            raise PlayaidError(replace(its, file=f"{folder}/{its.file}") for its in error.diagnostics) from None

    def _checked(self, version: str) -> Editions:
        editions = Editions(Location(self._location.path, version), (), None, self._editions.language)
        found = check_editions(editions, translations=False)
        if errors := [its for its in found if its.severity == "error" and its.code != "wrong-example"]:
            raise PlayaidError(errors)
        return editions

    def _heading(self, title: str, depth: int, anchor: str) -> Heading:
        return Heading(self._words(title), depth, anchor)

    def _words(self, text: str) -> tuple[Part, ...]:
        return self._lines.typed(text, Place("."))


def _releases(location: Location) -> list[str]:
    """Oldest first, and none later than the one that the site is of."""
    versions = released_versions(location.working_folder) if location.has_amendments else []
    return versions[: list(map(fold, versions)).index(fold(location.version)) + 1] if location.is_release else versions


def _anchor(part: Part) -> str:
    return part.anchor if isinstance(part, Heading) else ""


def _nested(depth: int, anchor: str, parts: Iterable[Part]) -> Iterator[Part]:
    """Their headings, from that depth down and under that anchor."""
    for part in parts:
        if isinstance(part, Heading):
            part = replace(
                part, depth=part.depth + depth - 1, anchor=f"{anchor}--{part.anchor.removeprefix('errata-')}"
            )
        yield part


def _with_own_anchors(parts: Iterable[Part]) -> Iterator[Part]:
    """`1.0` and `1-0` are two versions with one slug."""
    taken: set[str] = set()
    for part in parts:
        if isinstance(part, Heading):
            while part.anchor in taken:
                part = replace(part, anchor=f"{part.anchor}_")
            taken.add(part.anchor)
        yield part
