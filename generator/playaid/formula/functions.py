"""The functions of the formula language. Each is one definition here, under its usage."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula import operations, tabulation
from playaid.formula.arguments import Arguments, as_input, read_arguments, require_inputs
from playaid.formula.cards import read_deck
from playaid.formula.dice import dice_odds
from playaid.formula.operators import unsigned
from playaid.formula.scope import Scope, each, mismatch, require
from playaid.formula.tree import Aggregate, Apply, Constant, Draw, Expectation, Function, Invoke, Node, Rows, Selection
from playaid.formula.types import BOOLEAN, CARD, NUMBER, PERCENT, PROSE, TEXT, Kind, Owner, Symbol, result_of, row_of
from playaid.spelling import did_you_mean, identifier

Checker = Callable[[Scope, Arguments], Node]
FUNCTIONS: dict[str, tuple[str, Checker]] = {}


def function(*usages: str) -> Callable[[Checker], Checker]:
    def register(checker: Checker) -> Checker:
        FUNCTIONS.update({usage.partition("(")[0]: (usage, checker) for usage in usages})
        return checker

    return register


def call(scope: Scope, syntax: ast.Call) -> Node:
    if not isinstance(syntax.func, ast.Name):
        hint = "Only functions and calculators take brackets. To multiply, write *."
        raise Mistake("formula-syntax", f"`{scope.text(syntax.func)}` cannot be called.", hint)
    name = identifier(syntax.func.id)
    # The author's calculator comes first, so that a function added later cannot break a rule set.
    if signature := scope.schema.calculators.get(name):
        usage = f"{name}({', '.join(f'{given}=…' for given in signature.inputs)})"
        return _invoke(scope, read_arguments(scope, syntax, name, usage))
    if name in FUNCTIONS:
        usage, checker = FUNCTIONS[name]
        return checker(scope, read_arguments(scope, syntax, name, usage))
    if name in scope.schema.unread:
        raise AlreadyReported
    hint = did_you_mean(name, [*scope.schema.calculators, *FUNCTIONS])
    if name in ("if", "si"):
        hint = "A choice is written: a if condition else b."
    raise Mistake("unknown-name", f"No function or calculator is called `{syntax.func.id}`.", hint)


def _invoke(scope: Scope, arguments: Arguments) -> Node:
    name = arguments.function
    arguments.allow(0, 0, scope.schema.calculators[name].inputs)
    inputs = tuple(as_input(scope, name, given, scope.check(value)) for given, value in arguments.named.items())
    require_inputs(scope, name, arguments.named)
    return Invoke(result_of(name), arguments.text, tuple(arguments.named), inputs)


def _numbers(scope: Scope, arguments: Arguments, least: int, most: int) -> tuple[Node, ...]:
    return tuple(scope.expect(argument, Kind.NUMBER) for argument in arguments.allow(least, most))


@function("floor(number)")
def _floor(scope: Scope, arguments: Arguments) -> Node:
    floor = Function("floor", math.floor, in_excel="INT(ROUND({},9))")
    return Apply(NUMBER, arguments.text, floor, _numbers(scope, arguments, 1, 1))


@function("ceil(number)")
def _ceil(scope: Scope, arguments: Arguments) -> Node:
    ceil = Function("ceil", math.ceil, in_excel="-INT(-ROUND({},9))")
    return Apply(NUMBER, arguments.text, ceil, _numbers(scope, arguments, 1, 1))


@function("round(number) or round(number, digits)")
def _round(scope: Scope, arguments: Arguments) -> Node:
    return Apply(
        NUMBER, arguments.text, Function("round", operations.round_half_away), _numbers(scope, arguments, 1, 2)
    )


@function("abs(number)")
def _abs(scope: Scope, arguments: Arguments) -> Node:
    numbers = _numbers(scope, arguments, 1, 1)
    return Apply(unsigned(numbers[0].type), arguments.text, Function("abs", abs, in_excel="ABS({})"), numbers)


@function("signed(number)", "percent(number)", "fraction(number)", "plain(number)")
def _styled(scope: Scope, arguments: Arguments) -> Node:
    type_ = {
        "signed": replace(NUMBER, style="signed"),
        "fraction": replace(NUMBER, style="fraction"),
        "percent": PERCENT,
        "plain": NUMBER,
    }[arguments.function]
    return Apply(type_, arguments.text, operations.SAME, _numbers(scope, arguments, 1, 1))


@function("len(table)")
def _length(scope: Scope, arguments: Arguments) -> Node:
    return Apply(NUMBER, arguments.text, operations.LENGTH, (scope.expect(arguments.allow(1, 1)[0], Kind.LIST),))


@function("lookup(table, roll)")
def _lookup(scope: Scope, arguments: Arguments) -> Node:
    table, result = map(scope.check, arguments.allow(2, 2))
    if table.type.kind is Kind.UNKNOWN:
        raise AlreadyReported
    if not isinstance(table, Rows):
        raise mismatch(table, "a table", f"Write it as {arguments.usage}.")
    column = scope.schema.tables[table.table].roll
    if column is None:
        raise Mistake("wrong-type", f"`{table.table}` has no column of rolls.", "Give one of them the type `roll`.")
    holds_cards = scope.schema.types[Symbol(Owner("table", table.table), column)].kind is Kind.CARDS
    require(result, Kind.CARD if holds_cards else Kind.NUMBER)
    return Apply(row_of(table.table), arguments.text, operations.roll_lookup(table.table, column), (result,))


def _generator(scope: Scope, syntax: ast.expr, *item_kinds: Kind) -> Selection:
    node = scope.expect(syntax, Kind.LIST)
    selection = node if isinstance(node, Selection) else each(node, "@item")
    if item_kinds:
        require(selection.item, *item_kinds)
    return selection


@function("sum(t.cost for t in troops)")
def _sum(scope: Scope, arguments: Arguments) -> Node:
    selection = _generator(scope, arguments.allow(1, 1)[0], Kind.NUMBER)
    return Aggregate(replace(NUMBER, style=selection.item.type.style), arguments.text, "sum", selection, None)


@function("count(t for t in troops if t.cost > 5)")
def _count(scope: Scope, arguments: Arguments) -> Node:
    selection = _generator(scope, arguments.allow(1, 1)[0])
    if selection.item.type.kind is Kind.BOOLEAN:
        message = f"`{arguments.text}` would count every row, whether the test holds or not."
        raise Mistake("wrong-type", message, f"Put the test after `if`: {arguments.usage}.")
    return Aggregate(NUMBER, arguments.text, "count", selection, None)


@function("any(t.cost > 5 for t in troops)", "all(t.cost > 5 for t in troops)")
def _quantifier(scope: Scope, arguments: Arguments) -> Node:
    selection = _generator(scope, arguments.allow(1, 1)[0], Kind.BOOLEAN)
    return Aggregate(BOOLEAN, arguments.text, arguments.function, selection, None)


@function("last((e.gold for e in earlier), default=0)")
def _last(scope: Scope, arguments: Arguments) -> Node:
    return _pick(scope, arguments)


def _pick(scope: Scope, arguments: Arguments, *item_kinds: Kind) -> Node:
    selection = _generator(scope, arguments.allow(1, 1, ["default"])[0], *item_kinds)
    if "default" not in arguments.named:
        return Aggregate(selection.item.type, arguments.text, arguments.function, selection, None)
    (item, default), type_ = scope.align([selection.item, scope.check(arguments.named["default"])])
    return Aggregate(type_, arguments.text, arguments.function, replace(selection, item=item), default)


@function(
    "min(a, b) or min((t.cost for t in troops), default=0)", "max(a, b) or max((t.cost for t in troops), default=0)"
)
def _extreme(scope: Scope, arguments: Arguments) -> Node:
    if len(arguments.plain) == 1:
        return _pick(scope, arguments, Kind.NUMBER, Kind.DATE)
    items, type_ = scope.align([scope.expect(item, Kind.NUMBER, Kind.DATE) for item in arguments.allow(2, 255)])
    extreme = Function(arguments.function, min if arguments.function == "min" else max)
    return Apply(type_, arguments.text, extreme, tuple(items))


@function("largest((c.die for c in corps), k)")
def _largest(scope: Scope, arguments: Arguments) -> Node:
    items, rank = arguments.allow(2, 2)
    selection = _generator(scope, items, Kind.NUMBER)
    return Aggregate(selection.item.type, arguments.text, "largest", selection, scope.expect(rank, Kind.NUMBER))


@function('join((t.name for t in troops), ", ")')
def _join(scope: Scope, arguments: Arguments) -> Node:
    items, separator = arguments.allow(2, 2)
    selection = _generator(scope, items)
    if selection.item.type.kind in (Kind.RESULT, Kind.VIEW):
        raise mismatch(selection.item, "something that prints in a line")
    type_ = PROSE if selection.item.type.kind is Kind.PROSE else TEXT
    return Aggregate(type_, arguments.text, "join", selection, scope.expect(separator, Kind.TEXT))


@function('chance(dice("2d6") >= 9)', 'mean(dice("d6"))')
def _expectation(scope: Scope, arguments: Arguments) -> Node:
    draws: list[Draw] = []
    is_chance = arguments.function == "chance"
    body = replace(scope, draws=draws).expect(arguments.allow(1, 1)[0], Kind.BOOLEAN if is_chance else Kind.NUMBER)
    return Expectation(PERCENT if is_chance else NUMBER, arguments.text, body, tuple(draws))


def _draws(scope: Scope, arguments: Arguments) -> list[Draw]:
    if scope.draws is None:
        message = f"`{arguments.text}` has many results, so it must stand directly inside chance() or mean()."
        raise Mistake("wrong-type", message, f"Write it as {arguments.usage}. A generator cannot roll for each row.")
    return scope.draws


@function('dice("2d6"), as in chance(dice("2d6") >= 9)')
def _dice(scope: Scope, arguments: Arguments) -> Node:
    draws = _draws(scope, arguments)
    notation = replace(scope, draws=None).expect(arguments.allow(1, 1)[0], Kind.TEXT)
    if isinstance(notation, Constant):
        dice_odds(notation.value)
    draws.append(Draw(NUMBER, arguments.text, f"@{id(draws)} dice {len(draws)}", notation))
    return draws[-1]


@function('card(1), the first card drawn, as in chance(card(1).colour == card(2).colour); card(1, deck="32")')
def _card(scope: Scope, arguments: Arguments) -> Node:
    draws = _draws(scope, arguments)
    order = [scope.check(argument) for argument in arguments.allow(0, 1, ["deck"])] or [Constant(NUMBER, "1", 1)]
    deck = scope.check(arguments.named["deck"]) if arguments.named else Constant(TEXT, '"52"', "52")
    if not (isinstance(order[0], Constant) and order[0].type == NUMBER and isinstance(deck, Constant)):
        raise arguments.misused()
    cards = read_deck(str(deck.value))
    if any(
        draw.type == CARD and isinstance(draw.notation, Constant) and draw.notation.value != cards for draw in draws
    ):
        raise Mistake("bad-argument", "These cards come from different decks.", "Give each card() the same `deck`.")
    draws.append(Draw(CARD, arguments.text, f"@{id(draws)} card {order[0].value}", replace(deck, value=cards)))
    return draws[-1]


function('show(troops, "name", "cost", where=cost > 5, sort=-cost, group=kind, title="…", wide=True)')(tabulation.show)
function('grid(combat, "factor", troop=troops, uphill=[False, True], title="…")')(tabulation.grid)
