"""What stands inside a line: words, values, references and small pictures, and the amendment that each is owed to."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from playaid.base.diagnostics import Mistake, Place
from playaid.base.spelling import fold
from playaid.content.model import CELL_BREAK, Figure, Part, RuleLink, Tag, Text, plain
from playaid.content.typography import Typesetter, keep_ratings_together, keep_together
from playaid.figures.drawing import image_at
from playaid.formula.tree import Node
from playaid.formula.types import VALUES, Kind, Passage, RowRef, Symbol, Type, Value
from playaid.rules.evaluation import Context, Evaluation, owner_of
from playaid.rules.explanation import trace
from playaid.rules.model import Amendment, Field, RuleSet
from playaid.rules.outline import Outline
from playaid.rules.plain_results import Quoting, plain_text, plain_value
from playaid.rules.prose import CellBreak, Element, Insert, Picture, Piece, Prose, Reference, Words, without_notes

_NOTHING_YET = "……………………"  # room to write it in


class Lines:
    """Resolves the lines of one document. `anchors` are the rules that it holds."""

    def __init__(
        self, evaluation: Evaluation, anchors: Collection[str], *, is_book: bool = False, outline: Outline | None = None
    ) -> None:
        self.evaluation, self.labels = evaluation, evaluation.rules.about.labels["common"]
        self.origins = Origins(evaluation, self.labels, shown=is_book)
        self.amendments_met: list[str] = []  # since whoever reads this last emptied it
        self.numbers_given: set[str] = set()  # after links, likewise
        self.anchors, self._is_book, self._outline = anchors, is_book, outline or evaluation.outline
        self._quoting = Quoting()

    def prose(self, prose: Prose | None, context: Context = None) -> tuple[Part, ...]:
        return self.line(prose.pieces, context) if prose else ()

    def line(self, pieces: Iterable[Piece], context: Context = None, *, pages: bool = True) -> tuple[Part, ...]:
        return tuple(self._parts(pieces, context, self._typesetter(), pages))

    def cell(self, value: Value, type_: Type, place: Place) -> tuple[Part, ...]:
        if isinstance(value, tuple) and type_.table:
            return self.typed(self.evaluation.listed(value), place)
        return tuple(self._value(value, type_, place, self._typesetter(), pages=False))

    def typed(self, text: str, place: Place) -> tuple[Part, ...]:
        if self.evaluation.rules.armies:  # elsewhere it would move the fingerprints of released cards
            text = keep_ratings_together(text)
        return (Text(keep_together(text), place),) if text else ()

    def figure(self, picture: Picture, context: Context, *, is_inline: bool) -> Figure:
        image = image_at(self.evaluation, picture.path)
        missing = f"{self.labels['missing picture']}{self.labels['colon']}{picture.path[:200]}"
        layout = picture.layout
        widths = [layout.width, layout.height * image.width / image.height if image and image.height else 0]
        return Figure(
            image,
            self.line(picture.children, context),
            is_inline,
            None if image else Text(missing, picture.place),
            width=0 if layout.share else round(min(filter(None, widths), default=0), 2),  # it keeps its proportions
            share=layout.share,
            placing="" if is_inline else layout.placing,
        )

    def link(self, id_: str, place: Place, *, pages: bool = False, in_brackets: bool = False) -> RuleLink:
        if not (rule := self._outline.get(id_)):
            found = self.evaluation.outline.find(id_)
            rule = self._outline.get(found.section.id) or replace(found, number="")
        title = without_notes(rule.section.title.pieces) if rule.section.title else ()
        label = rule.number or plain_text(self.evaluation, title, None).strip()
        anchor = f"rule-{rule.section.id}" if rule.section.id in self.anchors else ""
        if not (anchor and pages and self._is_book):
            return RuleLink(Text(label, place), anchor)
        return RuleLink(Text(label, place), anchor, "comma" if in_brackets else "brackets")

    def _typesetter(self) -> Typesetter:
        return Typesetter(self.evaluation.rules.about.language)

    def _parts(self, pieces: Iterable[Piece], context: Context, setter: Typesetter, pages: bool) -> Iterator[Part]:
        for piece, following in pairwise([*pieces, None]):
            match piece:
                case Words(text, place):
                    yield Text(setter.set(text, leads_to_number=isinstance(following, Reference)), place)
                    yield from [CELL_BREAK] if isinstance(piece, CellBreak) else []
                case Insert():
                    yield from self._insert(piece, context, setter, pages)
                case Reference(id_, place):
                    setter.skip("0")
                    yield self.link(id_, place, pages=pages, in_brackets=setter.open_brackets > 0)
                case Picture():
                    yield self.figure(piece, context, is_inline=True)
                case Element("footnote", children):
                    yield Tag("footnote", self.line(children, context))
                case Element("code", children):
                    words = (child for child in children if isinstance(child, Words))
                    yield Tag("code", tuple(Text(setter.skip(word.text), word.place) for word in words))
                case Element(tag, children):
                    setter.skip("\n" if tag == "br" else "")
                    inside = tuple(self._parts(children, context, setter, pages))
                    yield self._worded_link(piece, inside, pages) if tag == "a" else Tag(tag, inside)

    def _worded_link(self, link: Element, words: tuple[Part, ...], pages: bool) -> Tag:
        """Nobody can click on paper, so a book gives the rule's number too: once in each rule that links to it."""
        href = link.attributes["href"]
        target = self._outline.led_to(link)
        if not (target and target.id in self.anchors):
            is_on_the_web = re.match(r"(?i)https?://[\w.-]+(?:[/:?#]|$)|mailto:", href)
            return Tag("a", words, address=href if is_on_the_web else "")
        number = self._outline.nearest_numbers.get(target.id, "")
        is_told = number in self.numbers_given or number in re.findall(r"\w+(?:\.\w+)*", plain(words))
        self.numbers_given.add(number)
        is_due = pages and self._is_book and not is_told and any(map(str.isalnum, plain(words)))
        return Tag("a", words, address=f"#rule-{target.id}", rule_number=number if is_due else "")

    def _insert(self, insert: Insert, context: Context, setter: Typesetter, pages: bool) -> Iterator[Part]:
        node = self.evaluation.program.compile(insert.formula, owner_of(context))
        try:
            value = self.evaluation.run(node, context)
        except Mistake as mistake:
            if not self.evaluation.is_for_want_of_entries(mistake, node):
                raise
            value = None
        if value is None and self.evaluation.awaits_entries(node):
            yield Text(setter.skip(_NOTHING_YET), insert.place)
            return
        parts = tuple(self._value(value, node.type, insert.place, setter, pages))
        if node.type.kind is Kind.NUMBER:
            setter.bind_next_word()
        amendments = [id_ for id_ in self.origins.of_result(node, context) if id_ != insert.place.amendment]
        self.amendments_met += amendments
        yield from [Tag("span", parts, "amended")] if amendments else parts

    def _value(self, value: Value, type_: Type, place: Place, setter: Typesetter, pages: bool) -> Iterator[Part]:
        for part in value.parts if isinstance(value, Passage) else [plain_value(self.evaluation, value, type_)]:
            if isinstance(part, str):
                yield from self.typed(setter.skip(part), place)
                continue
            with self._quoting.inside(part):
                yield from self._parts(part.prose.pieces, part.context, setter, pages)


