"""Arithmetic and conditions on named curves, as users type them. They are parsed, and never run as Python.

Every value is a float. A condition is 1 or 0, or NaN where a missing value leaves it open.
"""

import ast
import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator

from core.base.arrays import Floats
from core.base.settings import nearest

LONGEST = 1000
DEEPEST = 100

Term = Callable[[Mapping[str, Any]], Any]


def _compared(test: np.ufunc) -> Callable[[Any, Any], Any]:
    return lambda left, right: np.where(np.isnan(left) | np.isnan(right), np.nan, test(left, right))


def _both(left: Any, right: Any) -> Any:
    return np.where((left == 0) | (right == 0), 0, _compared(np.logical_and)(left, right))


def _negated(value: Any) -> Any:
    return _compared(np.equal)(value, 0)


def _either(left: Any, right: Any) -> Any:
    return _negated(_both(_negated(left), _negated(right)))


def _power(base: Any, exponent: Any) -> Any:
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, np.power(base, exponent))


_OPERATORS: dict[type, Callable[..., Any]] = {
    **{ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: _power},
    **{ast.USub: np.negative, ast.UAdd: np.positive},
    ast.Not: _negated,
    ast.And: _both,
    ast.Or: _either,
    **{ast.Lt: _compared(np.less), ast.LtE: _compared(np.less_equal), ast.Eq: _compared(np.equal)},
    **{ast.Gt: _compared(np.greater), ast.GtE: _compared(np.greater_equal), ast.NotEq: _compared(np.not_equal)},
}
FUNCTIONS: dict[str, tuple[int, Callable[..., Any]]] = {
    **{"abs": (1, np.abs), "sqrt": (1, np.sqrt), "exp": (1, np.exp), "ln": (1, np.log), "log10": (1, np.log10)},
    **{"min": (2, np.minimum), "max": (2, np.maximum), "clip": (3, np.clip)},
    "where": (3, lambda test, yes, no: np.where(np.isnan(test), np.nan, np.where(test, yes, no))),
    "around": (1, np.nanmedian),
    "missing": (1, lambda value: 1.0 * np.isnan(value)),
}
"""Each function's number of arguments, and what it does. `around` does more where the depths are known."""

_AROUND = "around()"

_SPELLINGS = {
    "^": "**",
    "=": "==",
    "<>": "!=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "×": "*",
    "−": "-",
    "&&": " and ",
    "||": " or ",
}
_TOKEN = re.compile(
    r"""["“'](?P<quoted>[^"”']+)["”']|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?P<word>\w+)|[<>=!]=|<>|&&|\|\||\S"""
)


@dataclass(frozen=True)
class Expression:
    """A parsed expression, the curves that it names, and those of them that it asks are `missing`.

    >>> logs = {"RHOB": np.array([1.5, 2.4, 1.5]), "NPHI": np.array([0.5, np.nan, np.nan])}
    >>> parse("RHOB < 1.9 and NPHI > 0.45").evaluate(logs, 3)
    array([ 1.,  0., nan])
    """

    names: tuple[str, ...]
    is_condition: bool
    term: Term
    optional: frozenset[str]

    def evaluate(
        self, curves: Mapping[str, Floats], rows: int, around: Callable[[Floats], Any] = np.nanmedian
    ) -> Floats:
        """A value for each row. What is infinite or undefined, such as a division by zero, is NaN.

        `around` gives, from a value for each row, that of the rock around each.
        """
        known = {**curves, _AROUND: lambda values: around(np.broadcast_to(np.asarray(values, dtype=float), rows))}
        with np.errstate(all="ignore"):
            values = np.broadcast_to(np.asarray(self.term(known), dtype=float), rows)
        return np.where(np.isfinite(values), values, np.nan)


def _applied(function: Callable[..., Any], *terms: Term) -> Term:
    return lambda curves: function(*(term(curves) for term in terms))


