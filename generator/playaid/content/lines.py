"""What stands inside a line: words, values, references and small pictures."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from playaid.base.diagnostics import Mistake, Place
from playaid.content.model import CELL_BREAK, Figure, Part, RuleLink, Tag, Text
from playaid.content.origins import Origins
from playaid.content.typography import Typesetter, keep_together
from playaid.figures.drawing import image_at
from playaid.formula.types import Kind, Type
from playaid.formula.values import Passage, Value
from playaid.rules.evaluation import Context, Evaluation, owner_of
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
        self.anchors, self._is_book, self._outline = anchors, is_book, outline or evaluation.outline
        self._quoting = Quoting()

    def prose(self, prose: Prose | None, context: Context = None) -> tuple[Part, ...]:
        return self.line(prose.pieces, context) if prose else ()

    def line(self, pieces: Iterable[Piece], context: Context = None, *, pages: bool = True) -> tuple[Part, ...]:
        return tuple(self._parts(pieces, context, self._typesetter(), pages))

    def cell(self, value: Value, type_: Type, place: Place) -> tuple[Part, ...]:
        if isinstance(value, tuple) and type_.table:  # as "A and B", a choice between them would mislead
            return self.typed(", ".join(map(self.evaluation.name_of, value)), place)
        return tuple(self._value(value, type_, place, self._typesetter(), pages=False))

    def typed(self, text: str, place: Place) -> tuple[Part, ...]:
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
        rule = self._outline.get(id_) or replace(self.evaluation.outline.find(id_), number="")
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
                    yield Tag(tag, inside, address=self._address(piece.attributes.get("href", "")))

    def _address(self, href: str) -> str:
        """A link to another file leads nowhere on paper, and would carry this machine's path into the PDF."""
        if href.startswith("#") and (rule := self._outline.get(href)) and rule.section.id in self.anchors:
            return f"#rule-{rule.section.id}"
        return href if re.match(r"(?i)https?://[\w.-]+(?:[/:?#]|$)|mailto:", href) else ""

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
