"""A function's signature: its parts as they are written, and its types as libclang sees them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hipify_py.semantics import clang
from hipify_py.semantics.inventory import Inventory, Item
from hipify_py.semantics.spelling import west_const
from hipify_py.semantics.statements import view_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.token_lists import (
    closing,
    is_name,
    spelled,
    split,
    template_closing,
    text_at,
    texts,
)
from hipify_py.source.tokens import Token, tokenize

Words = tuple[str, ...]

_SPACES = frozenset({"__global__", "__device__", "__host__"})
_LINKAGE = frozenset({"static", "inline", "__inline__", "__forceinline__", "__noinline__"})
_IGNORED = frozenset({"extern", "virtual", "explicit", "friend", "override", "final"})
_ATTRIBUTES = regex(r"__(?:attribute|launch_bounds|cluster_dims|maxnreg)__|__declspec")
_RESTRICT = frozenset({"__restrict__", "__restrict", "restrict"})
_NOISE = _RESTRICT | {"struct", "class", "enum", "union", "typename", "__grid_constant__"}
_QUALIFIERS = frozenset({"const", "volatile"})
_BUILT_IN = frozenset(
    {
        "void",
        "bool",
        "char",
        "short",
        "int",
        "long",
        "float",
        "double",
        "signed",
        "unsigned",
        "auto",
    }
)


class Type(NamedTuple):
    words: Words  # As written, but for `const` placement and the names of template parameters.
    canonical: str | None = None


class Parameter(NamedTuple):
    name: str
    type: Type
    text: str
    offset: int


class Signature(NamedTuple):
    inventory: Inventory
    item: Item
    template: tuple[Parameter, ...] | None  # Its own, not its class's.
    template_names: Words  # Its class's too.
    specialisation: Words
    result: Type
    parameters: tuple[Parameter, ...]
    spaces: frozenset[str]
    qualifiers: frozenset[str]  # Such as `const`, `noexcept` and `constexpr`.
    has_c_linkage: bool
    attributes: Words  # Such as `__launch_bounds__(256)`.
    macros: frozenset[str]  # Words before the result type that may stand for any of the above.
    hints: frozenset[str]  # Linkage, inlining and `__restrict__`, which do not change a result.
    text: str

    @property
    def shape(self) -> str:
        """All that matters in a comparison, without layout or `const` placement."""
        parameters = (*(self.template or ()), *self.parameters)
        words = (word for each in parameters for word in (*each.type.words, each.name, ","))
        keywords = sorted(self.spaces | self.qualifiers | self.macros)
        return " ".join(
            (*keywords, *self.attributes, *self.result.words, *self.specialisation, *words)
        )

    @property
    def is_local(self) -> bool:
        return self.item.is_anonymous or ("static" in self.hints and not self.item.owners)


def read_signature(inventory: Inventory, item: Item, seen: clang.Function | None) -> Signature:
    """`seen` is the same function as libclang read it, if it did."""
    view = view_of(inventory.source)

    def tokens(start: int, end: int) -> list[Token]:
        source = inventory.source
        found = (t for t in tokenize(source, Span(start, end)) if not source.directive_at(t.offset))
        return [t for t in found if view.hides(t.offset) == view.hides(item.name_start)]

    lead, scope = _without_scope(tokens(item.span.start, item.name_start))
    heads, lead = _template_heads(lead)
    of_classes = [head for owner in item.owners for head in _template_heads(tokens(*owner))[0]]
    names = tuple(_name_of(part) for head in (*of_classes, *heads) for part in head)
    places = {name: f"${index}" for index, name in enumerate(names) if name}
    attributes, lead = _attributes(lead)
    tail = _tail(tokens(item.parameters.end, item.body.start))
    declared = split(tokens(item.parameters.start + 1, item.parameters.end - 1), "declarations")
    declared = [part for part in declared if texts(part) not in ((), ("void",))]
    own_name = texts(tokens(item.name_start, item.parameters.start))
    specialised = (
        own_name[own_name.index("<") :] if "<" in own_name[:2] and own_name[0] != "operator" else ()
    )
    keywords = frozenset(texts(lead))
    result = [t for t in lead if t.text not in _SPACES | _LINKAGE | _IGNORED | {"constexpr", '"C"'}]
    if "->" in texts(tail):
        arrow = texts(tail).index("->")
        result, tail = tail[arrow + 1 :], tail[:arrow]
    macros = _leading_macros(result, names)
    restricted = (
        f"__restrict__ on parameter {i}"
        for i, part in enumerate(declared, 1)
        if _RESTRICT & {*texts(part)}
    )
    parameters = _parameters(declared, places, seen)
    is_own_template = len(heads) > texts(scope).count("<") > -1
    return Signature(
        inventory,
        item,
        _parameters(heads[-1], places, None, in_template=True) if is_own_template else None,
        names,
        tuple(places.get(word, word) for word in specialised),
        Type(
            _type_words(result[len(macros) :], places),
            seen.result.canonical if seen and seen.result else None,
        ),
        parameters,
        (keywords & _SPACES) - ({"__host__"} if "__device__" not in keywords else set()),
        (keywords & {"constexpr"}) | (frozenset(texts(tail)) - _IGNORED),
        item.has_c_linkage or '"C"' in keywords,
        texts(attributes),
        frozenset(macros),
        (keywords & _LINKAGE).union(restricted),
        _text(
            heads,
            attributes + lead,
            item,
            specialised,
            parameters,
            tokens(item.parameters.end, item.body.start),
        ),
    )


def _text(
    heads: list[list[list[Token]]],
    lead: list[Token],
    item: Item,
    specialised: Words,
    parameters: Sequence[Parameter],
    tail: list[Token],
) -> str:
    templates = (", ".join(spelled(texts(_without_default(p))) for p in head) for head in heads)
    before = spelled(texts(lead))
    before += " " * (bool(before) and before[-1] not in "*&")
    listed = ", ".join(parameter.text for parameter in parameters)
    own = f"{before}{item.name}{spelled(specialised)}({listed}) {spelled(texts(_tail(tail)))}"
    return "".join(f"template <{head}> " for head in templates) + own.rstrip()


def _without_scope(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Split off the `Class<T>::` before a name."""
    end = len(tokens)
    while text_at(tokens, end - 1) == "::":
        end -= 1
        if text_at(tokens, end - 1) == ">":
            openings = (i for i in range(end) if tokens[i].text == "<")
            end = next((i for i in openings if template_closing(tokens, i) == end - 1), end)
        end -= is_name(text_at(tokens, end - 1)) and tokens[end - 1].text not in _BUILT_IN
    return tokens[:end], tokens[end:]


