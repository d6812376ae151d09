"""What a version says of each value, calculator, rule, ruling, example, picture and document, by its id."""

from collections.abc import Collection, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from playaid.base.diagnostics import AlreadyReported, Mistake, Place
from playaid.content.fingerprints import digest, fingerprint
from playaid.content.footnotes import without_notes
from playaid.content.model import Figure, Part, Tag, rewritten
from playaid.documents import kind_of
from playaid.figures.drawing import image_at
from playaid.formula.types import UNKNOWN, VALUES, Owner, Symbol
from playaid.rules.figures import Shape, Step
from playaid.rules.model import Ruling
from playaid.rules.prose import Formula, Prose
from playaid.versions.diff.changes import Statement, Statements
from playaid.versions.diff.settings import calculator_settings, field_settings, statement_of
from playaid.versions.diff.version import Version, as_text, gist


def values(version: Version, old: Version) -> Statements:
    found = {}
    for name, field in version.rules.own_values().items():
        symbol = Symbol(VALUES, name)
        value, source = version.value(symbol), version.rules.value_cells.get(name) or field.formula
        found[version.ids.name(name)] = Statement(
            field.label,
            (version.typed(symbol), version.meanings.of(field.formula)),
            version.result(value),
            version.exact(value),
            version.printed(symbol),
            version.amendments_of(symbol, None, source.place.amendment if source else None, old),
        )
    return found


def value_settings(version: Version) -> Statements:
    return {
        version.ids.name(name): statement_of(field.label, field_settings(version, field), [field.place.amendment])
        for name, field in version.rules.own_values().items()
    }


def calculators(version: Version) -> Statements:
    return {
        version.ids.name(name): statement_of(its.title, calculator_settings(version, its), [its.place.amendment])
        for name, its in version.rules.calculators.items()
    }


def rules(version: Version) -> Statements:
    found = {}
    for id_, rule in version.outline.items():
        section, parts = rule.section, version.rule_parts(rule)
        quoted = (its for its in version.inserts(section.body) if not its.type.table and not getattr(its, "shown", ()))
        found[id_] = Statement(
            as_text(without_notes(parts[:1])) if section.title else "",
            (version.typed_gist(section.title.pieces if section.title else ()), version.typed_gist(section.body)),
            gist(_without_pictures(parts)),
            as_text(parts),
            parts,
            (*section.amended_by, *version.amendments_behind(quoted)),
        )
    return found


def standing_rulings(version: Version) -> dict[str, Ruling]:
    found: dict[str, Ruling] = {}
    for ruling in version.rules.rulings:
        if not (ruling.rule and version.evaluation.outline.is_removed(ruling.rule)):
            found[_free_id(ruling.question.source, found)] = ruling
    return found


def rulings(version: Version) -> Statements:
    found: Statements = {}
    lines, outline = version.lines, version.evaluation.outline
    for id_, ruling in standing_rulings(version).items():
        question, answer = lines.prose(ruling.question), lines.prose(ruling.answer)
        rule = outline.find(ruling.rule).section.id if ruling.rule else ""
        parts = (Tag("p", question, "question"), Tag("p", answer))
        origin = ruling.answer.place.amendment
        behind = version.amendments_behind(version.inserts((*ruling.question.pieces, *ruling.answer.pieces)))
        found[id_] = Statement(
            as_text(question),
            version.typed_gist(ruling.answer.pieces),
            gist(parts),
            as_text(answer),
            parts,
            (origin, *behind) if origin else behind,
            rule,
        )
    return found


def examples(version: Version) -> Statements:
    """By what they now come to, so a corrected `is` is the knock-on of whatever made it wrong."""
    found: Statements = {}
    for example in version.rules.examples:
        try:
            value, type_ = version.evaluation.compute(example.formula)
        except (Mistake, AlreadyReported):  # `check` says why
            value, type_ = None, UNKNOWN
        parts = version.lines.cell(value, type_, example.place)
        found[_free_id(example.says, found)] = Statement(
            example.says,
            version.meanings.of(example.formula),
            version.result(value),
            version.exact(value),
            parts,
            version.amendments_behind([version.evaluation.program.try_compile(example.formula)]),
        )
    return found


def pictures(version: Version) -> Statements:
    return {
        path: Statement(path, digest(image), None, fingerprint(image), (Figure(image, (), is_inline=False),))
        for path, image in version.rules.images.items()
    }


def figures(version: Version) -> Statements:
    found = {}
    for name, plan in version.rules.figures.items():
        if image := image_at(version.evaluation, f"figures/{name}.yaml"):
            shapes = fingerprint(sorted(its.strip() for its in image.data.split(b"<")))  # since rows may move
            typed = digest(_as_meant(version, plan, VALUES))
            found[name] = Statement(name, typed, shapes, shapes, (Figure(image, (), is_inline=False),))
    return found


def documents(version: Version) -> Statements:
    """Only that they exist: what they say is for their fingerprints to tell."""
    return {id_: Statement(its.title or id_, None, None, its.kind) for id_, its in version.rules.documents.items()}


def layouts(version: Version) -> Statements:
    """That of each document that has one."""
    found = {}
    for id_, document in version.rules.documents.items():
        if layout := kind_of(document).layout_of(document):
            name, own = layout
            found[id_] = Statement(document.title or id_, own or name, None, f"{name} {own}".strip())
    return found


def cover(version: Version) -> Statements:
    """Not the version and its date: they are how two versions are told apart, not how they differ."""
    about, lines = version.rules.about, version.lines
    said = {
        "title": about.title,
        "subtitle": about.subtitle,
        "authors": ", ".join(about.authors),
        "description": as_text(lines.prose(about.description)),
        "credits": as_text(Tag("p", lines.prose(credit)) for credit in about.credits),
    }
    return {name: Statement(name, text, None, text) for name, text in said.items() if text}


def _as_meant(version: Version, held: Any, owner: Owner) -> object:
    """A figure's plan or a part of it, with what each formula means."""
    match held:
        case Formula():
            return version.meanings.of(held, owner)
        case Prose():
            return version.typed_gist(held.pieces, owner)
        case tuple() if type(held) is tuple:
            return [_as_meant(version, its, owner) for its in held]
        case Shape() | Step() if held.each:
            held, owner = replace(held, each=version.ids.name(held.each)), Owner("table", held.each)
    if is_dataclass(held) and not isinstance(held, Place):
        return [_as_meant(version, getattr(held, its.name), owner) for its in fields(held)]
    return held


def _free_id(text: str, taken: Collection[str]) -> str:
    id_ = " ".join(text.split())
    return f"{id_} ({len(taken) + 1})" if id_ in taken else id_


def _without_pictures(parts: Iterable[Part]) -> tuple[Part, ...]:
    """They are compared by themselves."""
    return rewritten(parts, lambda part: [replace(part, image=None) if isinstance(part, Figure) else part])
