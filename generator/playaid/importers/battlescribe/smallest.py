"""The smallest legal form of an entry: all that is compulsory, and the cheapest of each choice that must be made."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from playaid.diagnostics import Mistake
from playaid.importers.battlescribe.entries import Entries, Entry
from playaid.importers.battlescribe.files import MAX_NUMBER

Picks = Counter[Entry]  # groups are not among them, only what is picked from them


@dataclass(frozen=True)
class Form:
    picks: Picks
    costs: dict[str, Fraction]  # with all that is picked
    models: int  # among the picks, at any depth
    most_models: float


class Smallest:
    def __init__(self, entries: Entries, points: str) -> None:
        self._entries, self._points = entries, points
        self._forms: dict[Entry, Form] = {}

    def form(self, entry: Entry) -> Form:
        if entry not in self._forms:
            picks, costs = self._compulsory(entry), dict(entry.costs)
            for pick, times in picks.items():
                for name, amount in self.form(pick).costs.items():
                    costs[name] = costs.get(name, Fraction()) + times * amount
            models = sum(times * self._counts_as(pick) for pick, times in picks.items())
            if models > MAX_NUMBER or any(abs(amount) > MAX_NUMBER for amount in costs.values()):
                message = f"The smallest `{entry.name[:60]}` has a cost or a size of over {MAX_NUMBER:,}."
                raise Mistake("limit", message, "Correct the minimums inside it.")
            self._forms[entry] = Form(picks, costs, models, max(models, self._most_models(entry)))
        return self._forms[entry]

    def points(self, entry: Entry) -> Fraction:
        return self.form(entry).costs.get(self._points, Fraction())

    def included(self, entry: Entry) -> dict[Entry, int]:
        """Everything in the smallest form, nearest first, with how many of it its parent has."""
        found, level = dict[Entry, int](), [entry]
        while level:
            picks = {its: times for parent in level for its, times in self.form(parent).picks.items()}
            self._entries.spend(len(picks))
            level = [pick for pick in picks if pick not in found]
            found |= {pick: picks[pick] for pick in level}
        return found

    def _counts_as(self, entry: Entry) -> int:
        return self.form(entry).models or int(is_model(entry))

    def _compulsory(self, parent: Entry) -> Picks:
        self._entries.spend(len(parent.inside))
        picks = Picks()
        for entry in (its for its in parent.inside if not its.is_hidden):
            least = int(min(entry.in_parent.least, entry.in_parent.most))
            picks += self._from_group(entry, least) if entry.type == "group" else Picks({entry: least})
        return picks

    def _from_group(self, group: Entry, least: int) -> Picks:
        picks = Picks(self.form(group).picks)
        choices = list(self._choices(group, ())) if picks.total() < least else []
        for entry, groups in sorted(choices, key=lambda its: (its[0].is_hidden, self._cost_of_choosing(its[0]))):
            self._entries.spend(len(picks))
            room = [entry.in_parent.most - picks[entry], least - picks.total()]
            room += [its.in_parent.most - self._picked_from(its, picks) for its in groups]
            picks[entry] += int(max(0, min(room)))
            picks = +picks
            if picks.total() >= least:
                break
        return picks

    def _cost_of_choosing(self, entry: Entry) -> tuple[Fraction, bool]:
        return self.points(entry), entry.cost_varies

    def _picked_from(self, group: Entry, picks: Picks) -> int:
        return sum(picks[entry] for entry, _ in self._choices(group, ()))

    def _choices(self, group: Entry, within: tuple[Entry, ...]) -> Iterator[tuple[Entry, tuple[Entry, ...]]]:
        """Each entry that the group offers, with the inner groups that it stands in."""
        self._entries.spend(len(group.inside))
        for entry in (its for its in group.inside if its.may_show):
            yield from self._choices(entry, (*within, entry)) if entry.type == "group" else [(entry, within)]

    def _most_models(self, parent: Entry) -> float:
        total, chosen_from = 0.0, []
        for entry in (its for its in parent.inside if not its.is_hidden and its.in_parent.most):
            inner = self.form(entry).most_models
            each = inner or int(is_model(entry))
            chosen_from.append(each)
            total += inner if entry.type == "group" else each and each * entry.in_parent.most
        if parent.type == "group" and total and parent.in_parent.most < math.inf:
            return min(total, parent.in_parent.most * max(chosen_from) if parent.in_parent.most else 0)
        return total


def is_model(entry: Entry) -> bool:
    """Authors often leave the type at `upgrade`. What must be bought several times over is a model all the same."""
    return entry.type == "model" or (entry.type != "group" and entry.in_parent.least > 2 and bool(entry.costs))
