"""What differs between two versions, as data and as a terminal lists it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from playaid.content.model import Part, plain
from playaid.rules.plain_results import Exact, spelt

_ROOM = 70  # letters for each of old and new
_LEAD = 20  # letters before the first difference


@dataclass(frozen=True)
class Change:
    """`old` is None for what is new, and `new` for what is gone. Both are in the exact form that `eval` gives."""

    what: str
    id: str
    old: Exact
    new: Exact
    computed: bool = False  # nobody edited it: it follows from another change

    # The rest is for players.
    label: str = field(default="", compare=False)
    before: tuple[Part, ...] | None = field(default=None, compare=False, repr=False)  # None for what is new
    after: tuple[Part, ...] | None = field(default=None, compare=False, repr=False)
    amendments: tuple[str, ...] = field(default=(), compare=False)  # those that bring it about
    rule: str = field(default="", compare=False)  # that a ruling is about
    table: str = field(default="", compare=False)  # of a cell, a row or a column
    row: int | None = field(default=None, compare=False)  # its position in the new version, else in the old one
    origins: tuple[str, ...] = field(default=(), compare=False)  # each of `amendments`, as the errata name it

    def as_json(self) -> dict[str, Exact]:
        return {"what": self.what, "id": self.id, "old": self.old, "new": self.new, "computed": self.computed}


def for_players(changes: Iterable[Change]) -> list[Change]:
    """A new id is its author's business."""
    return [change for change in changes if change.what != "renamed"]


@dataclass(frozen=True)
class Statement:
    """What one version says of one thing."""

    label: str
    typed: object  # what its author wrote, without what makes no difference
    result: object  # what that comes to
    exact: Exact
    parts: tuple[Part, ...] = ()
    amendments: tuple[str, ...] = ()
    rule: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # what each means, if `exact` holds settings


def changes_between(what: str, old: Mapping[str, Statement], new: Mapping[str, Statement]) -> Iterable[Change]:
    for id_ in {**new, **old}:
        before, after = old.get(id_), new.get(id_)
        if before and after and (before.typed, before.result) == (after.typed, after.result):
            continue
        latest = after or old[id_]
        yield Change(
            what,
            id_,
            *(_only_differences(before, after) if before and after else _whole(before, after)),
            bool(before and after and before.typed == after.typed),
            latest.label,
            before.parts if before else None,
            after.parts if after else None,
            after.amendments if after else (),
            latest.rule,
        )


def _whole(before: Statement | None, after: Statement | None) -> tuple[Exact, Exact]:
    return before.exact if before else None, after.exact if after else None


def _only_differences(before: Statement, after: Statement) -> tuple[Exact, Exact]:
    old, new = before.exact, after.exact
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old, new
    shared = set(before.settings.values()) & set(after.settings.values())
    meanings = {**before.settings, **after.settings}
    names = [name for name in {**old, **new} if old.get(name) != new.get(name) and meanings.get(name) not in shared]
    return {name: old.get(name) for name in names}, {name: new.get(name) for name in names}


def summary(changes: Sequence[Change], reprint: Sequence[str]) -> Iterator[str]:
    if not changes:
        yield "No rule has changed, only the order or the look of what prints." if reprint else "No changes."
    for heading, is_computed in (("Changed:", False), ("As a result:", True)):
        if lines := list(_by_origin([change for change in changes if change.computed == is_computed])):
            yield from (heading, *lines)
    yield f"To print again: {', '.join(reprint)}." if reprint else "Nothing to print again."


def _by_origin(changes: Sequence[Change]) -> Iterator[str]:
    """First those that no amendment made, so that they stand under none."""
    groups: dict[tuple[str, ...], list[Change]] = {(): []}
    for change in changes:
        groups.setdefault(change.origins, []).append(change)
    for origins, group in groups.items():
        if origins:
            yield "  " + " ".join(" + ".join(origins).split())
        yield from (f"    {_line(change)}" for change in group)


def _line(change: Change) -> str:
    if change.what == "from_turn":
        return f"from_turn {change.id}: {change.old or 'the start'} → {change.new or 'the start'}"
    if change.what == "renamed":
        return f"renamed {_brief(spelt(change.old))} → {_brief(change.id)}"
    name = f"{change.what} {_brief(change.label if change.what == 'ruling' else change.id)}"
    if change.before is None or change.after is None:
        return f"{name}: {'new' if change.before is None else 'removed'}"
    if change.old == change.new:
        return f"{name}: rewritten"
    shown = (spelt(change.old), spelt(change.new))
    if change.what in ("cell", "value") and plain(change.before) != plain(change.after):
        shown = (plain(change.before) or shown[0], plain(change.after) or shown[1])  # 6.5, not 13/2
    old, new = (" ".join(text.split()) for text in shown)
    alike = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    start = old.rfind(" ", 0, max(0, alike - _LEAD)) + 1
    return f"{name}: {' → '.join(_brief('…' * bool(start) + text[start:]) for text in (old, new))}"


def _brief(text: str) -> str:
    return text if len(text) <= _ROOM else text[: _ROOM - 1] + "…"
