"""What the tools' pages load: one script for them all, and the data of each edition."""

from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote

from playaid.content.footnotes import without_notes
from playaid.content.lines import Lines
from playaid.content.model import plain
from playaid.content.publications import stamp_of
from playaid.rules.evaluation import Evaluation
from playaid.site.assets import Assets
from playaid.site.markup import ScreenWriter
from playaid.site.scripts import data_script, joined_script
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.tool import Tool

BASE = "../"  # from a tool's page to the game's folder


class ToolPages:
    """An edition's data is made when the first of its pages is asked for, so that a preview does no more."""

    def __init__(
        self,
        game: str,
        tools: Mapping[str, Tool],
        assets: Assets,
        writer_for: Callable[[Evaluation], ScreenWriter],
    ) -> None:
        self._game, self._tools, self._assets, self._writer_for = game, tools, assets, writer_for
        self._data: dict[Evaluation, str] = {}

    def scripts(self, tool: Tool) -> list[str]:
        if tool.edition not in self._data:
            self._data[tool.edition] = self._assets.add("rules", ".js", self._data_of(tool.edition))
        script = self._assets.script("tools", joined_script("tools.js"))
        labels = data_script("playaidLabels", tool.edition.rules.about.labels["tools"])
        return [BASE + its for its in (self._data[tool.edition], self._assets.add("labels", ".js", labels), script)]

    def rule_of(self, tool: Tool) -> Data | None:
        """The link from a tool to its rule."""
        rule = tool.edition.outline.get(tool.rule)
        if not rule or not (address := self._writer_for(tool.edition).address_of(rule.section.id)):
            return None
        title = without_notes(Lines(tool.edition, ()).prose(rule.section.title))
        return {"address": address, "number": rule.number, "title": plain(title).strip()}

    def _data_of(self, edition: Evaluation) -> bytes:
        writer = self._writer_for(edition)
        data = RulesData(edition, self._game, writer.address_of)
        own = (tool for tool in self._tools.values() if tool.edition is edition)
        settings = {tool.name: {"kind": tool.kind, "title": tool.title, **tool.settings(data, writer)} for tool in own}
        stems = [tool.stem for tool in self._tools.values()]  # by which a shelf finds the saves of a page that is gone
        return data_script("playaidRules", data.finished() | {"tools": settings, "stems": stems})


def amendments_of(tool: Tool, main: Evaluation) -> str:
    """Those of its edition, if that is not the main one."""
    return "" if tool.edition is main else stamp_of(Lines(tool.edition, ()), "").amendments


def listed(tools: Iterable[Tool], main: Evaluation, base: str) -> dict[str, list[Data]]:
    """By kind, for a list of links."""
    kinds: dict[str, list[Data]] = {}
    for tool in tools:
        entry = {"address": base + quote(tool.name), "title": tool.title, "help": tool.help, "is_aside": tool.is_aside}
        kinds.setdefault(tool.kind, []).append(entry | {"note": amendments_of(tool, main)})
    return kinds