class Origins:
    def __init__(self, evaluation: Evaluation, labels: Mapping[str, str], *, shown: bool) -> None:
        self._evaluation, self._labels = evaluation, labels
        self._amended = {
            symbol
            for symbol, field in (evaluation.program.fields.items() if shown and evaluation.rules.applied else ())
            if _of_formula(field) or any(cell.place.amendment for cell in evaluation.typed_cells(symbol))
        }
        self.shown = shown

    def of_result(self, node: Node, context: Context) -> list[str]:
        """The amendments that set something which this formula reads, this time."""
        if not self._amended or self._amended.isdisjoint(self._evaluation.program.sources(node)[0]):
            return []
        places = (step.place for step in trace(self._evaluation, node, context).walk())
        return [place.amendment for place in places if place and place.amendment]

    def of_cell(self, symbol: Symbol, row: RowRef) -> str | None:
        """The amendment that typed this cell, or gave its column's formula."""
        if symbol not in self._amended:
            return None
        cell = self._evaluation.typed_cell(symbol, row)
        return cell.place.amendment if cell else _of_formula(self._evaluation.program.fields[symbol])

    def of_values_read(self, symbol: Symbol) -> list[str]:
        """The amendments that set a value from which this column is computed."""
        program, cells = self._evaluation.program, self._evaluation.rules.value_cells
        node = program.nodes.get(symbol) if self._amended else None
        read = sorted(its for its in program.sources(node)[0] & self._amended if its.owner == VALUES) if node else []
        found = (
            cells[its.name].place.amendment if its.name in cells else _of_formula(program.fields[its]) for its in read
        )
        return list(filter(None, found))

    def notes(self, changes: Mapping[str, Iterable[str]]) -> tuple[Tag, ...]:
        """A line for each amendment, with what it changed if that is given."""
        rules = self._evaluation.rules
        return tuple(
            self._note(rules.amendments[id_], list(dict.fromkeys(changes[id_])))
            for id_ in rules.applied
            if id_ in changes and self.shown
        )

    def _note(self, amendment: Amendment, changed: list[str]) -> Tag:
        text = f"{self.kind_and_date(amendment)}{self._labels['colon']}{amendment.title}"
        if changed:
            text += f" ({', '.join(changed[:8])}{', …' if len(changed) > 8 else ''})"
        return Tag("p", (Text(keep_together(text), amendment.place),), "origin")

    def kind_and_date(self, amendment: Amendment) -> str:
        day = self._evaluation.writer.date(amendment.date) if amendment.date else ""
        rules = self._evaluation.rules
        start = rules.starts.get(amendment.id) if amendment.id in rules.applied else amendment.from_turn
        turn = "" if start is None else about_turn(rules, self._labels, "from", start)
        return ", ".join(filter(None, [self._labels[amendment.kind], day, turn]))


def about_turn(rules: RuleSet, labels: Mapping[str, str], key: str, turn: int) -> str:
    """`key` is `from` or `before`. Where turns are years or battles, they go by their column's label."""
    names = {table.columns[table.turn].label for table in rules.tables.values() if table.turn and table.turn != "turn"}
    if len(names) != 1 or fold(name := names.pop()) in ("turn", "tour"):
        return labels[f"{key} turn"].replace("{}", str(turn))
    return labels[f"{key} named turn"].replace("{}", f"{name} {turn}")


def _of_formula(field: Field) -> str | None:
    return field.formula.place.amendment if field.formula else None
