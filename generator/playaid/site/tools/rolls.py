from collections.abc import Iterator

from playaid.build.editions import Editions
from playaid.site.tools.tool import Tool


def roll_tools(editions: Editions) -> Iterator[Tool]:
    yield from ()
