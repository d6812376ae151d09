"""The errata, as parts that a page or a site can print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from playaid.content.annexes import about_amendment
from playaid.content.model import Heading, Part, RuleLink, Tag, plain, rewritten
from playaid.editions import Editions
from playaid.versions import errata_ends
from playaid.versions.errata_rules import Entry, entries_of, worth_printing
from playaid.versions.errata_tables import table_of_values
from playaid.versions.labels import Labels, change_labels, listed, words
from playaid.versions.model import Change
from playaid.versions.reading import Reading
from playaid.versions.side_by_side import ELIDED, across


def errata_parts(
    old: Editions, new: Editions, changes: Sequence[Change], to_reprint: Sequence[Part] = ()
) -> tuple[Part, ...]:
    """Headings of depth 1 and 2, with `del` and `ins` around changed words. errata.css names the roles.

    No reference is a link, since it may name a rule that is gone.
    """
    before, after = Reading(old.main), Reading(new.main)
    labels = change_labels(after.rules.about.language)
    changes = [change for change in changes if not _is_working(change, after)]
    binding, proposed = (entries_of(its, before, after, labels) for its in _by_force(changes, before, after))
    entries = [*binding, *proposed]
    values = [its for its in changes if its.what in ("value", "example") and _has_another_result(its)]
    rulings = [change for change in changes if change.what == "ruling"]
    told = {id(change) for change in (*values, *rulings, *(its for entry in entries for its in entry.changes))}
    others = [change for change in changes if id(change) not in told]
    sections: dict[str, Iterable[Part]] = {
        "amendments made": _amendments(before, after, entries, labels),
        "reprint": to_reprint,
        "corrections" if proposed else "changes": _rule_by_rule(binding, 0, after, labels),
        "proposals": _rule_by_rule(proposed, len(binding), after, labels),
        "values": across(table_of_values(values, after, labels)),
        "rulings": errata_ends.rulings(rulings, after, labels),
        "also": [*errata_ends.by_name(others, entries, labels), *errata_ends.renumbered(before, after, labels)],
    }
    parts: list[Part] = [] if changes else [Tag("p", words(labels["no change"]), "verdict")]
    for name, section in sections.items():
        if content := list(section):
            parts += [Heading(words(labels[name]), 1, f"errata-{name.split()[0]}"), *content]
    return rewritten(parts, _unlinked)


def _by_force(changes: Sequence[Change], old: Reading, new: Reading) -> tuple[list[Change], list[Change]]:
    """What binds every player comes first, apart from what options and drafts propose."""
    binding: list[Change] = []
    proposed: list[Change] = []
    for change in worth_printing(changes, old, new):
        is_proposed = any(new.rules.amendments[id_].kind != "erratum" for id_ in change.amendments)
        (proposed if is_proposed else binding).append(change)
    return binding, proposed


def _is_working(change: Change, new: Reading) -> bool:
    column = f"{change.table}.{change.id.rpartition('.')[2]}"
    return change.what == "cell" and change.computed and column in new.workings


def _has_another_result(change: Change) -> bool:
    return change.before is not None and change.after is not None and plain(change.before) != plain(change.after)


def _amendments(old: Reading, new: Reading, entries: Sequence[Entry], labels: Labels) -> Iterator[Part]:
    for id_ in (id_ for id_ in new.rules.applied if id_ not in old.rules.applied):
        amendment = new.rules.amendments[id_]
        own = sorted((entry for entry in entries if id_ in entry.amendments), key=lambda entry: not entry.number)
        names = [entry.number or plain(entry.title) for entry in own]
        where = [Tag("p", words(f"{labels['see']} {listed(names, labels)}"), "where")] if names else []
        title = Tag("p", new.lines.typed(amendment.title, amendment.place), "question")
        yield Tag("div", (title, *about_amendment(new.lines, amendment), *where), "entry")


def _rule_by_rule(entries: Sequence[Entry], earlier: int, new: Reading, labels: Labels) -> Iterator[Part]:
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
        yield Heading(entry.title, 2, f"change-{at}", entry.number)
        yield from across([*remark, *new.origins.notes(dict.fromkeys(entry.amendments, ())), *entry.parts])


def _unlinked(part: Part) -> list[Part]:
    if isinstance(part, RuleLink):
        return [RuleLink(part.label, "")]
    return [replace(part, address="") if isinstance(part, Tag) and part.address.startswith("#") else part]
