"""The rules' prose as plain lines, for the checks that read it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import filterfalse, groupby
from weakref import WeakKeyDictionary

from playaid.base.diagnostics import AlreadyReported, Mistake, Place, budget
from playaid.formula.types import Kind, RowRef
from playaid.rules.evaluation import Context, Evaluation, owner_of
from playaid.rules.plain_results import plain_text
from playaid.rules.prose import Element, Insert, Piece, Words, is_block, is_note, pieces_in

# Stands for what is not to be read as words: code, a table, a formula that fails.
_OPAQUE = "\ufffc"
_DIGITS = re.compile(r"\d+|[½¼¾⅓⅔]")


@dataclass(frozen=True)
class Paragraph:
    text: str
    starts: tuple[int, ...]
    pieces: tuple[Piece, ...]  # each begins at its own start in the text
    is_example: bool

    def _piece_at(self, offset: int) -> Piece:
        return self.pieces[bisect_right(self.starts, offset) - 1]

    def place_at(self, offset: int) -> Place:
        return self._piece_at(offset).place

    def is_typed_at(self, offset: int) -> bool:
        return isinstance(self._piece_at(offset), Words)


_READ: WeakKeyDictionary[Evaluation, list[tuple[Paragraph, bool]]] = WeakKeyDictionary()  # several checks ask


def paragraphs(evaluation: Evaluation, *, rules_only: bool = False) -> list[Paragraph]:
    """Rulings, credits and reasons often quote an older text, so `rules_only` leaves them out."""
    if evaluation not in _READ:
        _READ[evaluation] = list(_all_paragraphs(evaluation))
    return [paragraph for paragraph, is_rule in _READ[evaluation] if is_rule or not rules_only]


def _all_paragraphs(evaluation: Evaluation) -> Iterator[tuple[Paragraph, bool]]:
    bodies = {id(section.body) for section in evaluation.rules.sections()}
    for owner, index, passage in evaluation.rules.passages():
        context = None if index is None else RowRef(owner.name, index)
        if context or owner.kind == "values":
            is_rule = id(passage) in bodies or index is not None
            yield from ((its, is_rule) for its in _paragraphs(evaluation, passage, context, is_example=False))


def _paragraphs(
    evaluation: Evaluation, pieces: Iterable[Piece], context: Context, *, is_example: bool
) -> Iterator[Paragraph]:
    for are_blocks, run in groupby(pieces, is_block):
        if not are_blocks:
            line = list(run)
            notes = (its.children for its in pieces_in(line) if isinstance(its, Element) and is_note(its))
            for leaves in filter(None, (list(_leaves(its)) for its in (line, *notes))):
                yield _paragraph(evaluation, leaves, context, is_example)
            continue
        for block in run:
            if isinstance(block, Element) and block.tag != "pre":
                inside = is_example or block.attributes.get("class") in ("example", "exemple")
                yield from _paragraphs(evaluation, block.children, context, is_example=inside)


def _leaves(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A footnote is no part of the sentence that cites it."""
    for piece in filterfalse(is_note, pieces):
        if isinstance(piece, Element) and piece.children and piece.tag not in ("code", "s", "sup", "sub"):
            yield from _leaves(piece.children)
        else:
            yield piece


def _paragraph(evaluation: Evaluation, pieces: list[Piece], context: Context, is_example: bool) -> Paragraph:
    texts, starts, end = [], [], 0
    for piece in pieces:
        text = "\n" if isinstance(piece, Element) and piece.tag == "br" else _OPAQUE
        if isinstance(piece, Words):
            text = piece.text or _OPAQUE
        elif isinstance(piece, Insert) and _prints_in_line(evaluation, piece, context):
            with suppress(Mistake, AlreadyReported):
                text = plain_text(evaluation, [piece], context) or _OPAQUE
        texts.append(text)
        starts.append(end)
        end += len(text)
    whole = "".join(texts)
    budget.spend(budget.CELL * _DIGITS.subn("", whole)[1], pieces[0].place)  # the checks stop at each number
    return Paragraph(whole, tuple(starts), tuple(pieces), is_example)


def _prints_in_line(evaluation: Evaluation, insert: Insert, context: Context) -> bool:
    node = evaluation.program.try_compile(insert.formula, owner_of(context))
    return node is not None and node.type.kind is not Kind.VIEW
