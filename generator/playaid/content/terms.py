"""The terms that tables declare, and the ways in which prose may spell them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playaid.base.diagnostics import Place
from playaid.base.spelling import fold, natural_order, slug
from playaid.content.lines import Lines
from playaid.content.model import Part, Spelling, plain
from playaid.formula.counts import PLACEHOLDER
from playaid.formula.types import Owner, Symbol

_PLURALS = (
    (r"(?<=\w[^\We])aux\b", "al"),
    (r"(?<=\w\w)y\b", "ie"),
    (r"(?<=ch|sh|ss|\wx)es?\b", ""),
    (r"(?<=\w{3})[sx]\b", ""),
)


@dataclass(frozen=True)
class Term:
    name: str
    place: Place
    abbreviation: str = ""
    definition: tuple[Part, ...] = ()
    also: tuple[str, ...] = ()
    anchor: str = ""  # of its definition
    is_keyword: bool = False  # other tables list it in their cells


def read_terms(lines: Lines) -> list[Term]:
    evaluation, types, terms = lines.evaluation, lines.evaluation.schema.types, []
    listed = {
        its.table for symbol, its in types.items() if symbol.owner.kind == "table" and symbol.owner.name != its.table
    }
    taken = Counter[str]()
    for table in evaluation.rules.tables.values():
        if not (its := table.terms):
            continue
        columns, owner = (its.term, its.abbreviation, its.definition, its.also), Owner("table", table.name)
        for row, typed in zip(evaluation.rows(table.name), table.rows, strict=True):
            name, abbreviation, definition, also = (
                lines.cell(evaluation.member(row, column), types[Symbol(owner, column)], typed.place) if column else ()
                for column in columns
            )
            spellings = tuple(filter(None, map(str.strip, plain(also).split(","))))
            taken[stem := slug(_unrated(plain(name)))] += 1
            anchor = f"term-{stem}" + f"_{taken[stem]}" * (taken[stem] > 1) if definition else ""
            term = Term(
                plain(name), typed.place, plain(abbreviation), definition, spellings, anchor, table.name in listed
            )
            terms += [term] if name else []
    return sorted(terms, key=lambda term: natural_order(term.name))


def spellings_of(terms: Sequence[Term]) -> Iterator[Spelling]:
    """Of those with a definition. `Ford (shallow)` is also `Ford`, unless another term is. None is a lone letter."""
    defined = [term for term in terms if term.anchor]
    shorts = [_before_brackets(_unrated(term.name)) for term in defined]
    uses = Counter(map(fold, shorts))
    for term, short in zip(defined, shorts, strict=True):
        names = [_unrated(term.name), short * (uses[fold(short)] == 1), *term.also]
        for words in dict.fromkeys([*names, term.abbreviation * term.abbreviation.isupper()]):
            if len(words) > 1:
                yield Spelling(words, term.anchor, term.is_keyword, bool(PLACEHOLDER.search(term.name)))


def _unrated(name: str) -> str:
    """`Pierce (X)` is `Pierce`, and `Anti-X` is `Anti`."""
    found = PLACEHOLDER.search(name)
    return (name[: found.start()].rstrip(" \u00a0(-") or name[found.end() :].strip()) if found else name


def _before_brackets(name: str) -> str:
    return name.partition("(")[0].strip()


def stems(text: str) -> list[str]:
    """Words without their plural: `généraux alliés` is `général allié`."""
    text = fold(text)
    for ending, singular in _PLURALS:
        text = re.sub(ending, singular, text)
    return re.findall(r"[^\W\d]+|\d+", text)
