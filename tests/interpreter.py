"""The site's interpreter in a real browser, beside `eval`."""

import json

from playaid.base.diagnostics import Mistake, Place
from playaid.build.editions import Editions
from playaid.rules.plain_results import exact_form, plain_text, plain_value
from playaid.rules.prose import Formula
from playaid.site.scripts import joined_script
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.saves import entries_of
from playaid.source.locations import Location

_MODULES = ("rules", "evaluation", "failure", "prose", "operations")
_ANSWER = """(text) => {
  const { data, entries, asked, tables } = JSON.parse(text);
  const rules = new engine.Rules(data), world = new engine.Evaluation(rules, entries);
  const { exactForm, plainText } = engine;
  const told = (work) => {
    const result = engine.attempt(work);
    return result instanceof engine.Failure ? { failure: result.code } : result;
  };
  const both = (value, style) => [exactForm(world, value), plainText(world, value, style)];
  const answers = asked.map((at) => told(() => both(world.run(rules.nodes[at]), rules.nodes[at].style)));
  const cells = tables.flatMap((table) => world.rows(table).flatMap((row) => [
    ...[...rules.tables.get(table).columns.values()].map(({ name, type }) =>
      told(() => both(world.member(row, name), type.style))),
    told(() => world.raised(row).map(({ words }) => plainText(world, words))),
  ]));
  return JSON.stringify({ found: [...answers, ...cells], misfits: world.entered.misfits.length });
}"""


def engine_script():
    return joined_script(*(f"engine/{name}.js" for name in _MODULES), gives="engine").decode("utf-8-sig")


def _told(work):
    try:
        return work()
    except Mistake as mistake:
        return {"failure": mistake.code}


def compared(page, folder, formulas=(), *, chosen=(), fill=None, language=None):
    """For each formula, each cell of each table and each row's warnings: what it is, `eval`'s and the browser's.

    A result is its exact form and its printed one, or `{"failure": code}`. The page must have run `engine_script()`.
    """
    editions = Editions(Location.parse(folder), chosen, fill, language)
    played = editions.main.with_past()
    blank = editions.in_language(editions.original(chosen))
    data = RulesData(blank, "game")
    for owner, members in blank.rules.members().items():
        for name in members:
            data.need(owner, name)
    asked = [data.formula(Formula(text, Place("formula"))) for text in formulas]

    def both(value, type_):
        return [exact_form(played, value), plain_value(played, value, type_)]

    expected = [(text, _told(lambda its=text: both(*played.compute(Formula(its, Place("")))))) for text in formulas]
    for name, table in played.rules.tables.items():
        for row in played.rows(name):
            for column in table.columns:
                type_ = played.schema.column_type(name, column)
                found = _told(lambda at=(row, column), type_=type_: both(played.member(*at), type_))
                expected.append((f"{name}[{row.index + 1}].{column}", found))
            said = _told(lambda row=row: [plain_text(played, its.say.pieces, row) for its in played.raised(row)])
            expected.append((f"warnings of {name}[{row.index + 1}]", said))
    question = {"data": data.finished(), "entries": entries_of(played), "asked": asked}
    answer = json.loads(page.evaluate(_ANSWER, json.dumps(question | {"tables": list(played.rules.tables)})))
    assert answer["misfits"] == 0
    return [(what, mine, theirs) for (what, mine), theirs in zip(expected, answer["found"], strict=True)]


def differences(results):
    return [its for its in results if its[1] != its[2]]
