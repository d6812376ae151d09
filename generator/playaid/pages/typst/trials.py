"""Asks Typst where the blocks of a run land."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from playaid.pages.geometry import Geometry
from playaid.pages.typst.paging import Run, Spot, Start, Trial
from playaid.pages.typst.press import Press

_REMEMBERED_PAGES = 20
_CLEARANCE = 0.9  # above the footnotes, in ems, as in `pages.typ`
_MARKS = """query(selector(<mark>).or(<cited>).or(<note>)).map(mark => {
  let (page, x, y) = mark.location().position()
  (str(mark.label), mark.value, page, x.pt(), y.pt())
})"""


def give_runs(press: Press, runs: Sequence[Run], start: Start, chapters: Sequence[tuple[str, str]] = ()) -> None:
    press.give("runs", {"runs": [run.as_data() for run in runs], "start": vars(start), "chapters": chapters})


@dataclass
class Trials:
    press: Press
    page: Geometry
    remembered_from: int = 0  # a page

    def try_out(self, run: Run, start: Start) -> Trial:
        give_runs(self.press, [replace(run, starts_page=False)], start)
        if start.page >= self.remembered_from + _REMEMBERED_PAGES:
            self.press.forget()
            self.remembered_from = start.page
        marks: dict[Any, list[Spot]] = {}
        for label, value, number, x, y in self.press.ask("pages.typ", _MARKS):
            marks.setdefault((label, value), []).append(Spot(start.page + number - 1, x, y))
        [after] = marks["mark", "after"]
        cited, noted = ({key[1]: its[0] for key, its in marks.items() if key[0] == it} for it in ("cited", "note"))
        floors = {spot.page: spot.y - _CLEARANCE * self.page.font_size for spot in marks.get(("mark", "notes"), [])}
        blocks, end = marks.get(("mark", "block"), []), marks.get(("mark", "end"), [after])[0]
        return Trial(blocks, end, after, floors, cited, noted)
