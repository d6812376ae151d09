"""From parts to nodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, TypeGuard

from playaid.base.fonts import TABLES, TEXT, face_of
from playaid.content import model
from playaid.content.model import Figure, Heading, Part, PrintedTable, RuleLink, TableCell, Tag, Text, plain
from playaid.render.pages import flow
from playaid.render.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.render.pages.tables import FittedTable, TableFitter
from playaid.render.typst import nodes
from playaid.render.typst.nodes import Node, height_of, node, words_of
from playaid.render.typst.press import Press

_DEEPEST = 16  # Typst refuses much more, and no column has room for it
_WHOLE = 0.45  # of a column: a taller box may break, or it would leave too large a gap
_TALLEST_COMPARED = 0.35  # of a page
_STYLES = nodes.STYLES | {"del", "ins"}
_SPANS = {its: its for its in ("faint", "unit", "number", "term", "amended", "marked-key")}
_SPANS["byline"] = "inline-byline"
_OF_A_BOOK = ("question", "byline", "origin", "definition", "index-entry", "credit")
_OF_ERRATA = ("removal", "key", "remark", "where", "verdict", "side")
_OF_A_PROFILE = ("profile-name", "profile-cost", "profile-facts", "profile-text", "profile-subhead", "flavour")
_OF_AN_ARMY = (*_OF_A_PROFILE, "profile-group", "legal", "illegal")
_PARAGRAPHS = {its: its for its in (*_OF_A_BOOK, *_OF_ERRATA, *_OF_AN_ARMY)} | {"origin unbarred": "byline"}
_LEADING = frozenset(["heading", "header", "question", "remark", "side", "pair-heads", "profile-group"])
_SURELY_SHORT, _SURELY_TALL = 0.6, 2.0  # of a column, by a guess: between them a profile is measured


@dataclass(frozen=True)
class Writer:
    press: Press
    page: Geometry
    fitter: TableFitter
    digits: Mapping[str, int]  # of each anchor's page number
    room: float
    has_openings: bool = False  # for its chapters
    depth: int = 0
    in_list: bool = False
    in_profile: bool = False
    in_table: float = 0  # the size of its type
    is_barred: bool = False  # a change bar runs beside it
    is_compared: bool = False  # old beside new
    in_heading: bool = False  # where a link takes the heading's colour

    def blocks(self, parts: Sequence[Part], following: Part | None = None) -> list[Node]:
        """One for each part."""
        blocks = []
        for before, part, after in zip([None, *parts], parts, [*parts[1:], following], strict=False):
            block = self._block(part, before)
            block["sticks"] = after is not None and (block["kind"] in _LEADING or self._sticks(before, part, after))
            blocks.append(block)
        return blocks

    def line(self, parts: Iterable[Part]) -> Node:
        inside: list[Any] = []
        for are_texts, grouped in groupby(parts, lambda part: isinstance(part, Text)):
            run = list(grouped)
            inside += self._text(plain(run)) if are_texts else (its for part in run for its in self._inline(part))
        for at, item in enumerate(inside[1:], 1):
            if isinstance(item, str) and isinstance(inside[at - 1], dict) and inside[at - 1]["kind"] == "br":
                inside[at] = item.lstrip(" ")
        return node("group", inside)

    def _trimmed(self, parts: Iterable[Part]) -> list[Any]:
        return list(filter(None, nodes.trimmed(self.line(parts)["parts"])))

    def _sticks(self, before: Part | None, part: Part, after: Part) -> bool:
        role, next_role = (its.role if isinstance(its, Tag) else "" for its in (part, after))
        if next_role == "origin" and not self.depth:
            return not role.startswith("origin") and height_of(part, self.room, self.page) < self._whole / 2
        if role in ("byline", "origin", "origin unbarred"):
            ends_rule = isinstance(after, Heading) and not isinstance(before, Heading)
            return not ends_rule and (role == "byline" or self.depth > 0)
        if role == "pair same":
            return next_role == "pair"
        if role == "comparison":
            return isinstance(part, Tag) and [getattr(its, "role", "") for its in part.children] == ["key"]
        part, after = (its.children[0] if _only_has_a_bar(its) else its for its in (part, after))
        is_shown = isinstance(after, Figure | PrintedTable)
        is_listed = isinstance(after, Tag) and after.name in ("ul", "ol", "pre")
        if not ((is_shown or is_listed) and flow.is_introduction(part)):
            return False
        return words_of([part]).endswith(":") or (is_shown and self.room > self.page.column_width)

    @property
    def _whole(self) -> float:
        return _WHOLE * self.page.body_height

    def _is_short(self, part: Part) -> bool:
        return height_of(part, self.room, self.page) < self._whole

    def _inside(self, room: float, **changes: Any) -> "Writer":
        return replace(self, room=max(room, self.room / 3), depth=self.depth + 1, **changes)

    def _block(self, part: Part, before: Part | None = None) -> Node:
        match part:
            case Heading():
                inside = replace(self, in_heading=True)._trimmed(part.children)
                is_opening = self.has_openings and flow.opens_chapter(part)
                anchor = part.anchor if part.anchor and not self.depth else None
                settings = {"depth": part.depth, "number": part.number, "words": nodes.title_of(part), "anchor": anchor}
                return node("heading", inside, is_changed=part.is_changed, is_opening=is_opening, **settings)
            case Figure(is_inline=False):
                return self._figure(part)
            case FittedTable():
                return self._table(part)
            case PrintedTable():
                return node("division", map(self._table, self.fitter.fit(part, self.room, self.page.table_font_size)))
            case Tag(role="appended"):
                return node("appended", [self._block(replace(part, role=""))])
            case Tag("p", role="origin") if self.depth and not self.in_table:  # it introduces a change
                return node("byline", self._trimmed(part.children))
            case Tag("p"):
                return node(_PARAGRAPHS.get(part.role, "p"), self._trimmed(part.children))
            case Tag("header"):
                return node("header", self._trimmed(part.children))
            case Tag("hr"):
                return node("hr")
            case Tag("pre"):
                return self._fixed_width(part)
            case Tag(name) if name in model.CONTAINERS and self.depth >= _DEEPEST:
                return node("division", self.blocks(list(_unnested(part))))
            case Tag("ul" | "ol"):
                return self._list(part, before)
            case Tag("aside"):
                title, *others = part.children or [Tag("header", ())]
                inside = [self.line([*title.children] if isinstance(title, Tag) else [title])]
                inside += self._inside(self.room - flow.INDENT * self.page.font_size).blocks(others)
                return node("aside", inside, role=part.role, is_barred=self.is_barred, is_whole=self._is_short(part))
            case Tag("blockquote"):
                return node("blockquote", self._inside(self.room - self.page.font_size).blocks(part.children))
            case Tag("div" | "li"):
                return self._division(part)
        return node("p", self._trimmed([part]))

    def _list(self, part: Tag, before: Part | None) -> Node:
        inner = self._inside(self.room - flow.INDENT * self.page.font_size, in_list=True)
        is_item = part.role.endswith("item")  # of a list that `diff` has taken apart
        return node(
            "list",
            (inner._block(item) for item in part.children),
            start=part.start if part.name == "ol" else None,
            is_whole=len(plain([part])) < flow.BRIEF_LIST and self._is_short(part),
            is_close_above=self.in_list or (is_item and isinstance(before, Tag) and before.role == "item"),
            is_close_below=self.in_list or part.role == "item",
        )

    def _division(self, part: Tag) -> Node:
        if part.role == "beside" and isinstance(figure := part.children[0], Figure):
            width = self.page.picture_width(figure, self.room)
            beside = self._inside(self.room - width).blocks(part.children[1:])
            shown = self._figure(replace(figure, width=width, share=0))
            words = nodes.word_by_word(beside.pop()["parts"]) if beside and beside[-1]["kind"] == "p" else []
            settings = {"width": width, "is_left": figure.placing == "left", "is_whole": self._is_short(part)}
            return node("beside", [shown, node("group", beside), *words], **settings)
        if part.role == "pair heads":
            return node("pair-heads", (self.line(its.children) for its in part.children if isinstance(its, Tag)))
        is_compared = self.is_compared or part.role in flow.SHARES
        is_barred = part.role in ("changed", "added")
        inner = self._inside(self.room * flow.SHARES.get(part.role, 1), is_compared=is_compared, is_barred=is_barred)
        inner = replace(inner, in_profile=self.in_profile or part.is_profile)
        inner = replace(inner, in_heading=self.in_heading or part.role == "profile-head")
        inside = inner.blocks(part.children)
        if part.role in ("pair", "pair same"):
            return node(part.role.replace(" ", "-"), inside, is_whole=self._is_short(part.children[-1]))
        if inner.in_profile and not self.in_profile:
            inside = [its | {"is_flush": True} if its["kind"] in ("figure", "beside") else its for its in inside]
            share = height_of(part, self.room, self.page) / self.page.body_height
            return node("profile", inside, is_whole=share < _SURELY_SHORT, may_fit=share < _SURELY_TALL, room=self.room)
        if part.role == "entry":
            return node("entry", inside, is_whole=self._is_short(part))
        if is_barred or part.role in ("comparison", "profile-head", "breaches"):
            return node(part.role, inside)
        return node("division" if part.name == "div" else "group", inside)

    def _fixed_width(self, part: Tag) -> Node:
        lines = plain([part]).translate(nodes.UNPRINTABLE).expandtabs(4).splitlines()
        fitting = max(1, int((self.room / MIN_FONT_SIZE - 1.3) / flow.FIXED_LETTER))
        cut = (line[at : at + fitting] for line in lines for at in range(0, len(line) or 1, fitting))
        text = "\n".join(line.replace(" ", "\u00a0") or "\u00a0" for line in cut)
        is_whole = height_of(part, self.room, self.page) < self.page.tallest_picture
        return node("pre", [text], ems=flow.widest_line(part), is_whole=is_whole)

    def _figure(self, figure: Figure) -> Node:
        absent = self.line(filter(None, [figure.missing]))
        caption = node("group", self._trimmed(figure.caption))
        return node("figure", [absent, caption], is_changed=figure.is_changed, is_whole=True, **self._picture(figure))

    def _picture(self, figure: Figure) -> dict[str, Any]:
        if not (image := figure.image):
            return {"image": None}
        width = self.page.picture_width(figure, self.room)
        if self.is_compared:
            width = min(width, _TALLEST_COMPARED * self.page.body_height * image.width / image.height)
        least_zoom = 1 if figure.width or figure.share else image.least_width / width
        return {"image": self.press.picture(image, words_of(figure.caption)), "width": width, "least_zoom": least_zoom}

    def _inline(self, part: Part) -> Iterator[Any]:
        match part:
            case RuleLink():
                anchor = part.anchor if part.anchor in self.digits else None
                settings = {"page": part.page if anchor else "", "digits": self.digits.get(part.anchor)}
                label = self._text(part.label.text)
                yield node("reference", label, anchor=anchor, is_plain=self.in_heading, **settings)
            case Figure() if part.image:
                yield node("icon" if part.is_icon else "inset", **self._picture(part))
            case Figure(missing=missing):
                yield node("missing", [self.line([*filter(None, [missing])]), " ", self.line(part.caption)])
            case Tag() if self.depth >= 2 * _DEEPEST:
                yield from self._text(plain([part]))
            case Tag("footnote"):
                inside = replace(self, in_heading=False, room=self.page.body_width)._trimmed(part.children)
                yield node("footnote", inside, number=part.start)
            case Tag("br"):
                yield node("br")
            case Tag(name) if name in _STYLES or name in ("a", "span"):
                inside = replace(self, depth=self.depth + 1).line(part.children)["parts"]
                yield self._styled(part, inside)
                if part.rule_number and (anchor := part.address[1:]) in self.digits:
                    number = node("reference", [part.rule_number], anchor=anchor, page="", is_plain=False)
                    yield from ("\xa0(", number, ")")
            case _:
                yield self._inside(self.room)._block(part)

    def _styled(self, tag: Tag, inside: list[Any]) -> Node:
        if tag.role == "keyword":
            return node("keyword", inside, anchor=tag.address[1:])
        if tag.address.startswith("#"):
            anchor = tag.address[1:] if tag.address[1:] in self.digits else None
            return node("reference", inside, anchor=anchor, page="", is_plain=True)
        if tag.address:
            return node("address", inside, address=tag.address[:2000])
        if self.in_profile and self.in_heading and (tag.name == "ins" or tag.role == "amended"):
            return node("u", inside)  # the accent may be its ground
        if tag.role == "lone-figure":  # a line would hide it, or its sign
            return node("group", inside)
        return node(tag.name if tag.name in _STYLES else _SPANS.get(tag.role, "group"), inside)

    def _table(self, table: FittedTable) -> Node:
        """As `tables.typ` draws it."""
        inner = self._inside(self.room, in_table=table.font_size)

        @cache
        def writer_of(column: int, across: int, in_heading: bool) -> Writer:
            room = self.room * table.width * sum(table.shares[column : column + across]) / 100**2 - table.font_size
            return replace(inner, room=max(room, table.font_size), in_heading=in_heading)

        title, notes = self.line(table.title), node("group", inner.blocks(table.notes))
        cells, rows = list[Node](), list[Node]()
        heads, is_merged = model.header_rows(table), any(line.spans for line in table.lines)

        def add(kind: str, boxes: Iterable[TableCell], *, is_changed: bool = False) -> None:
            placed = []
            for box in boxes:
                placed.append((len(cells) if box.parts else None, box.column, box.across, box.down))
                if box.parts:
                    cells.append(node("group", writer_of(box.column, box.across, kind != "line")._trimmed(box.parts)))
            is_striped = (len(rows) - len(heads)) % 2 == 1 and not is_merged
            rows.append({"kind": kind, "boxes": placed, "is_changed": is_changed, "is_striped": is_striped})

        for row in heads:
            add("header" if row is heads[-1] else "over", row)
        for line in table.lines:
            kind = "remark" if line.is_remark else "group" if line.is_group else "line"
            add(kind, model.cells_of(line, table), is_changed=line.is_changed)
        for _ in range(table.blank_lines):
            add("blank", (TableCell((), at) for at in range(len(table.columns))))
        # Its profile keeps it whole, and Typst would measure it again for each block that does so.
        is_whole = table.is_short and table.height < self.page.tallest_picture and not self.in_profile
        return node(
            "table",
            [title, notes, *cells],
            rows=rows,
            ties=[] if is_whole or table.tallest_row > self._whole / 2 else _ties(rows, len(heads)),
            shares=table.shares,
            aligns=[column.align for column in table.columns],
            width=table.width,
            size=table.font_size,
            role=table.role,
            is_merged=is_merged,
            is_whole=is_whole,
            is_changed=table.is_changed,
            has_tall_rows=table.tallest_row > self._whole,
        )

    def _text(self, text: str) -> list[Any]:
        face = face_of(self.fitter.faces, TABLES if self.in_table else TEXT)
        return nodes.printable(text, face, (self.room + 1) / (self.in_table or self.page.font_size))


def _only_has_a_bar(part: Part) -> TypeGuard[Tag]:
    return isinstance(part, Tag) and part.role == "changed" and len(part.children) == 1


def _unnested(part: Part) -> Iterator[Part]:
    if model.holds_blocks(part):
        yield from (inner for child in part.children for inner in _unnested(child))
    else:
        yield part


def _ties(rows: Sequence[Node], heads: int) -> list[tuple[int, int]]:
    """The runs of rows that no break may part: the first two, the last two, and a group's heading with its first."""
    tied = {heads, len(rows) - 2} | {at for at, row in enumerate(rows) if row["kind"] == "group"}
    tied |= {at - 1 for at, row in enumerate(rows) if row["kind"] == "remark"}
    tied = {at for at in tied if heads <= at < len(rows) - 1}
    runs = (list(run) for is_tied, run in groupby(range(len(rows)), tied.__contains__) if is_tied)
    return [(run[0], len(run) + 1) for run in runs if len(run) < 4]
