"""The errata, as parts that a page or a site can print."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from playaid.content.annexes import about_amendment
from playaid.content.model import Heading, Part, RuleLink, Tag, rewritten
from playaid.editions import Editions
from playaid.versions.errata_rules import Entry, entries_of
from playaid.versions.errata_tables import table_of_values, words
from playaid.versions.labels import change_labels
from playaid.versions.model import Change
from playaid.versions.reading import Reading
from playaid.versions.side_by_side import ELIDED, side_by_side

MAX_NAMED = 40  # in one list of names

Labels = Mapping[str, str]


def errata_parts(
    old: Editions, new: Editions, changes: Sequence[Change], to_reprint: Sequence[Part] = ()
) -> tuple[Part, ...]:
    """Headings of depth 1 and 2, with `del` and `ins` around changed words. changes.css names the roles.

    No reference is a link, since it may name a rule that is gone.
    """
    before, after = Reading(old.main), Reading(new.main)
    labels = change_labels(after.rules.about.language)
    entries = entries_of(changes, before, after, labels)
    entries += _pictures(changes, labels)
    values = [
        its for its in changes if its.what in ("value", "example") and its.before and its.after and its.old != its.new
    ]
    rulings = [change for change in changes if change.what == "ruling"]
    told = {id(change) for change in (*values, *rulings, *(its for entry in entries for its in entry.changes))}
    sections: dict[str, Iterable[Part]] = {
        "amendments made": _amendments(before, after, entries, labels),
        "reprint": to_reprint,
        "changes": _rule_by_rule(entries, after, labels),
        "values": _comparison(table_of_values(values, after, labels)),
        "rulings": _rulings(rulings, after, labels),
        "also": [
            *_others([its for its in changes if id(its) not in told], labels),
            *_renumbered(before, after, labels),
        ],
    }
    parts: list[Part] = [] if changes else [Tag("p", words(labels["no change"]), "verdict")]
    for name, section in sections.items():
        if content := list(section):
            parts += [Heading(words(labels[name]), 1, f"errata-{name.split()[0]}"), *content]
    return rewritten(parts, _unlinked)


def listed(names: Sequence[str], labels: Labels) -> str:
    more = [labels["more"].format(count=len(names) - MAX_NAMED)] if len(names) > MAX_NAMED else []
    return ", ".join([*names[:MAX_NAMED], *more])


def _amendments(old: Reading, new: Reading, entries: Sequence[Entry], labels: Labels) -> Iterator[Part]:
    for id_ in (id_ for id_ in new.rules.applied if id_ not in old.rules.applied):
        amendment = new.rules.amendments[id_]
        numbers = [it.number for it in entries if it.number and any(id_ in its.amendments for its in it.changes)]
        lead = labels["rules touched" if len(numbers) > 1 else "rule"]
        where = [Tag("p", words(f"{lead} {listed(numbers, labels)}"), "where")] if numbers else []
        title = Tag("p", new.lines.typed(amendment.title, amendment.place), "question")
        yield Tag("div", (title, *about_amendment(new.lines, amendment), *where), "entry")


def _rule_by_rule(entries: Sequence[Entry], new: Reading, labels: Labels) -> Iterator[Part]:
    if entries:
        colon = labels["colon"]
        key = (
            Tag("del", words(labels["key struck"])),
            *words(f"{colon}{labels['key gone']}  ·  "),
            Tag("ins", words(labels["key underlined"])),
            *words(f" {labels['key barred']}{colon}{labels['key new']}  ·  {ELIDED}{colon}{labels['key elided']}"),
        )
        yield from _comparison([Tag("p", key, "key")])
    for at, entry in enumerate(entries, 1):
        named = {
            id_: ()
            for change in entry.changes
            if change.what != "cell" or not change.computed
            for id_ in change.amendments
        }
        remark = [Tag("p", words(entry.remark), "remark")] if entry.remark else []
        yield Heading(entry.title, 2, f"change-{at}", entry.number)
        yield from _comparison([*remark, *new.origins.notes(named), *entry.parts])


def _comparison(parts: Sequence[Part]) -> list[Part]:
    return [Tag("div", tuple(parts), "comparison")] if parts else []


def _pictures(changes: Iterable[Change], labels: Labels) -> Iterator[Entry]:
    for change in changes:
        if change.what in ("picture", "figure") and change.before and change.after:
            title = words(f"{labels['picture']}{labels['colon']}{change.label}")
            yield Entry("", title, [change], "", side_by_side(change.before, change.after, labels))


def _rulings(rulings: Sequence[Change], new: Reading, labels: Labels) -> Iterator[Part]:
    order = {id_: at for at, id_ in enumerate(new.outline)}
    for change in sorted(rulings, key=lambda its: (its.before is not None, order.get(its.rule, len(order)))):
        number = new.outline[change.rule].number if change.rule in new.outline else ""
        lead = (Tag("span", words(number), "number"), *words(" ")) if number else ()
        question, *answer = change.after or change.before or ()
        assert isinstance(question, Tag)
        question = replace(question, children=(*lead, *question.children))
        if change.before is None:
            yield Tag("div", (question, *answer), "entry")
        else:
            yield from _comparison([question, *side_by_side(change.before[1:], (change.after or ())[1:], labels)])


def _others(changes: Iterable[Change], labels: Labels) -> Iterator[Part]:
    """By name only. An example is its author's own check: players never see one come or go."""
    groups: dict[tuple[str, str], list[str]] = {}
    for change in (its for its in changes if its.what != "example"):
        how = "added" if change.before is None else "removed" if change.after is None else "revised"
        name = labels[f"cover {change.id}"] if change.what == "cover" else change.label or change.id
        groups.setdefault((labels[f"of {change.what}"], labels[how]), []).append(name)
    for (what, how), names in groups.items():
        yield _line_of_names(f"{what}, {how}", list(dict.fromkeys(names)), labels)


def _renumbered(old: Reading, new: Reading, labels: Labels) -> Iterator[Part]:
    kept = ((old.outline[id_].number, rule.number) for id_, rule in new.outline.items() if id_ in old.outline)
    if moves := [f"{was}\u00a0→\u00a0{now}" for was, now in kept if was and now and was != now]:
        yield _line_of_names(labels["renumbered"], moves, labels)


def _line_of_names(lead: str, names: Sequence[str], labels: Labels) -> Tag:
    return Tag("p", (Tag("strong", words(lead)), *words(f"{labels['colon']}{listed(names, labels)}.")), "names")


def _unlinked(part: Part) -> list[Part]:
    if isinstance(part, RuleLink):
        return [RuleLink(part.label, "")]
    return [replace(part, address="") if isinstance(part, Tag) and part.address.startswith("#") else part]
