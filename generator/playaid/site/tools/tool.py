"""A page that works something out in the browser, before it is HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from playaid.build.editions import Editions
from playaid.rules.evaluation import Evaluation
from playaid.site.markup import ScreenWriter
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData

# In the order in which they are listed. Each has its script in templates/site/scripts/tools.js.
ToolKind = Literal["army", "ledger", "calculator", "roll"]

FOLDER = "tools/"


@dataclass(frozen=True)
class Tool:
    kind: ToolKind
    stem: str  # of its page. A calculator's is its id, so any other holds a hyphen, which no id does.
    title: str
    help: str
    edition: Evaluation
    # All that its script needs besides the rules. It asks the first argument for what it reads of those.
    settings: Callable[[RulesData, ScreenWriter], Data]
    rule: str = ""  # the id of the rule that it serves
    is_aside: bool = False  # players will seldom want it, so lists fold it away

    @property
    def name(self) -> str:
        return f"{FOLDER}{self.stem}.html"


def editions_of(editions: Editions) -> Iterator[Evaluation]:
    """The main one, then those that documents ask for."""
    others = map(editions.for_document, editions.main.rules.documents.values())
    yield from dict.fromkeys([editions.main, *others])
