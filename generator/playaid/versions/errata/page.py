"""The errata, as parts that a page or a site can print: the rules, then rulings, new numbers and the rest by name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from playaid.base.diagnostics import Place
from playaid.build.editions import Editions
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.model import Heading, Part, RuleLink, Tag, plain, rewritten
from playaid.content.publications import about_amendment
from playaid.content.typography import listed
from playaid.versions.diff.changes import Change, for_players
from playaid.versions.diff.comparison import compare
from playaid.versions.diff.version import Version, comparable
from playaid.versions.errata.rules import Entry, entries_of, table_of_values, tables_in
from playaid.versions.errata.side_by_side import ELIDED, Labels, across, side_by_side, words

AddressOf = Callable[[str], str]  # from an anchor to the page that holds it, if any does


class _Step(NamedTuple):
    changes: list[Change]
    old: Version
    new: Version


def errata_parts(
    old: Editions,
    new: Editions,
    changes: Sequence[Change],
    to_reprint: Sequence[Part] = (),
    address_of: AddressOf = lambda anchor: "",
) -> tuple[Part, ...]:
    """Headings of depth 1 and 2, with `del` and `ins` around changed words. errata.css names the roles.

    Only what has an address is a link, since a rule may be gone. Footnotes stand in their text, to be compared there.
    """
    before, after = comparable(old.main, new.main)
    changes, labels = _to_tell(changes, after), after.labels
    steps = _by_force(old, new, _Step(changes, before, after))
    binding, proposed = (entries_of(*step) for step in steps)
    entries = [*binding, *proposed]
    values = [([its for its in step.changes if _has_another_result(its)], step.new) for step in steps]
    lists = (*(step for step, _ in values), *(entry.changes for entry in entries))
    told = {(change.what, change.id) for its in lists for change in its}
    told |= {("rule", id_) for id_ in after.in_books}  # without an entry, it reads the same
    told |= {("from_turn", id_) for id_ in after.rules.applied}
    others = [change for change in changes if (change.what, change.id) not in told]
    sections: dict[str, Iterable[Part]] = {
        "amendments made": _amendments(before, after, changes, entries, address_of),
        "reprint": to_reprint,
        "corrections" if proposed else "changes": _rule_by_rule(binding, 0, labels, address_of),
        "proposals": _rule_by_rule(proposed, len(binding), labels, address_of),
        "values": across([part for step, version in values for part in table_of_values(step, version)]),
        "rulings": [part for step in steps for part in _rulings(step.changes, step.new)],
        "also": [*_by_name(others, entries, after), *_renumbered(before, after)],
    }
    parts: list[Part] = [] if changes or entries else [Tag("p", words(labels["no change"]), "verdict")]
    for name, section in sections.items():
        if content := list(section):
            parts += [Heading(words(labels[name]), 1, f"errata-{name.split()[0]}"), *content]
    return with_addresses(with_notes_in_brackets(parts), address_of)


def with_addresses(parts: Iterable[Part], address_of: AddressOf) -> tuple[Part, ...]:
    """For parts that are read away from their book."""
    return rewritten(parts, partial(_addressed, address_of))


def _by_force(old: Editions, new: Editions, whole: _Step) -> tuple[_Step, _Step]:
    """What binds every player, and what options and drafts then make of those rules.

    They are two comparisons, since one cell or rule may change in both.
    """
    rules = whole.new.rules
    options = tuple(id_ for id_ in rules.applied if rules.amendments[id_].kind != "erratum")
    if not options:
        return whole, _Step([], whole.new, whole.new)
    corrected, optional = _Step([], whole.old, whole.old), whole
    if old.location != new.location:
        bare = Editions(new.location, (), None, new.language)
        corrected, optional = _step(old, bare), _step(bare, new)
    cause = options if len(options) == 1 else ()
    caused = [replace(change, amendments=change.amendments or cause) for change in optional.changes]
    return corrected, optional._replace(changes=caused)


def _step(old: Editions, new: Editions) -> _Step:
    before, after = comparable(old.main, new.main)
    return _Step(_to_tell(compare(old, new), after), before, after)


def _to_tell(changes: Iterable[Change], new: Version) -> list[Change]:
    """Neither new ids, nor the workings in hidden columns."""
    return [
        its
        for its in for_players(changes)
        if not (its.what == "cell" and its.computed and f"{its.table}.{its.column}" in new.hidden_columns)
    ]


def _has_another_result(change: Change) -> bool:
    if change.what not in ("value", "example") or change.before is None or change.after is None:
        return False
    return plain(change.before) != plain(change.after)


def _amendments(
    old: Version, new: Version, changes: Iterable[Change], entries: Sequence[Entry], address_of: AddressOf
) -> Iterator[Part]:
    """Those that are newly applied, and those that hold from another turn."""
    labels = new.labels
    moved = {its.id: _new_turn(its, labels) for its in changes if its.what == "from_turn"}
    for id_ in (id_ for id_ in new.rules.applied if id_ not in old.rules.applied or id_ in moved):
        amendment = new.rules.amendments[id_]
        own = sorted((entry for entry in entries if id_ in entry.amendments), key=lambda entry: not entry.number)
        where = [Tag("p", _see(own, labels, address_of), "where")] if own else []
        title = Tag("p", new.lines.typed(amendment.title, amendment.place), "question")
        turn = [Tag("p", words(labels["now holds"].format(turns=moved[id_])))] if id_ in moved else []
        yield Tag("div", (title, *about_amendment(new.lines, amendment), *turn, *where), "entry")


def _see(entries: Iterable[Entry], labels: Labels, address_of: AddressOf) -> tuple[Part, ...]:
    addresses = {entry.number or plain(entry.title): address_of(f"rule-{entry.rule}") for entry in entries}
    if not any(addresses.values()):
        return words(f"{labels['see']} {listed(list(addresses), labels)}")
    links = [its for name, to in addresses.items() for its in (*words(", "), Tag("a", words(name), "rule", to))]
    return *words(f"{labels['see']} "), *links[1:]


def _rule_by_rule(entries: Sequence[Entry], earlier: int, labels: Labels, address_of: AddressOf) -> Iterator[Part]:
    if entries and not earlier:
        colon = labels["colon"]
        key = (
            Tag("del", words(labels["key struck"])),
            *words(f"{colon}{labels['key gone']} · "),
            Tag("ins", words(labels["key underlined"])),
            *words(f" {labels['key barred']}{colon}{labels['key new']} · {ELIDED}{colon}{labels['key elided']}"),
        )
        yield from across([Tag("p", key, "key")])
    for at, entry in enumerate(entries, earlier + 1):
        remark = [Tag("p", words(entry.remark), "remark")] if entry.remark else []
        title = entry.title
        if address := address_of(f"rule-{entry.rule}"):
            title = (Tag("a", rewritten(title, _without_link), "to-its-rule", address),)
        yield Heading(title, 2, f"change-{at}", entry.number)
        yield from across([*remark, *entry.parts])


def _rulings(changes: Sequence[Change], new: Version) -> Iterator[Part]:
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
            yield from across(
                [question, *notes, *side_by_side(change.before[1:], (change.after or ())[1:], new.labels)]
            )


def _by_name(changes: Iterable[Change], entries: Iterable[Entry], new: Version) -> Iterator[Part]:
    """Not what players meet in the new text, as they do a new value, nor the author's own checks."""
    printed = {name for entry in entries for name in tables_in(entry.parts)}
    by_amendments: dict[tuple[str, ...], list[Change]] = {(): []}
    for change in changes:
        what, how = change.what, _how(change)
        is_met = how == "added" and (what in ("value", "picture") or (what == "table" and change.id in printed))
        if not is_met and what not in ("example", "row", "ruling") and (what, how) != ("picture", "removed"):
            by_amendments.setdefault(change.amendments, []).append(change)
    for amendments, group in by_amendments.items():
        lists = _by_sort(group, new.labels)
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
        return f"{change.label} ({_new_turn(change, labels)})"
    return labels[f"cover {change.id}"] if change.what == "cover" else change.label or change.id


