"""What each version says of one thing, and the change from the one to the other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from playaid.content.model import Part
from playaid.rules.plain_results import Exact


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

    @property
    def column(self) -> str:
        """Of a cell or a column."""
        return self.id.rpartition(".")[2]

    def as_json(self) -> dict[str, Exact]:
        return {"what": self.what, "id": self.id, "old": self.old, "new": self.new, "computed": self.computed}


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


Statements = dict[str, Statement]  # by id


def changes_between(what: str, old: Statements, new: Statements) -> Iterable[Change]:
    for id_ in {**new, **old}:
        before, after = old.get(id_), new.get(id_)
        if before and after and (before.typed, before.result) == (after.typed, after.result):
            continue
        latest = after or old[id_]
        yield Change(
            what,
            id_,
            *_only_differences(before, after),
            bool(before and after and before.typed == after.typed),
            latest.label,
            before.parts if before else None,
            after.parts if after else None,
            after.amendments if after else (),
            latest.rule,
        )


def for_players(changes: Iterable[Change]) -> list[Change]:
    """A new id is its author's business."""
    return [change for change in changes if change.what != "renamed"]


def _only_differences(before: Statement | None, after: Statement | None) -> tuple[Exact, Exact]:
    """Of settings, only those that mean something else. Anything else is given whole."""
    old, new = before.exact if before else None, after.exact if after else None
    if not (before and after and isinstance(old, dict) and isinstance(new, dict)):
        return old, new
    shared = set(before.settings.values()) & set(after.settings.values())
    meanings = {**before.settings, **after.settings}
    names = [name for name in {**old, **new} if old.get(name) != new.get(name) and meanings.get(name) not in shared]
    return {name: old.get(name) for name in names}, {name: new.get(name) for name in names}