def _term(node: ast.expr, names: list[str], depth: int = 0) -> Term:
    def part(child: ast.expr) -> Term:
        return _term(child, names, depth + 1)

    if depth > DEEPEST:
        raise ValueError("the expression is nested too deeply. Split it")
    match node:
        case ast.Constant(value=int() | float() as number):
            return lambda _: np.float64(number)
        case ast.Name(id=place):
            return lambda curves: curves[names[int(place[1:])]]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
            return _applied(_OPERATORS[type(op)], part(operand))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _applied(_OPERATORS[type(op)], part(left), part(right))
        case ast.BoolOp(op=op, values=values):
            return _applied(lambda *each: functools.reduce(_OPERATORS[type(op)], each), *map(part, values))
        case ast.Compare(left=left, ops=ops, comparators=others):
            sides = [part(each) for each in (left, *others)]
            tests = (_applied(_OPERATORS[type(op)], *sides[at : at + 2]) for at, op in enumerate(ops))
            return _applied(lambda *each: functools.reduce(_both, each), *tests)
        case ast.Call(func=ast.Name(id=name), args=given, keywords=[]) if name in FUNCTIONS:
            if len(given) != FUNCTIONS[name][0]:
                raise ValueError(f"{name} takes {FUNCTIONS[name][0]} between its brackets, not {len(given)}")
            if name == "around":
                inner = part(given[0])
                return lambda curves: curves[_AROUND](inner(curves))
            return _applied(FUNCTIONS[name][1], *map(part, given))
        case ast.Tuple():
            raise ValueError("a comma only separates a function's arguments. Write decimals with a point, as in 1.9")
    raise ValueError("only numbers, curves, + - * / ^, comparisons, and, or, not and functions can be used")


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Raises ValueError with the reason. A curve whose name is more than one word goes in quotes."""
    if len(text) > LONGEST:
        raise ValueError(f"an expression may have {LONGEST:,} characters at most")
    names: list[str] = []
    tokens = []
    for found in _TOKEN.finditer(text):
        word = (found["word"] or "").lower()
        if word in ("and", "or", "not"):
            tokens.append(word)
        elif word and text[found.end() :].lstrip().startswith("("):
            if word not in FUNCTIONS:
                raise ValueError(f"there is no function '{found[0]}'. {nearest(word, list(FUNCTIONS))}")
            tokens.append(word)
        elif word or found["quoted"]:
            tokens.append(f"c{len(names)}")
            names.append(found["quoted"] or found[0])
        elif found[0][-1].isdigit() or found[0][0].isdigit():
            tokens.append(repr(min(float(found[0]), 1e308)))
        elif found[0] == "#":
            raise ValueError("a curve with # in its name goes in quotes")
        else:
            tokens.append(_SPELLINGS.get(found[0], found[0]).strip())
    try:
        tree = ast.parse(" ".join(tokens).replace("* *", "**"), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"'{text[:80]}' is not a whole expression. Check its brackets and signs") from None
    logical = isinstance(tree, ast.Compare | ast.BoolOp) or isinstance(getattr(tree, "op", None), ast.Not)
    term = _term(tree, names)
    asked = [
        each for each in ast.walk(tree) if isinstance(each, ast.Call) and getattr(each.func, "id", "") == "missing"
    ]
    optional = frozenset(names[int(each.args[0].id[1:])] for each in asked if isinstance(each.args[0], ast.Name))
    return Expression(tuple(dict.fromkeys(names)), logical or tree in asked, term, optional)


def numbers_in(text: str) -> list[re.Match[str]]:
    """Where an expression has a number."""
    return [
        each for each in _TOKEN.finditer(text) if not (each["word"] or each["quoted"]) and re.search(r"\d", each[0])
    ]


def quoted(name: str) -> str:
    """A curve's name as an expression must spell it.

    >>> quoted("GR"), quoted("GR:2")
    ('GR', '"GR:2"')
    """
    return name if name.isidentifier() and name.lower() not in ("and", "or", "not") else f'"{name}"'


def _parsed(text: str) -> str:
    parse(text)
    return text


ExpressionText = Annotated[str, AfterValidator(_parsed)]
"""A study key that holds an expression."""
