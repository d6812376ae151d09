"""What an errata page gives after the rules: rulings, new numbers, and the rest by name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from playaid.content.lists import listed
from playaid.content.model import Part, Tag
from playaid.diagnostics import Place
from playaid.versions.errata_rules import Entry, tables_in
from playaid.versions.labels import Labels, words
from playaid.versions.model import Change
from playaid.versions.reading import Reading
from playaid.versions.side_by_side import across, side_by_side


def rulings(changes: Sequence[Change], new: Reading, labels: Labels) -> Iterator[Part]:
    """The new ones, then those that are changed or gone."""
    order = {id_: at for at, id_ in enumerate(new.outline)}
    ruled = (change for change in changes if change.what == "ruling")
    for change in sorted(ruled, key=lambda its: (its.before is not None, order.get(its.rule, len(order)))):
        lead: tuple[Part, ...] = ()
        if change.rule in new.outline:
            lead = (Tag("span", (new.lines.link(change.rule, Place(".")),), "number"), *words(" "))
        question, *answer = change.after or change.before or ()
        assert isinstance(question, Tag)
        question = replace(question, children=(*lead, *question.children))
        notes = new.notes_on([change])
        if change.before is None:
            yield Tag("div", (question, *notes, *answer), "entry")
        else:
            yield from across([question, *notes, *side_by_side(change.before[1:], (change.after or ())[1:], labels)])


def by_name(changes: Iterable[Change], entries: Iterable[Entry], new: Reading, labels: Labels) -> Iterator[Part]:
    """Not what players meet in the new text, as they do a new value, nor the author's own checks."""
    printed = {name for entry in entries for name in tables_in(entry.parts)}
    by_amendments: dict[tuple[str, ...], list[Change]] = {(): []}
    for change in changes:
        is_met = change.what in ("value", "picture") or (change.what == "table" and change.id in printed)
        needs_no_name = change.what in ("example", "row", "ruling") or (change.what, _how(change)) == (
            "picture",
            "removed",
        )
        if not needs_no_name and not (_how(change) == "added" and is_met):
            by_amendments.setdefault(change.amendments, []).append(change)
    for amendments, group in by_amendments.items():
        lists = _by_sort(group, labels)
        yield from [Tag("div", (*new.notes_on(group), *lists), "entry")] if amendments else lists


def _by_sort(changes: Iterable[Change], labels: Labels) -> list[Part]:
    groups: dict[str, list[str]] = {}
    for change in changes:
        groups.setdefault(f"{labels[f'of {change.what}']} ({labels[_how(change)]})", []).append(_name(change, labels))
    return [_names(lead, names, labels) for lead, names in groups.items()]


def _how(change: Change) -> str:
    return "added" if change.before is None else "removed" if change.after is None else "revised"


def _name(change: Change, labels: Labels) -> str:
    if change.what == "from_turn":
        return f"{change.label} ({new_turn(change, labels)})"
    return labels[f"cover {change.id}"] if change.what == "cover" else change.label or change.id


def new_turn(change: Change, labels: Labels) -> str:
    old, new = (
        labels["since turn"].format(turn=its) if its else labels["since start"] for its in (change.old, change.new)
    )
    return labels["no longer"].format(old=old, new=new)


def renumbered(old: Reading, new: Reading, labels: Labels) -> Iterator[Part]:
    kept = ((old.outline[id_].number, rule.number) for id_, rule in new.outline.items() if id_ in old.outline)
    if moves := [f"{was}\u00a0→\u00a0{now}" for was, now in kept if was and now and was != now]:
        yield _names(labels["renumbered"], moves, labels)


def _names(lead: str, names: Sequence[str], labels: Labels) -> Tag:
    return Tag("p", (Tag("strong", words(lead)), *words(f"{labels['colon']}{listed(names, labels)}.")), "names")
