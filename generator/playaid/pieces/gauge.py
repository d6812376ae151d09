"""How much room words take, as Typst measures it.

Each question to Typst takes some milliseconds, however much it asks. So work that needs a measure not yet known is
dropped, and begun again once all the deck's measures have been asked for together.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from playaid.content.boxes import Box
from playaid.pages.typst.press import Press
from playaid.pieces.words import Wording

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_NOMINAL = 10  # points
_AT_A_TIME = 1500  # measures: Typst keeps what it has laid out


class Unmeasured(Exception):
    pass


class Question(NamedTuple):
    box: Box
    size: float
    width: float | None
    manner: str  # `plain`, `hyphenated`, `justified`, `spread` (justified with no hyphens), or `word by word`


class Gauge:
    def __init__(self, press: Press, wording: Wording) -> None:
        self._press, self.wording = press, wording
        self._known: dict[tuple[Any, ...], tuple[float, float]] = {}
        self._wanted: dict[Question, None] = {}
        self._remembered = 0

    def unbroken(self, box: Box) -> tuple[float, float]:
        """Its width and height in ems, if lines end only where they were typed to."""
        width, height = self.measure(box, _NOMINAL, None, "plain")
        return width / _NOMINAL, height / _NOMINAL

    def longest_word(self, box: Box) -> float:
        """In ems."""
        return self.measure(box, _NOMINAL, None, "word by word")[0] / _NOMINAL

    def measure(self, box: Box, size: float, width: float | None, manner: str) -> tuple[float, float]:
        """Its longest line and its height. A word that is too long makes the first as great as `width`."""
        if known := self._known.get((box, size, width, manner)):
            return known
        self._wanted[Question(box, size, width, manner)] = None
        raise Unmeasured

    def foresee(self, boxes: Iterable[Box]) -> None:
        """That `unbroken` will be asked of these."""
        self._wanted |= dict.fromkeys(Question(box, _NOMINAL, None, "plain") for box in boxes)

    def settled(self, tasks: Sequence[Callable[[], _Result]]) -> list[_Result]:
        results: dict[int, _Result] = {}
        waiting = list(range(len(tasks)))
        while waiting:
            self._ask()
            for at in waiting:
                try:  # noqa: SIM105
                    results[at] = tasks[at]()
                except Unmeasured:
                    pass
            waiting = [at for at in waiting if at not in results]
        return [results[at] for at in range(len(tasks))]

    def _ask(self) -> None:
        wanted, self._wanted = [its for its in self._wanted if its not in self._known], {}
        wording, press = self.wording, self._press
        for start in range(0, len(wanted), _AT_A_TIME):
            batch = wanted[start : start + _AT_A_TIME]
            if self._remembered > _AT_A_TIME:
                press.forget()
                self._remembered = 0
            press.give("questions", [(wording.look(box.style), wording.paragraphs(box), *its) for box, *its in batch])
            press.give("job", wording.job)
            answers = press.ask("pieces/measures.typ", "query(metadata).first().value")
            self._known.update(zip(batch, map(tuple, answers), strict=True))
            self._remembered += len(batch)


def each(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Like `map`, but every item gets to ask for its measures."""
    results, is_whole = [], True
    for item in items:
        try:
            results.append(work(item))
        except Unmeasured:
            is_whole = False
    if not is_whole:
        raise Unmeasured
    return results
