"""Where a value may come from, told without running the file and regardless of order."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hipify_py.builds.python.syntax import (
    Comprehension,
    Display,
    Function,
    PythonFile,
    constant_text,
    is_string,
    last_name,
)

_DEEPEST = 6
_COPIES = frozenset({"list", "tuple", "set", "sorted", "reversed", "copy", "deepcopy", "sum"})


class Any(Enum):
    ITEM = auto()  # Any item of a list, or any value of a dictionary.
    WRITTEN = auto()  # Any item of a list as it is written there, and followed no further.


Path = tuple[str | int | Any, ...]


class Part(NamedTuple):
    """What the keys and indices of `path` select from a node. Among results, one that still has
    a path could not be followed."""

    node: ast.AST
    path: Path = ()


class _Store(NamedTuple):
    into: Path
    value: Part


Variable = tuple[ast.AST | None, str]  # Its scope, or None for an attribute of any object.


class Flow:
    def __init__(self, file: PythonFile) -> None:
        self.file = file
        self._stores: dict[Variable, list[_Store]] = defaultdict(list)
        self._imported: dict[ast.AST, str] = {}
        self._starred: list[str] = []
        self._dotted: dict[ast.AST, frozenset[str]] = {}
        self._fields: dict[ast.AST, list[ast.AST]] = {}
        self._locals = self._find_locals()
        self.reads: dict[Variable, list[ast.Name]] = defaultdict(list)
        self.returns: dict[ast.AST, list[ast.expr]] = defaultdict(list)
        self.callers: dict[ast.AST, list[ast.Call]] = defaultdict(list)
        for node in file.nodes:
            self._record(node)
        for node in file.nodes:
            if isinstance(node, ast.Call):
                for function in self.functions(node):
                    self._record_call(node, function)
            match node:
                case ast.Assign([ast.Name() as name], ast.Name() | ast.Subscript() as same):
                    self._share(self.variable_named(name.id, name), same)

    def follow(self, node: ast.AST, *path: str | int | Any) -> list[Part]:
        """Every origin of a value or of a part of it, in the order of the text."""
        found: list[Part] = []
        seen: set[Part] = set()
        pending = [Part(node, path)]
        while pending:
            if (part := pending.pop()) in seen:
                continue
            seen.add(part)
            if part.path == (Any.WRITTEN, Any.WRITTEN):  # As `_selected` marks it.
                found.append(Part(part.node))
            elif len(part.path) > _DEEPEST or (nearer := self._step(*part)) is None:
                found.append(part)
            else:
                pending += nearer
        return sorted(dict.fromkeys(found), key=lambda part: self.file.start(part.node))

    def values(self, node: ast.AST) -> list[ast.AST]:
        return [part.node for part in self.follow(node)]

    def dotted(self, node: ast.AST) -> frozenset[str]:
        """The full names of what an expression may be, as far as it is imported."""
        if node not in self._dotted:
            self._dotted[node] = frozenset()
            names = (name for part in self.follow(node) for name in self._full_names(part))
            self._dotted[node] = frozenset(names)
        return self._dotted[node]

    def _full_names(self, part: Part) -> list[str]:
        node = part.node
        if part.path:
            return []
        if isinstance(node, ast.Attribute):
            return [f"{name}.{node.attr}" for name in self.dotted(node.value)]
        if isinstance(node, ast.Name):
            return [f"{module}.{node.id}" for module in self._starred]
        if isinstance(node, ast.Call) and node.args and last_name(node) == "import_module":
            return [constant_text(node.args[0])]
        return [self._imported[node]] if node in self._imported else []

    def functions(self, call: ast.Call) -> list[Function]:
        """The file's own functions that a call may go to."""
        values = self.assigned(self.variable(call.func))
        found = [value for value in values if isinstance(value, Function)]
        is_foreign = found and isinstance(call.func, ast.Attribute) and self.dotted(call.func.value)
        return [] if is_foreign else found

    def variable(self, node: ast.AST) -> Variable | None:
        if isinstance(node, ast.Name):
            return self.variable_named(node.id, node)
        return (None, node.attr) if isinstance(node, ast.Attribute) else None

    def variable_named(self, name: str, place: ast.AST) -> Variable:
        scope = self.file.scope(place)
        while (scope, name) not in self._locals and scope is not self.file.module:
            scope = self.file.scope(scope)
        return (None, name) if isinstance(scope, ast.ClassDef) else (scope, name)

    def assigned(self, variable: Variable | None) -> list[ast.AST]:
        """What is stored in it directly."""
        stores = self._stores.get(variable, ()) if variable else ()
        return [store.value.node for store in stores]

    def is_imported(self, node: ast.Name | ast.Attribute) -> bool:
        """Whether a name is another module's own, and no variable that holds its value."""
        stored = self.assigned(self.variable(node)) if isinstance(node, ast.Name) else []
        return not stored or any(isinstance(value, ast.alias) for value in stored)

    def _find_locals(self) -> set[Variable]:
        bound: set[Variable] = set()
        outer: set[Variable] = set()
        for node in self.file.nodes:
            if isinstance(node, ast.Global | ast.Nonlocal):
                outer.update((self.file.scope(node), name) for name in node.names)
            elif name := _bound_name(node):
                bound.add((self.file.scope(node), name))
        return bound - outer

    def _record(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, context) if self._is_read(node, context):
                self.reads[self.variable_named(name, node)].append(node)
            case ast.Assign(targets, value):
                for each in targets:
                    self._store(each, Part(value))
            case ast.AugAssign(target, _, value) | ast.NamedExpr(target, value):
                self._store(target, Part(value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._store(target, Part(value))
            case ast.For(target, items) | ast.comprehension(target, items):
                self._store(target, Part(items, (Any.ITEM,)))
            case ast.Call(ast.Attribute(owner, "append" | "add" | "insert"), [*_, item]):
                self._store(owner, Part(item), (Any.ITEM,))
            case ast.Call(ast.Attribute(owner, "extend" | "update"), arguments, keywords):
                for each in arguments:
                    self._store(owner, Part(each))
                for keyword in keywords:
                    self._store(owner, Part(keyword.value), (keyword.arg or Any.ITEM,))
            case ast.Return(ast.expr() as value) | ast.Lambda(_, value):
                function = node if isinstance(node, ast.Lambda) else self.file.scope(node)
                self.returns[function].append(value)
            case ast.alias() | ast.FunctionDef():
                self._record_definition(node)

    def _is_read(self, node: ast.AST, context: ast.expr_context) -> bool:
        is_changed = isinstance(self.file.parent(node), ast.AugAssign)
        return is_changed or not isinstance(context, ast.Store)

    def _record_definition(self, node: ast.alias | ast.FunctionDef) -> None:
        statement, name = self.file.parent(node), _bound_name(node)
        self._stores[self.variable_named(name, node)].append(_Store((), Part(node)))
        if isinstance(node, ast.FunctionDef):
            for parameter, default in _defaults(node.args):
                self._stores[node, parameter.arg].append(_Store((), Part(default)))
        elif isinstance(statement, ast.ImportFrom):
            module = "." * statement.level + (statement.module or "")
            self._imported[node] = f"{module}.{node.name}"
            self._starred += [module] if name == "*" else []
        else:
            self._imported[node] = node.name if node.asname else name

    def _record_call(self, call: ast.Call, function: Function) -> None:
        self.callers[function].append(call)
        signature = function.args
        names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        names = names[names[:1] in (["self"], ["cls"]) :]
        given = [*zip(names, call.args, strict=False), *((k.arg, k.value) for k in call.keywords)]
        for name, value in given:
            if name and (function, name) in self._locals:
                self._share((function, name), value)
                self._stores[function, name].append(_Store((), Part(value)))
            elif signature.kwarg:
                into = (name,) if name else ()
                self._stores[function, signature.kwarg.arg].append(_Store(into, Part(value)))

    def _share(self, variable: Variable, same: ast.AST) -> None:
        """What is added to a list under a second name, it has under its first too."""
        for store in [each for each in self._stores[variable] if each.into or self._extends(each)]:
            self._store(same, store.value, store.into)

    def _extends(self, store: _Store) -> bool:
        parent = self.file.parent(store.value.node)
        return isinstance(parent, ast.AugAssign) or last_name(parent) == "extend"

    def _store(self, target: ast.AST, value: Part, into: Path = ()) -> None:
        if variable := self.variable(target):
            self._stores[variable].append(_Store(into, value))
        elif isinstance(target, ast.Subscript):
            self._store(target.value, value, (*_key(target.slice), *into))
        elif isinstance(target, ast.Tuple | ast.List) and not into:
            for index, each in enumerate(target.elts):
                self._store(each, Part(value.node, (*value.path, index)))
        match target:
            case ast.Call(ast.Attribute(owner, "get" | "setdefault"), [key, *_]):
                self._store(owner, value, (*_key(key), *into))

    def _step(self, node: ast.AST, path: Path) -> list[Part] | None:
        """What is one step nearer to the origin; None at the origin."""
        match node:
            case ast.Name() | ast.Attribute():
                return self._stored(node, path)
            case ast.IfExp(_, first, second):
                return [Part(first, path), Part(second, path)]
            case ast.BoolOp(_, operands):
                return [Part(each, path) for each in operands]
            case ast.NamedExpr(_, value):
                return [Part(value, path)]
            case ast.Subscript(value, key):
                return [Part(value, (*_key(key), *path))]
            case ast.Call():
                return self._returned(node, path)
            case ast.BinOp(left, ast.Add() | ast.BitOr(), right) if path:
                return [Part(left, path), Part(right, path)]
        return _contents(node, path) if path else None

    def _stored(self, node: ast.Name | ast.Attribute, path: Path) -> list[Part] | None:
        variable = self.variable(node)
        stores = self._stores.get(variable) if variable else None
        if isinstance(node, ast.Attribute) and (not stores or self.dotted(node.value)):
            return [Part(field, path) for field in self._given_to(node)] or None
        if not stores:
            return None
        parts = []
        for into, value in stores:
            if len(into) <= len(path) and all(map(_agree, into, path)):
                rest = _selected(path[len(into) - 1 :]) if into else path
                parts.append(Part(value.node, (*value.path, *rest)))
        return parts

    def _given_to(self, field: ast.Attribute) -> list[ast.AST]:
        """What the object was made with, under the field's name."""
        if field not in self._fields:
            self._fields[field] = []  # For `x = x.field`.
            parts = self.follow(field.value, field.attr)
            self._fields[field] = [part.node for part in parts if not part.path]
        return self._fields[field]

    def _returned(self, call: ast.Call, path: Path) -> list[Part] | None:
        name = last_name(call)
        if functions := self.functions(call):
            return [Part(value, path) for each in functions for value in self.returns[each]]
        if name in _COPIES and call.args and path:
            return [Part(call.args[0], (Any.ITEM, *path) if name == "sum" else path)]
        if isinstance(call.func, ast.Attribute) and not self.dotted(call.func.value):
            if name in ("copy", "values"):
                return [Part(call.func.value, path)]
            if name in ("get", "pop") and call.args:
                found = Part(call.func.value, (*_key(call.args[0]), *path))
                return [found, *(Part(default, path) for default in call.args[1:])]
        # A dictionary, or an object whose fields are given by name.
        named = [Part(k.value, path[1:]) for k in call.keywords if (k.arg,) == path[:1]]
        if name == "dict" and path:
            merged = (*call.args, *(k.value for k in call.keywords if not k.arg))
            return [*named, *(Part(each, path) for each in merged)]
        return named or ([] if name in _COPIES and path and not call.args else None)


def _contents(node: ast.AST, path: Path) -> list[Part] | None:
    first, rest = path[0], _selected(path)
    if isinstance(node, Display):
        items = [] if isinstance(first, str) else node.elts
        if isinstance(first, int) and not any(isinstance(each, ast.Starred) for each in items):
            items = items[first : first + 1]
        return [
            Part(each.value, path) if isinstance(each, ast.Starred) else Part(each, rest)
            for each in items
        ]
    if isinstance(node, Comprehension):
        return [] if isinstance(first, str) else [Part(node.elt, rest)]
    if isinstance(node, ast.Dict):
        return [
            Part(value, rest if key else path)
            for key, value in zip(node.keys, node.values, strict=True)
            if not key or (first is not Any.WRITTEN and _agree(_key(key)[0], first))
        ]
    return [] if isinstance(node, ast.Constant) or is_string(node) else None


def _selected(path: Path) -> Path:
    """What is left to select from an item, once the first of `path` has selected that."""
    return (Any.WRITTEN, Any.WRITTEN) if path == (Any.WRITTEN,) else path[1:]


def _agree(stored: str | int | Any, wanted: str | int | Any) -> bool:
    if wanted is Any.WRITTEN:
        return not isinstance(stored, str)
    return stored == wanted or Any.ITEM in (stored, wanted)


def _key(node: ast.expr) -> Path:
    if isinstance(node, ast.Constant) and isinstance(node.value, str | int):
        return (node.value,)
    return () if isinstance(node, ast.Slice) else (Any.ITEM,)


def _bound_name(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
            return name
        case ast.alias(name, alias):
            return alias or name.partition(".")[0]
    return ""


def _defaults(signature: ast.arguments) -> Iterator[tuple[ast.arg, ast.expr]]:
    positional = [*signature.posonlyargs, *signature.args]
    yield from zip(reversed(positional), reversed(signature.defaults), strict=False)
    named = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    yield from ((parameter, default) for parameter, default in named if default)
