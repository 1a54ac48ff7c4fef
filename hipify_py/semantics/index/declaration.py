"""What the index says about one declared name."""

from typing import Literal, NamedTuple

from hipify_py.source.span import Span

Kind = Literal[
    "variable",  # Also a data member, a structured binding and a lambda's capture.
    "parameter",
    "function",
    "class",  # Also a struct and a union.
    "enum",
    "tag",  # `struct name` without a body.
    "enumerator",
    "alias",  # By `typedef` or `using name =`.
    "template parameter",
    "namespace",
    "namespace alias",
    "using",  # `using space::name;`
    "using namespace",
    "label",
]
# "macro" is the top level of a macro's body, which reaches wherever the macro is used.
Reach = Literal["file", "namespace", "member", "block", "macro"]


class Declaration(NamedTuple):
    kind: Kind
    name: str  # Empty for a parameter that has none. An operator's is `operator+`.
    offset: int
    span: Span  # The whole declaration, with any other names that it declares.
    reach: Reach
    scope: Span  # In a block it starts at the name; elsewhere it is the whole namespace or class.
    owner: str = ""  # The qualified name of the namespaces and classes around it.
    qualifier: str = ""  # The `a::b` of `void a::b::name()`.
    # As written, without `const`, `struct` and the like: a variable's type, a function's result,
    # and what an alias or a using-declaration stands for.
    type: str = ""
    indirection: str = ""  # Each `*`, `&`, `[]` and `()` around the name, from the name outwards.
    specifiers: frozenset[str] = frozenset()  # The words before the first name, macros too.
    extents: tuple[Span, ...] = ()  # What stands in each `[]`.
    value: Span | None = None  # The initialiser or default, without its `=`.
    parameters: Span | None = None  # A function's, with the parentheses.
    body: Span | None = None  # With the braces. Of a `typedef struct {…} name`, the struct's.
    is_template: bool = False

    @property
    def head(self) -> Span:
        """From after any template parameters to the name."""
        return Span(self.span.start, self.offset)
