"""What a Word paragraph takes from its style and its list: its role, its type, and the number that Word shows."""

import re
from collections.abc import Iterable
from functools import cache
from xml.etree.ElementTree import Element

from playaid.base.spelling import identifier
from playaid.importers.html.lists import numeral
from playaid.importers.html.tree import whole_number

# By a style's name or id. Word keeps the English name in the file; other programs write the French one.
_ROLES = {
    r"(?:heading|titre)_?(?P<level>[1-9])": "h{level}",
    r"heading": "h1",
    r"title|titre|titre_principal": "title",
    r"(?:toc|tm|table_des_matieres(?:_niveau)?|contents)_?\d": "contents",
    r"(?:toc|contents)_heading|en_tete_de_table_des_matieres": "contents",
    r"(?:intense_)?quote|quotations|citations?(?:_intense)?|block_text": "quote",
    r"(?:image_)?caption|legende": "caption",
}
_LONGEST_CHAIN = 10
_LEVELS = 9


def value_of(element: Element | None, path: str, otherwise: str = "") -> str:
    found = None if element is None else element.find(path)
    return otherwise if found is None else found.get("val", "")


def is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get("val") not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId", ""): style for style in root.iterfind("style")}
        self.setting = cache(self._setting)
        self._role_of = cache(self._role_of_style)

    def _chain(self, id_: str) -> list[Element]:
        """The style, then the one that it is based on, and so on."""
        chain: list[Element] = []
        while id_ and id_ in self._by_id and len(chain) < _LONGEST_CHAIN:
            chain.append(self._by_id[id_])
            id_ = value_of(chain[-1], "basedOn")
        return chain

    def _setting(self, id_: str, path: str) -> Element | None:
        return _first(style.find(path) for style in self._chain(id_))

    def role(self, paragraph: Element) -> str:
        role, level = self._role_of(value_of(paragraph, "pPr/pStyle")), value_of(paragraph, "pPr/outlineLvl")
        return role or _heading_at(level)

    def _role_of_style(self, id_: str) -> str:
        """A club's own style is a heading if it has an outline level, or is based on a heading."""
        for at, style in enumerate(self._chain(id_)):
            level, name = value_of(style, "pPr/outlineLvl"), value_of(style, "name")
            role = _role(name) or _role(style.get("styleId", "")) or _heading_at(level)
            if at and (role == "title" or identifier(name) == "heading"):  # as subtitles are
                return ""
            if role or level:
                return role
        return _role(id_)


def _first(elements: Iterable[Element | None]) -> Element | None:
    return next((its for its in elements if its is not None), None)


def _heading_at(outline_level: str) -> str:
    return _role(f"heading {int(outline_level) + 1}") if re.fullmatch("[0-8]", outline_level) else ""


def _role(name: str) -> str:
    for pattern, role in _ROLES.items():
        if found := re.fullmatch(pattern, identifier(name)):
            return role.format(level=min(found.groupdict().get("level", "6"), "6"))
    return ""


class Numbering:
    """Counts as Word does, so it must be shown each paragraph once, in order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._designs = {its.get("abstractNumId", ""): its for its in root.iterfind("abstractNum")}
        self._lists = {its.get("numId", ""): its for its in root.iterfind("num")}
        self._counts: dict[Element, dict[int, int]] = {}  # lists of one design count on from one another
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Element) -> tuple[int, str] | None:
        """Its level and its label, which is empty for a bullet. Nothing if it is in no list."""
        style = value_of(paragraph, "pPr/pStyle")
        id_, typed_level = (self._setting(paragraph, style, f"pPr/numPr/{its}") for its in ("numId", "ilvl"))
        if (design := self._design(id_)) is None:
            return None
        styled = (its.get("ilvl") for its in design.iterfind("lvl") if style and value_of(its, "pStyle") == style)
        at = min(whole_number(typed_level or next(styled, None), 0), _LEVELS - 1)
        levels = [self._level(id_, design, its) for its in range(at + 1)]
        counts = self._counts[design] = {its: n for its, n in self._counts.get(design, {}).items() if its <= at}
        restart = value_of(self._lists[id_], f"lvlOverride[@ilvl='{at}']/startOverride")
        if restart and (id_, at) not in self._begun:
            counts.pop(at, None)
        self._begun.add((id_, at))
        counts[at] = counts[at] + 1 if at in counts else whole_number(restart or value_of(levels[at], "start"), 1)
        for above, level in enumerate(levels):
            counts.setdefault(above, whole_number(value_of(level, "start"), 1))
        if value_of(levels[at], "numFmt", "bullet" if levels[at] is None else "") == "bullet":
            return at, ""
        label = self._label(levels, counts)
        return (at, label) if label else None

    def _setting(self, paragraph: Element, style: str, path: str) -> str:
        return value_of(_first([paragraph.find(path), self._styles.setting(style, path)]), ".")

    def _design(self, id_: str) -> Element | None:
        design = self._designs.get(value_of(self._lists.get(id_), "abstractNumId", "none"))
        if linked := value_of(design, "numStyleLink"):
            id_ = value_of(self._styles.setting(linked, "pPr/numPr/numId"), ".")
            return self._designs.get(value_of(self._lists.get(id_), "abstractNumId", "none"))
        return design

    def _level(self, id_: str, design: Element, at: int) -> Element | None:
        return _first([self._lists[id_].find(f"lvlOverride[@ilvl='{at}']/lvl"), design.find(f"lvl[@ilvl='{at}']")])

    @staticmethod
    def _label(levels: list[Element | None], counts: dict[int, int]) -> str:
        own = levels[-1]
        is_in_digits = own is not None and is_on(own.find("isLgl"))

        def count(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            style = value_of(levels[at], ".//numFmt") if at < len(levels) else "none"
            return "" if style in ("none", "bullet") else numeral(counts[at], "decimal" if is_in_digits else style)

        return re.sub(r"%([1-9])", count, value_of(own, "lvlText", f"%{len(levels)}.")[:100]).strip()
