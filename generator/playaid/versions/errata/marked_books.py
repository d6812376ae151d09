"""The new rulebook, with a bar beside all that has changed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from playaid.content.footnotes import without_notes
from playaid.content.model import Figure, Heading, Part, PrintedTable, Publication, Tag, cells_in_full, plain, rewritten
from playaid.content.typography import listed
from playaid.versions.diff.alignment import ids_by_text, match_rows
from playaid.versions.diff.version import gist
from playaid.versions.errata.side_by_side import Labels, Pair, block_key, blocks_of, marked, pair_blocks, words

_UNMARKED = ("annex-index", "annex-amendments", "annex-options")  # they follow from the rest


def marked_book(old: Publication, new: Publication, old_version: str) -> Publication:
    """It keeps the book's stamp: it says the same."""
    labels, before, after = new.labels["errata"], _sections(old), _sections(new)
    ids = ids_by_text(_texts(before), _texts(after))
    before = {ids[anchor]: parts for anchor, parts in before.items()}
    removed: dict[str, list[Part]] = {}
    previous = ""
    for anchor, parts in before.items():
        if anchor in after:
            previous = anchor
        elif anchor.startswith("rule-"):
            note = f"{labels['removed rule']}{labels['colon']}{plain(without_notes(parts[:1]))}"
            removed.setdefault(previous, []).append(_removal(note))
    body: list[Part] = []
    for anchor, parts in after.items():
        is_unmarked = anchor in _UNMARKED or (anchor.startswith("option-") and "annex-options" not in before)
        body += parts if is_unmarked else _marked_section(before.get(anchor, []), parts, labels)
        body += removed.get(anchor, [])
    key = labels["marked since"].format(old=old_version) if old_version else labels["marked key"]
    document = replace(new.cover.document, text=f"{new.cover.document.text}, {labels['marked']}")
    description = (*new.cover.description, Tag("span", words(key), "marked-key"))
    return replace(new, cover=replace(new.cover, document=document, description=description), body=tuple(body))


def _sections(book: Publication) -> dict[str, list[Part]]:
    sections: dict[str, list[Part]] = {"": []}
    section = sections[""]
    for part in _without_marks_of_amendments(book.body):
        if isinstance(part, Heading):
            section = sections.setdefault(part.anchor, [])
        section.append(part)
    return sections


def _without_marks_of_amendments(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Their underlining and their bars would be taken for those of changes."""

    def unmarked(part: Part) -> Iterable[Part]:
        if isinstance(part, Tag) and part.role == "amended":
            return part.children
        role = {"appended": "", "origin": "origin unbarred"}.get(part.role) if isinstance(part, Tag) else None
        return [replace(part, role=role) if isinstance(part, Tag) and role is not None else part]

    return rewritten(parts, unmarked)


def _texts(sections: Mapping[str, list[Part]]) -> dict[str, str]:
    return {anchor: gist(parts[1:] or parts) if anchor else "" for anchor, parts in sections.items()}


def _marked_section(old: list[Part], new: list[Part], labels: Labels) -> Iterator[Part]:
    if gist(old) == gist(new):
        yield from new
        return
    notes = [part for part in new if _is_note(part)]
    before, after = (list(blocks_of(part for part in side if not _is_note(part))) for side in (old, new))
    known, kept = set(map(block_key, before)), set(map(block_key, after))
    for are_same, run in groupby(pair_blocks(before, after), lambda pair: pair.is_same):
        pairs = list(run)
        for pair in pairs:
            if pair.new:
                yield pair.new if are_same or block_key(pair.new) in known else _barred(pair, labels)
        if not any(pair.new for pair in pairs) and any(pair.old and block_key(pair.old) not in kept for pair in pairs):
            yield _removal(labels["removed text"])
    yield from notes


def _is_note(part: Part) -> bool:
    return isinstance(part, Tag) and part.role.startswith("origin")


def _removal(note: str) -> Tag:
    return Tag("div", (Tag("p", words(f"[{note}]"), "removal"),), "changed")


def _barred(pair: Pair, labels: Labels) -> Part:
    old, new = pair.old, pair.new
    assert new
    if isinstance(new, PrintedTable) and isinstance(old, PrintedTable) and _heads(old) == _heads(new):
        return _barred_lines(old, new, labels)
    if isinstance(new, PrintedTable | Figure | Heading):
        return replace(new, is_changed=True)
    return Tag("div", marked([old], [new])[1] if old else (new,), "changed")


def _heads(table: PrintedTable) -> str:
    return gist([replace(table, lines=())])


def _barred_lines(old: PrintedTable, new: PrintedTable, labels: Labels) -> PrintedTable:
    rows, new_rows = ([line for line in table.lines if not line.is_group] for table in (old, new))
    said, now_said = cells_in_full(rows), cells_in_full(new_rows)
    before, after = ([list(map(gist, cells)) for cells in side] for side in (said, now_said))
    pairs, lines = match_rows(before, after), []
    for at, line in enumerate(new_rows):
        if at not in pairs:
            lines.append(replace(line, is_changed=True))
        elif before[pairs[at]] == after[at]:
            lines.append(line)
        else:
            cells = (marked(*both)[1] for both in zip(said[pairs[at]], line.cells, strict=True))
            lines.append(replace(line, cells=tuple(cells), is_changed=True))
    kept = set(pairs.values())
    gone = [plain(without_notes(cells[0])) for at, cells in enumerate(said) if at not in kept]
    notes = [_removal(f"{labels['removed lines']}{labels['colon']}{listed(gone, labels)}")] if gone else []
    waiting = iter(lines)
    among_groups = tuple(line if line.is_group else next(waiting) for line in new.lines)
    return replace(new, lines=among_groups, notes=(*notes, *new.notes))
