"""What a version says of each value, calculator, rule, ruling, example and picture, by its id."""

from collections.abc import Collection, Container
from dataclasses import fields, is_dataclass, replace
from typing import Any

from playaid.base.diagnostics import AlreadyReported, Mistake, Place
from playaid.content.fingerprints import digest, fingerprint
from playaid.content.footnotes import without_notes
from playaid.content.model import Figure, Tag
from playaid.documents import kind_of
from playaid.figures.drawing import image_at
from playaid.formula.types import UNKNOWN, VALUES, Owner, Symbol
from playaid.rules.figures import Shape, Step
from playaid.rules.model import Ruling
from playaid.rules.prose import Formula, Prose
from playaid.versions.diff.changes import Statement
from playaid.versions.diff.settings import of_calculator, of_field, statement_of
from playaid.versions.diff.version import Reading, as_text, without_pictures, wording

Statements = dict[str, Statement]


def values(reading: Reading, known: Container[str]) -> Statements:
    """`known` are the amendments that the old version applies too: behind their formulas, a newer one may stand."""
    found = {}
    for name, field in reading.rules.values.items():
        symbol = Symbol(VALUES, name)
        value, source = reading.value(symbol), reading.rules.value_cells.get(name) or field.formula
        origin = source.place.amendment if source else None
        behind = () if origin and origin not in known else reading.amendments_behind(reading.formulas_of(symbol))
        found[reading.ids.name(name)] = Statement(
            field.label,
            (reading.typed(symbol), reading.formulas.meaning(field.formula)),
            reading.result(value),
            reading.exact(value),
            reading.printed(symbol),
            (origin, *behind) if origin else behind,
        )
    return found


def value_settings(reading: Reading) -> Statements:
    return {
        reading.ids.name(name): statement_of(field.label, of_field(reading, field), [field.place.amendment])
        for name, field in reading.rules.values.items()
    }


def calculators(reading: Reading) -> Statements:
    return {
        reading.ids.name(name): statement_of(its.title, of_calculator(reading, its), [its.place.amendment])
        for name, its in reading.rules.calculators.items()
    }


def rules(reading: Reading) -> Statements:
    found = {}
    for id_, rule in reading.outline.items():
        section, parts = rule.section, reading.rule_parts(rule)
        quoted = (
            node for node in reading.inserts(section.body) if not node.type.table and not getattr(node, "shown", ())
        )
        found[id_] = Statement(
            as_text(without_notes(parts[:1])) if section.title else "",
            (reading.typed_wording(section.title.pieces if section.title else ()), reading.typed_wording(section.body)),
            wording(without_pictures(parts)),
            as_text(parts),
            parts,
            (*section.amended_by, *reading.amendments_behind(quoted)),
        )
    return found


def standing_rulings(reading: Reading) -> dict[str, Ruling]:
    found: dict[str, Ruling] = {}
    for ruling in reading.rules.rulings:
        if not (ruling.rule and reading.evaluation.outline.is_removed(ruling.rule)):
            found[_free_id(ruling.question.source, found)] = ruling
    return found


def rulings(reading: Reading) -> Statements:
    found: Statements = {}
    lines, outline = reading.lines, reading.evaluation.outline
    for id_, ruling in standing_rulings(reading).items():
        question, answer = lines.prose(ruling.question), lines.prose(ruling.answer)
        rule = outline.find(ruling.rule).section.id if ruling.rule else ""
        parts = (Tag("p", question, "question"), Tag("p", answer))
        origin = ruling.answer.place.amendment
        behind = reading.amendments_behind(reading.inserts((*ruling.question.pieces, *ruling.answer.pieces)))
        found[id_] = Statement(
            as_text(question),
            reading.typed_wording(ruling.answer.pieces),
            wording(parts),
            as_text(answer),
            parts,
            (origin, *behind) if origin else behind,
            rule,
        )
    return found


def examples(reading: Reading) -> Statements:
    """By what they now come to, so a corrected `is` is the knock-on of whatever made it wrong."""
    found: Statements = {}
    for example in reading.rules.examples:
        try:
            value, type_ = reading.evaluation.compute(example.formula)
        except (Mistake, AlreadyReported):  # `check` says why
            value, type_ = None, UNKNOWN
        parts = reading.lines.cell(value, type_, example.place)
        found[_free_id(example.says, found)] = Statement(
            example.says,
            reading.formulas.meaning(example.formula),
            reading.result(value),
            reading.exact(value),
            parts,
            reading.amendments_behind([reading.evaluation.program.try_compile(example.formula)]),
        )
    return found


def pictures(reading: Reading) -> Statements:
    return {
        path: Statement(path, digest(image), None, fingerprint(image), (Figure(image, (), is_inline=False),))
        for path, image in reading.rules.images.items()
    }


def figures(reading: Reading) -> Statements:
    found = {}
    for name, plan in reading.rules.figures.items():
        if image := image_at(reading.evaluation, f"figures/{name}.yaml"):
            shapes = fingerprint(sorted(its.strip() for its in image.data.split(b"<")))  # since rows may move
            typed = digest(_as_meant(reading, plan, VALUES))
            found[name] = Statement(name, typed, shapes, shapes, (Figure(image, (), is_inline=False),))
    return found


def _as_meant(reading: Reading, held: Any, owner: Owner) -> object:
    """A figure's plan or a part of it, with what each formula means."""
    match held:
        case Formula():
            return reading.formulas.meaning(held, owner)
        case Prose():
            return reading.typed_wording(held.pieces, owner)
        case tuple() if type(held) is tuple:
            return [_as_meant(reading, its, owner) for its in held]
        case Shape() | Step() if held.each:
            held, owner = replace(held, each=reading.ids.name(held.each)), Owner("table", held.each)
    if is_dataclass(held) and not isinstance(held, Place):
        return [_as_meant(reading, getattr(held, its.name), owner) for its in fields(held)]
    return held


def documents(reading: Reading) -> Statements:
    """Only that they exist: what they say is for their fingerprints to tell."""
    return {id_: Statement(its.title or id_, None, None, its.kind) for id_, its in reading.rules.documents.items()}


def layouts(reading: Reading) -> Statements:
    """That of each document that has one."""
    found = {}
    for id_, document in reading.rules.documents.items():
        if layout := kind_of(document).layout_of(document):
            name, own = layout
            found[id_] = Statement(document.title or id_, own or name, None, f"{name} {own}".strip())
    return found


def cover(reading: Reading) -> Statements:
    """Not the version and its date: they are how two versions are told apart, not how they differ."""
    about, lines = reading.rules.about, reading.lines
    said = {
        "title": about.title,
        "subtitle": about.subtitle,
        "authors": ", ".join(about.authors),
        "description": as_text(lines.prose(about.description)),
        "credits": as_text(Tag("p", lines.prose(credit)) for credit in about.credits),
    }
    return {name: Statement(name, text, None, text) for name, text in said.items() if text}


def _free_id(text: str, taken: Collection[str]) -> str:
    id_ = " ".join(text.split())
    return f"{id_} ({len(taken) + 1})" if id_ in taken else id_
