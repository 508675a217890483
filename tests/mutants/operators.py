"""Makes every program that differs from an answer by one small change."""

import ast
import inspect
from copy import copy
from itertools import combinations
from warnings import catch_warnings

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
}
# What may stand for an expression, by its text.
EXPRESSIONS = {
    "min": ["max"],
    "max": ["min"],
    "sum": ["max"],
    "any": ["all"],
    "all": ["any"],
    "sorted": ["list", "set"],
    "reversed": ["list"],
    "inf": ["0", "1", "999"],
    "True": ["False"],
    "False": ["True", "None"],
    "None": ["[]", "0"],
    "'MAX'": ["'MIN'"],
    "'MIN'": ["'MAX'"],
    "heapq.heappush": ["list.append"],
    "heapq.heappop": ["list.pop", "(lambda heap: heap.pop(0))"],
}
METHODS = {
    "pop": ["popleft"],
    "popleft": ["pop"],
    "append": ["appendleft"],
    "values": ["keys"],
    "rank": ["suit"],
    "suit": ["rank"],
    "sets": ["done"],
    "columns": ["stock"],
    "stock": ["columns"],
    "is_won": ["done"],
    "visits": ["wins"],
}
PARTS = ["[*{}][1:]", "[*{}][:-1]", "[*{}][:2]", "[*{}][::-1]", "[*dict.fromkeys({})]"]


def source_of(answer):
    """The text of a function, after that of the functions and classes of its file that it uses."""
    module = ast.parse(inspect.getsource(inspect.getmodule(answer)))
    defined = {node.name: node for node in module.body if hasattr(node, "name")}
    names = [answer.__name__]
    for name in names:
        used = {node.id for node in ast.walk(defined[name]) if isinstance(node, ast.Name)}
        names += sorted(used & defined.keys() - set(names))
    return ast.unparse(ast.Module([defined[name] for name in reversed(names)], []))


def mutants(source):
    """The texts of the mutants, each once. Some of them are still right."""
    for text in dict.fromkeys(map(ast.unparse, _anywhere(ast.parse(source), []))):
        try:
            with catch_warnings(action="error"):
                compile(text, "<mutant>", "exec")
        except SyntaxError:  # such as a `break` that has left its loop, or `is 0`
            continue
        if text != source:
            yield text


def _anywhere(node, variables):
    """The node with one change, in itself or below."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.FunctionDef):
        variables = sorted({*variables, *_variables(node)})
    yield from _changes(node, variables)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (_with(node, **{field: new}) for new in _anywhere(value, variables))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                for new in _anywhere(item, variables) if isinstance(item, ast.AST) else ():
                    yield _with(node, **{field: [*value[:index], new, *value[index + 1 :]]})
            if value and isinstance(value[0], ast.stmt) and not isinstance(node, ast.Module):
                yield from (_with(node, **{field: block}) for block in _blocks(value))


def _changes(node, variables):
    yield from (other() for other in OPERATORS.get(type(node), ()))
    if isinstance(node, ast.expr):
        yield from map(_parsed, EXPRESSIONS.get(ast.unparse(node), ()))
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            yield from map(ast.Constant, (number + 1, number - 1, 0))
        case ast.Name(id=name, ctx=ast.Load()) if name in variables:
            yield from map(_parsed, variables)
        case ast.Attribute(attr=name):
            yield from (_with(node, attr=other) for other in METHODS.get(name, ()))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BoolOp(values=values):
            yield from (_with(node, values=[v for v in values if v is not out]) for out in values)
        case ast.BinOp(left=left, right=right):
            yield from (left, right, _with(node, left=right, right=left))
            yield from (ast.Call(_parsed(name), [node], []) for name in ("int", "abs"))
        case ast.Compare(left=left, comparators=[ast.Constant(value=None)], ops=[test]):
            yield left if isinstance(test, ast.IsNot) else ast.UnaryOp(ast.Not(), left)
        case ast.Call():
            yield from _calls(node)
        case ast.Tuple(elts=items, ctx=ast.Load()) | ast.List(elts=items, ctx=ast.Load()):
            yield from (_with(node, elts=other) for other in _swapped(items) + _dropped(items))
        case ast.Set() | ast.Dict():
            yield _parsed("set()" if isinstance(node, ast.Set) else "{}")
        case ast.If() | ast.IfExp() | ast.While():
            tests = _parsed("True"), _parsed("False"), ast.UnaryOp(ast.Not(), node.test)
            yield from (_with(node, test=test) for test in tests)
            if isinstance(node, ast.While):
                yield ast.If(node.test, node.body, [])
        case ast.For(iter=items) | ast.comprehension(iter=items):
            parts = (part.format(f"({ast.unparse(items)})") for part in PARTS)
            yield from (_with(node, iter=_parsed(part)) for part in parts)
            yield from (_with(node, ifs=ifs) for ifs in _dropped(getattr(node, "ifs", [])))
        case ast.AugAssign(target=target, value=value):
            yield ast.copy_location(ast.Assign([target], value), node)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()


def _calls(call):
    """With arguments swapped or left out, without the call, and from the other end of a list."""
    yield from (_with(call, args=other) for other in _swapped(call.args) + _dropped(call.args))
    yield from (_with(call, keywords=other) for other in _dropped(call.keywords))
    yield from (argument for argument in call.args if not isinstance(argument, ast.Starred))
    if getattr(call.func, "attr", None) == "pop":
        yield _with(call, args=[ast.Constant(0)])
    if getattr(call.func, "attr", None) == "append":
        yield ast.Call(_with(call.func, attr="insert"), [ast.Constant(0), *call.args], [])


def _blocks(block):
    """With a statement dropped, swapped with the next, indented or dedented, or with a jump."""
    yield from (rest or [ast.Pass()] for rest in _dropped(block))
    for index, statement in enumerate(block):
        before, after = block[:index], block[index + 1 :]
        if after:
            yield [*before, after[0], statement, *after[1:]]
        if isinstance(statement, ast.If | ast.For | ast.While):
            body = statement.body
            if after:
                yield [*before, _with(statement, body=[*body, after[0]]), *after[1:]]
            if len(body) > 1:
                yield [*before, _with(statement, body=body[:-1]), body[-1], *after]
            yield [*before, _with(statement, body=[*body, ast.Break()]), *after]
        if isinstance(statement, ast.If) and not statement.orelse:
            for jump in ast.Continue(), ast.Break():
                yield [*before, _with(statement, orelse=[jump]), *after]


def _variables(function):
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _dropped(items):
    return [items[:index] + items[index + 1 :] for index in range(len(items))]


def _swapped(items):
    return [
        [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]
        for i, j in combinations(range(len(items)), 2)
    ]


def _with(node, **fields):
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _parsed(text):
    return ast.parse(text, mode="eval").body
