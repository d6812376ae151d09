"""Prose in another language, a paragraph, list item, heading or cell at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from playaid.diagnostics import Findings
from playaid.formula.types import Kind
from playaid.rules.phrases import WordedProgram
from playaid.rules.prose import CellBreak, Element, Insert, Picture, Piece, Prose, Words, is_block, is_note
from playaid.source.translations.markup import as_markdown, read_translation, words_of
from playaid.source.translations.texts import Texts
from playaid.source.translations.units import Lookup, Unit, has_words

_ROLES = {"li": "List item", "th": "Column heading", "td": "Table cell", "header": "Title of a box"}
_BOXES_TITLED_BY_US = ("example", "exemple", "note", "warning", "attention", "caution", "danger", "important")


class Passages:
    def __init__(self, program: WordedProgram, texts: Texts, lookup: Lookup, findings: Findings) -> None:
        self._program, self._texts, self._lookup, self._findings = program, texts, lookup, findings

    def line(self, prose: Prose, note: str) -> Prose:
        pieces = self._run(prose.pieces, note)
        return prose if pieces == prose.pieces else Prose(pieces, as_markdown(pieces), prose.place)

    def blocks(self, pieces: Sequence[Piece], where: str, role: str = "Paragraph") -> tuple[Piece, ...]:
        made: list[Piece] = []
        for are_blocks, run in groupby(pieces, is_block):
            if are_blocks:
                made += (self._block(block, where, role) for block in run if isinstance(block, Element))
            else:
                made += self._paragraph(list(run), where, role)
        return tuple(made)

    def _block(self, block: Element, where: str, role: str) -> Element:
        place = block.place
        if block.tag == "pre":
            text = self._texts.plain(Unit(words_of(block.children), place, f"Text that prints as typed, {where}"))
            return replace(block, children=(Words(text, place),))
        children = self.blocks(block.children, where, _ROLES.get(block.tag, role))
        is_titled = any(isinstance(its, Element) and its.tag == "header" for its in children[:1])
        if block.tag == "aside" and not is_titled and (word := block.attributes["class"]) not in _BOXES_TITLED_BY_US:
            title = self._texts.plain(Unit(word.capitalize(), place, f"{_ROLES['header']}, {where}"))
            children = (Element("header", (Words(title, place),), place), *children)
        return replace(block, children=children)

    def _paragraph(self, pieces: list[Piece], where: str, role: str) -> Iterator[Piece]:
        """A table or a picture on a line of its own is no part of the sentences around it."""
        crowded = {
            its.place for its in pieces if not isinstance(its, Picture) and as_markdown([its]) not in ("", "<br>")
        }

        def stands_alone(piece: Piece) -> bool:
            if isinstance(piece, Insert) and piece.alone:
                return any(
                    its.type.table or its.type.kind is Kind.VIEW for its in self._program.trees.get(piece.formula, ())
                )
            return isinstance(piece, Picture) and piece.place not in crowded

        for are_alone, run in groupby(pieces, stands_alone):
            if not are_alone:
                yield from self._run(tuple(run), f"{role}, {where}")
                continue
            for piece in run:
                if isinstance(piece, Picture):
                    yield replace(piece, children=self._run(piece.children, f"Caption, {where}"))
                else:
                    yield from self._with_formulas([piece])

    def _run(self, pieces: tuple[Piece, ...], note: str) -> tuple[Piece, ...]:
        text = as_markdown(pieces) if has_words(words_of(pieces)) else ""
        found = self._lookup(Unit(text, pieces[0].place, note, advice=_advice(text, pieces))) if text else None
        pieces = self._with_formulas(pieces)
        if found:
            with self._findings.catching(found.place):
                return read_translation(found, pieces)
        return pieces

    def _with_formulas(self, pieces: Sequence[Piece]) -> tuple[Piece, ...]:
        made: list[Piece] = []
        for before, piece in pairwise([None, *pieces]):
            if isinstance(piece, Insert):
                stem = re.search(r"[^\W\d]+$", before.text[-40:]) if isinstance(before, Words) else None
                formula = self._texts.formula(piece.formula, as_markdown([piece])[:200], stem[0] if stem else "")
                piece = replace(piece, formula=formula)
            elif isinstance(piece, Element) and is_note(piece):
                piece = replace(piece, children=self._run(piece.children, f"Footnote {as_markdown([piece])}"))
            elif isinstance(piece, Element | Picture):
                piece = replace(piece, children=self._with_formulas(piece.children))
            if piece:
                made.append(piece)
        return tuple(made)


def _advice(text: str, pieces: Sequence[Piece]) -> str:
    advice = {
        "Keep each {{ … }} and [[…]] as it is.": "{{" in text or "[[" in text,
        "Keep each [^…] as it is: its note has an entry of its own.": "[^" in text,
        "The original has several lines. Write <br> to end one.": any(isinstance(its, CellBreak) for its in pieces),
    }
    return " ".join(words for words, applies in advice.items() if applies)
