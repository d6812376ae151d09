"""The commonest parts of a formula, each made once into a function: a journal runs them a million times."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Protocol

from playaid.base.diagnostics import Mistake
from playaid.formula import operations, tree
from playaid.formula.operations import World
from playaid.formula.tree import Node
from playaid.formula.types import Kind
from playaid.formula.values import Frame, Value, weigh

Run = Callable[[Frame], Value]


class Host(Protocol):
    world: World

    def part(self, node: Node) -> Run: ...

    def filled(self, value: Value, node: Node, frame: Frame) -> Value: ...


def closure(node: Node, host: Host) -> Run | None:
    match node:
        case tree.Constant(value=value):
            return lambda frame: value
        case tree.Variable(name=name) | tree.Draw(name=name):
            return itemgetter(name)
        case tree.NamedValue(symbol=symbol):
            return lambda frame: host.world.value(symbol.name)
        case tree.Member():
            return _member(node, host)
        case tree.Apply():
            return _apply(node, host)
        case tree.Logic():
            return _logic(node, host)
        case tree.Choice():
            test, then, otherwise = map(host.part, (node.test, node.then, node.otherwise))
            return lambda frame: then(frame) if test(frame) else otherwise(frame)
    return None


def _member(node: tree.Member, host: Host) -> Run:
    target, member, name = host.part(node.target), host.world.member, node.symbol.name

    def run(frame: Frame) -> Value:
        return member(target(frame) or host.filled(None, node.target, frame), name)

    return run


def _apply(node: tree.Apply, host: Host) -> Run:
    parts = [host.part(argument) for argument in node.arguments]
    compute = partial(node.function.run, host.world) if node.function.needs_world else node.function.run
    takes_blanks = node.function.takes_blanks

    def run(frame: Frame) -> Value:
        values = [part(frame) for part in parts]
        for value in () if takes_blanks else values:
            if value is None:
                host.filled(None, node.arguments[values.index(None)], frame)
        return compute(*values)

    if len(parts) != 2:
        return run
    first, second = parts
    if node.function in (operations.EQUAL, operations.UNEQUAL):
        if node.arguments[0].type.item:
            first = _weighed(first)
        elif any(side.type.kind in (Kind.TEXT, Kind.PROSE) for side in node.arguments):
            first, second = map(_blank_if_empty, parts)

    def run_on_two(frame: Frame) -> Value:
        left, right = first(frame), second(frame)
        if (left is None or right is None) and not takes_blanks:
            host.filled(None, node.arguments[left is not None], frame)
        try:
            return compute(left, right)
        except ZeroDivisionError:
            hint = f"Test it first: 0 if {node.arguments[1].text} == 0 else …"
            raise Mistake("division-by-zero", f"`{node.text}` divides by zero.", hint) from None

    return run_on_two


def _weighed(run: Run) -> Run:
    return lambda frame: weigh(run(frame))


def _blank_if_empty(run: Run) -> Run:
    return lambda frame: run(frame) or None


def _logic(node: tree.Logic, host: Host) -> Run:
    operands, decisive = [host.part(operand) for operand in node.operands], node.operator == "or"

    def run(frame: Frame) -> bool:
        for operand in operands:
            if bool(operand(frame)) is decisive:
                return decisive
        return not decisive

    return run