def _new_turn(change: Change, labels: Labels) -> str:
    old, new = (
        labels["since turn"].format(turn=its) if its else labels["since start"] for its in (change.old, change.new)
    )
    return labels["no longer"].format(old=old, new=new)


def _renumbered(old: Version, new: Version) -> Iterator[Part]:
    kept = ((old.outline[id_].number, rule.number) for id_, rule in new.outline.items() if id_ in old.outline)
    if moves := [f"{was}\u00a0→\u00a0{now}" for was, now in kept if was and now and was != now]:
        yield _names(new.labels["renumbered"], moves, new.labels)


def _names(lead: str, names: Sequence[str], labels: Labels) -> Tag:
    return Tag("p", (Tag("strong", words(lead)), *words(f"{labels['colon']}{listed(names, labels)}.")), "names")


def _addressed(address_of: AddressOf, part: Part) -> list[Part]:
    if isinstance(part, RuleLink):
        address = address_of(part.anchor)
        return [Tag("a", (part.label,), "rule", address) if address else RuleLink(part.label, "")]
    if isinstance(part, Tag) and part.address.startswith("#"):
        return [replace(part, address=address_of(part.address[1:]))]
    return [part]


def _without_link(part: Part) -> Iterable[Part]:
    """One link cannot hold another."""
    if isinstance(part, RuleLink):
        return [part.label]
    return part.children if isinstance(part, Tag) and part.name == "a" else [part]
