"""Random programs and random edits of them. Every value is a number that is nowhere else, so
whether an edit survived a merge can be read from the text alone."""

import copy
import itertools
import random
from dataclasses import dataclass, field

STATEMENTS = (
    "out[{}] = in[{}] * {};",
    "total += scale(in[{}], {}) + {};",
    "hipMemset(out + {}, {}, {});",
    "LAUNCH {} {} {}",
    "__syncthreads();",
    "total = 0;",
    "// note {}",
)
BLOCKS = ("if (total > {})", "for (int i = {}; i < {}; i++)", "while (in[{}])", "#if LEVEL > {}")
HEADS = (
    "void f{}(float *out, const float *in, int n = {})",
    "template <int N = {}> void overloaded(Tag<{}> tag)",
)


@dataclass
class Node:
    form: str
    values: list[int]
    body: list["Node"] | None = None
    otherwise: list["Node"] | None = None


@dataclass
class Layout:
    step: str = "  "
    newline: str = "\n"
    macro_launches: bool = False
    check: str = ""
    spare_braces: bool = True
    brace_apart: bool = False

    def text(self, functions):
        lines = ["#include <hip/hip_runtime.h>", "namespace ops {"]
        for function in functions:
            lines += ("", *self._lines(function, ""))
        return self.newline.join((*lines, "", "}  // namespace ops", ""))

    def _lines(self, node, indent, is_function=True):
        head = node.form.format(*node.values)
        if node.body is None:
            yield indent + self._statement(head)
        elif head[0] == "#":
            for line, body in (head, node.body), ("#else", node.otherwise):
                if body is not None:
                    yield line
                    yield from (x for each in body for x in self._lines(each, indent, False))
            yield "#endif"
        else:
            yield from self._block(head, node.body, indent, is_function)
            if node.otherwise is not None:
                yield from self._block("else", node.otherwise, indent, False)

    def _block(self, head, body, indent, is_function):
        is_single = len(body) == 1 and body[0].body is None and body[0].form[0] != "/"
        braces = is_function or self.spare_braces or not is_single
        yield indent + head + " {" * (braces and not self.brace_apart)
        yield from [indent + "{"] * (braces and self.brace_apart)
        yield from (x for each in body for x in self._lines(each, indent + self.step, False))
        yield from [indent + "}"] * braces

    def _statement(self, text):
        if text.startswith("LAUNCH"):
            _, grid, block, argument = text.split()
            if self.macro_launches:
                return (
                    f"hipLaunchKernelGGL(run, dim3({grid}), dim3({block}), 0, 0, out, {argument});"
                )
            return f"run<<<{grid}, {block}>>>(out, {argument});"
        return f"{self.check}({text[:-1]});" if self.check and text.startswith("hip") else text


@dataclass
class Author:
    """Numbers from `first` up are this author's."""

    chance: random.Random
    first: int
    _numbers: itertools.count = field(init=False)

    def __post_init__(self):
        self._numbers = itertools.count(self.first)

    def layout(self):
        pick = self.chance.choice
        flags = (True, False)
        steps, checks = ("  ", "    ", "\t"), ("", "HIP_CHECK")
        return Layout(
            pick(steps), pick(("\n", "\r\n")), pick(flags), pick(checks), pick(flags), pick(flags)
        )

    def _node(self, form, body=None):
        return Node(form, [next(self._numbers) for _ in range(form.count("{}"))], body)

    def statement(self, depth=0):
        if depth < 2 and self.chance.random() < 0.25:
            node = self._node(self.chance.choice(BLOCKS), self.statements(depth + 1))
            if "if" in node.form and self.chance.random() < 0.4:
                node.otherwise = self.statements(depth + 1)
            return node
        return self._node(self.chance.choice(STATEMENTS))

    def statements(self, depth):
        return [self.statement(depth) for _ in range(self.chance.randint(1, 6 - 2 * depth))]

    def function(self):
        return self._node(
            self.chance.choice(HEADS), [self._node(STATEMENTS[0]), *self.statements(0)]
        )

    def program(self):
        return [self.function() for _ in range(self.chance.randint(2, 4))]

    def edited(self, functions, edits):
        functions = copy.deepcopy(functions)
        for _ in range(edits):
            self.edit(functions)
        return functions

    def edit(self, functions):
        lists = [functions, *bodies(functions)]
        nodes = self.chance.choice(lists)
        at = self.chance.randrange(len(nodes) + 1)
        kind = self.chance.choice(
            ("value", "value", "value", "add", "drop", "move", "wrap", "unwrap")
        )
        if kind == "add" or at == len(nodes):
            nodes.insert(at, self.function() if nodes is functions else self.statement(1))
        elif kind == "value":
            self.change_a_value(nodes[at])
        elif kind == "drop":
            del nodes[at]
        elif kind == "move":
            nodes.insert(self.chance.randrange(len(nodes)), nodes.pop(at))
        elif nodes is not functions and kind == "wrap":
            nodes[at : at + 2] = [self._node(self.chance.choice(BLOCKS), nodes[at : at + 2])]
        elif nodes is not functions and nodes[at].body:
            nodes[at : at + 1] = nodes[at].body

    def change_a_value(self, node, which=None):
        if node.values:
            which = self.chance.randrange(len(node.values)) if which is None else which
            node.values[which] = next(self._numbers)


def bodies(nodes):
    for node in nodes:
        for body in node.body, node.otherwise:
            if body is not None:
                yield body
                yield from bodies(body)