def _template_heads(tokens: list[Token]) -> tuple[list[list[list[Token]]], list[Token]]:
    heads = []
    while texts(tokens[:2]) == ("template", "<") and (end := template_closing(tokens, 1)):
        heads.append(split(tokens[2:end], "declarations"))
        tokens = tokens[end + 1 :]
    return heads, tokens


def _attributes(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    attributes: list[Token] = []
    rest = []
    index = 0
    while index < len(tokens):
        text, following, end = tokens[index].text, text_at(tokens, index + 1), index
        if following == "(" and (_ATTRIBUTES.fullmatch(text) or text.isupper()):
            end = closing(tokens, index + 1)
            attributes += tokens[index : end + 1]
        elif text == following == "[":
            end = closing(tokens, index)
        else:
            rest.append(tokens[index])
        index = end + 1
    return attributes, rest


def _tail(tokens: list[Token]) -> list[Token]:
    """What follows the parameters, up to any initialisers or `= 0`."""
    end = next((i for i, token in enumerate(tokens) if token.text in (":", "=")), len(tokens))
    return _attributes(tokens[:end])[1]


def _leading_macros(result: list[Token], template_names: Words) -> Words:
    words = texts(result)
    count = 0
    while count + 1 < len(words) and words[count].isupper() and words[count] not in template_names:
        if not any(
            is_name(w) and w not in _QUALIFIERS
            for w in words[count + 1 : count + 3][: 1 + (words[count + 1] in _QUALIFIERS)]
        ):
            break
        count += 1
    return words[:count]


def _without_default(tokens: list[Token]) -> list[Token]:
    words = texts(tokens)
    return tokens[: words.index("=")] if "=" in words else tokens


def _name_index(tokens: list[Token]) -> int | None:
    words = texts(tokens)
    for index in range(1, len(words) - 1):  # As in `void (*name)(int)`.
        if words[index - 1] in "*&" and words[index + 1] == ")" and is_name(words[index]):
            return index if words[index] not in _QUALIFIERS else None
    index = words.index("[") - 1 if words[-1:] == ("]",) else len(words) - 1
    if (
        index < 1
        or not is_name(words[index])
        or words[index] in _BUILT_IN | _QUALIFIERS | _RESTRICT
    ):
        return None
    is_all_type = words[index - 1] == "::" or (_QUALIFIERS | _NOISE).issuperset(words[:index])
    return None if is_all_type else index


def without_parameter_names(declaration: list[Token]) -> list[Token]:
    """For a declaration that ends in its parameters, as an explicit instantiation does."""
    openings = (i for i, token in enumerate(declaration) if token.text == "(")
    start = next((i for i in openings if closing(declaration, i) == len(declaration) - 1), None)
    parts = split(declaration[start + 1 : -1], "declarations") if start else []
    names = {part[index] for part in parts if (index := _name_index(part)) is not None}
    return [token for token in declaration if token not in names]


def _name_of(template_parameter: list[Token]) -> str:
    words = texts(_without_default(template_parameter))
    named = len(words) > 1 and is_name(words[-1]) and words[-2] != "::"
    return words[-1] if named and words[-1] not in _BUILT_IN | {"class", "typename"} else ""


def _parameters(
    declared: list[list[Token]],
    places: Mapping[str, str],
    seen: clang.Function | None,
    in_template: bool = False,
) -> tuple[Parameter, ...]:
    types = [each.type for each in seen.parameters] if seen else []
    parameters = []
    for position, whole in enumerate(declared):
        tokens = _without_default(whole)
        index = _name_index(tokens)
        if in_template:
            index = len(tokens) - 1 if _name_of(tokens) else None
        rest = [token for i, token in enumerate(tokens) if i != index]
        known = types[position] if len(types) == len(declared) else None
        words = _as_passed(_type_words(rest, places))
        name = "" if index is None else tokens[index].text
        type_ = Type(words, known.canonical if known else None)
        parameters.append(Parameter(name, type_, spelled(texts(tokens)), whole[0].offset))
    return tuple(parameters)


def _type_words(tokens: list[Token], places: Mapping[str, str]) -> Words:
    kept = west_const([token for token in tokens if token.text not in _NOISE])
    return tuple(places.get(word, word) for word in texts(kept))


def _as_passed(words: Words) -> Words:
    """An array is passed as a pointer, and `const` on the parameter itself is no part of it."""
    if words.count("[") == 1 and words[-1] == "]" and "(" not in words:
        return (*words[: words.index("[")], "*")
    while words[-1:] and words[-1] in _QUALIFIERS:
        words = words[:-1]
    is_value = words[-1:] not in (("*",), ("&",), ("&&",), (")",), ("]",), ("...",))
    while is_value and words[:1] and words[0] in _QUALIFIERS:
        words = words[1:]
    return words
