"""A rulebook or a sheet, resolved from its first line to its last annex."""

from collections.abc import Callable, Iterable, Iterator

from playaid.content import annexes, terms
from playaid.content.blocks import Blocks
from playaid.content.dated_changes import changes_in_campaign
from playaid.content.lines import Lines
from playaid.content.model import Cover, Heading, Part, Publication, Stamp, Text, fingerprint
from playaid.content.options import optional_rules
from playaid.content.turns import about_turn
from playaid.content.typography import keep_together
from playaid.diagnostics import Place
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Amendment, Document, Image, RuleSet
from playaid.rules.outline import Rule
from playaid.rules.prose import Picture

WithOption = Callable[[str], Evaluation]

_ROOM_IN_STAMP = 100  # letters
_TURNS_IN_STAMP = 2


def resolve(evaluation: Evaluation, document: Document, with_option: WithOption) -> Publication:
    outline, is_book = evaluation.outline.of(document), document.kind == "rulebook"
    lines = Lines(evaluation, {rule.section.id for rule in outline}, is_book=is_book)
    blocks = Blocks(lines)
    sections = [(rule, blocks.section(rule)) for rule in outline]
    body = [part for _, parts in sections for part in parts]
    if document.shows_every_table:
        unshown = [
            its.name
            for its in evaluation.rules.tables.values()
            if its.name not in blocks.tables_shown and not its.terms
        ]
        tables = [blocks.whole_table(name) for name in unshown]
        body += _annex(lines, "tables", tables, document.place) if body else tables
    if is_book:
        for label, parts in _annexes(lines, document, sections, with_option):
            body += _annex(lines, label, parts, document.place)
    elif changes := list(changes_in_campaign(lines, document)):
        level = min((part.depth for part in body if isinstance(part, Heading)), default=1)
        body += [Heading(lines.typed(lines.labels["dated changes"], document.place), level, "annex-changes"), *changes]
    cover, about = _cover(lines, document), evaluation.rules.about
    stamp = stamp_of(lines, fingerprint((cover, body)))
    return Publication(document, about.language, about.labels, about.theme, cover, tuple(body), stamp)


def _annexes(
    lines: Lines, document: Document, sections: list[tuple[Rule, list[Part]]], with_option: WithOption
) -> Iterator[tuple[str, Iterable[Part]]]:
    known = terms.read_terms(lines)
    yield "rulings", annexes.rulings(lines)
    yield "options", optional_rules(lines, document, with_option)
    yield "amendments", annexes.amendments_applied(lines)
    yield "glossary", terms.glossary(lines, known)
    yield "abbreviations", terms.abbreviations(lines, known)
    if document.has_index or (known and document.has_index is None):
        yield "index", terms.index(lines, known, sections)
    yield "credits", annexes.credits(lines)


def _annex(lines: Lines, label: str, parts: Iterable[Part], place: Place) -> list[Part]:
    content = list(parts)
    return [Heading(lines.typed(lines.labels[label], place), 1, f"annex-{label}"), *content] if content else []


def _cover(lines: Lines, document: Document) -> Cover:
    rules, about = lines.evaluation.rules, lines.evaluation.rules.about

    def text(words: str) -> Text:
        return Text(keep_together(words), document.place.at(1))

    is_book = document.kind == "rulebook"
    return Cover(
        text(about.title),
        text(about.subtitle) if about.subtitle else None,
        text(document.title or lines.labels[document.kind]),
        text(lines.evaluation.writer.list(about.authors)) if about.authors and is_book else None,
        lines.line(about.description.pieces, pages=False) if about.description and is_book else (),
        cover_picture(rules) if is_book else None,
    )


def cover_picture(rules: RuleSet) -> Image | None:
    pieces = rules.about.cover.pieces if rules.about.cover else ()
    return next((rules.images.get(piece.path) for piece in pieces if isinstance(piece, Picture)), None)


def stamp_of(lines: Lines, content_fingerprint: str) -> Stamp:
    rules, labels = lines.evaluation.rules, lines.labels
    return Stamp(
        f"{labels['version']} {rules.about.version}" if rules.about.version else "",
        lines.evaluation.writer.date(rules.about.date) if rules.about.date else "",
        _amendments_in_brief(lines),
        content_fingerprint,
    )


def _amendments_in_brief(lines: Lines) -> str:
    """Their titles or, if that is long, the errata as a count and the others without what they include."""
    rules = lines.evaluation.rules

    def dated(words: str, amendments: list[Amendment]) -> str:
        starts = sorted({rules.starts[its.id] for its in amendments if its.id in rules.starts})
        turns = ", ".join(about_turn(rules, lines.labels, "from", start) for start in starts[-_TURNS_IN_STAMP:])
        return f"{words} ({turns})" if turns else words

    applied = [rules.amendments[id_] for id_ in rules.applied]
    titles = [dated(amendment.title, [amendment]) for amendment in applied]
    if len("".join(titles)) > _ROOM_IN_STAMP:
        errata = [amendment for amendment in applied if amendment.kind == "erratum"]
        implied = {id_ for amendment in applied for id_ in amendment.includes}
        counted = f"{len(errata)} {lines.labels['errata']}"
        titles = [dated(counted if len(errata) > 1 else errata[0].title, errata)] if errata else []
        titles += [dated(its.title, [its]) for its in applied if its.kind != "erratum" and its.id not in implied]
    return f"{lines.labels['with']}{lines.labels['colon']}{' + '.join(titles)}" if titles else ""
