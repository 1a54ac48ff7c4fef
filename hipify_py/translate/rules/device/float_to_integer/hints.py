"""Which names may hold a float, and which an integer, going by the word before each.

This picks the statements that are worth asking libclang about, since a parse takes as long as
translating the file. It errs towards too many. Where libclang has no answer, a hint leads only to
a form that is right for every type.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse

from hipify_py.semantics.context import Context
from hipify_py.source.bodies import bodies_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.text import Source, once_per_source

FLOAT, INTEGER, ANY = "float", "int", "auto"
# Any other hint is the name of a template's parameter or a class: both, but the same as itself.
Hints = dict[str, frozenset[str]]
Types = dict[str, set[str]]

FRACTION = regex(r"\.(?:\d|(?<=\b\d\.)|(?<=\b\d\d\.)|(?<=\d\d\d\.))")
_FLOATING_WORD = regex(
    r"cuC[a-z]+|\d+[eE]\d*[fF]?|(?:FLT|DBL|CUDART|M)_[A-Z]\w*|INFINITY|NAN"
    r"|curand_\w*(?:uniform|normal)\w*|__(?:[fd][a-z]+_r[nzud]|\w+f)"
    r"|(?:r?sqrt|r?cbrt|pow|exp|log|floor|ceil|round|rint|nearbyint|trunc|fabs|fm(?:in|ax|od|a)"
    r"|a?(?:sin|cos|tan)(?:h|pi)?|erfc?|r?hypot|copysign|ldexp|[lt]gamma|normcdf)(?:\d+|m1|1p|inv)?f?"
)
_FLOAT_TYPE = regex(r"(?:float|double)[1-4]?|_*half2?|\w*bfloat162?|cu\w*Complex|cufft\w*Real")
_INTEGER_TYPE = regex(
    r"(?:u?(?:char|short|int|long|longlong))[1-4]?|(?:un)?signed|u?int\w+_t|s?size_t|ptrdiff_t"
    r"|dim3|clock_t"
)
_NO_NUMBER = regex(r"void|bool|return|else|case|goto|struct|class|cuda\w+")
_TYPED_NAME = regex(
    r"(\b[A-Za-z_]\w*+|>(?<=\w>)>*+)(?=[\s*&]++(?:(?:const|volatile|__restrict\w*)\b[\s*&]*+)*+"
    r"([A-Za-z_]\w*+)\s*+([=,;)\[({:]))"
)
_TAKES_INTEGERS = regex(
    r"make_u?(?:char|short|int|long)\w+|dim3|curand_init|__u?mul(?:24|hi)|atomic\w+"
)
_CONTAINERS = frozenset({"template", "array", "vector", "pair"})
_NEXT_NAME = regex(
    r"(?:[^,;(){}]++|\((?:[^()]++|\([^()]*\))*+\)|\{[^{};]*\})*+,[\s*&]*(\w+)\s*(?=[=,;\[({])"
)
_CALLED = regex(r"\b\w++(?=\s*+[(<])")
_PARENTHESES = regex(r"\([^()]*\)")
_LISTED = regex(r"\b(\w++) ?(?:<[^<>()]*> ?)?\(([^()]*+(?:\([^()]*+\)[^()]*+)*+)\)")
_ASSIGNS_OR_CALLS = regex(r"[^=!<>]=[^=]|\w\s*\(")
_ALIASING = regex(r"(?:typedef\b([^;{]*?)\b(\w++)\s*(?:\[[^;]*)?|using\s+(\w+)\s*=([^;]*));")
_TYPE_PARAMETER = regex(r"(?:typename|class)\s+(\w+)\s*[,>=]")
_ACTS_AS_NUMBER = regex(r"operator\s*(?:\[|\(|\*\s*\(\s*\)|float|double)")


def shows_a_float(code: str) -> bool:
    """Whether a floating-point type, number or function of CUDA's is written there."""
    if "float" in code or "double" in code or FRACTION.search(code):
        return True
    return any(map(_is_floating_word, words_in(code)))


def written_types(code: str) -> Types:
    """For each name that this code may declare, the last word of each of its types."""
    code = " ".join(code.split())  # Much of it is blank, and a search tries every character.
    found: Types = {}
    for match in _TYPED_NAME.finditer(code):
        type_, name = match[1].lstrip(">") or ">", match[2]
        found.setdefault(name, set()).add(type_)
        more = match[3] not in ");" and _NEXT_NAME.match(code, match.end(2))
        while more:
            found.setdefault(more[1], set()).add(type_)
            more = _NEXT_NAME.match(code, more.end())
    return found


@lru_cache(maxsize=4096)
def _is_floating_word(word: str) -> bool:
    return "float" in word or "double" in word or bool(_FLOATING_WORD.fullmatch(word))


_takes_integers = lru_cache(maxsize=4096)(_TAKES_INTEGERS.fullmatch)


@once_per_source
def _outside_bodies(source: Source) -> str:
    code = source.statements
    bounds = [0, *(at for body in bodies_of(source) for at in body.span), len(code)]
    pieces = [code[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
    return " ".join(";".join(pieces).split())


@once_per_source
def _outer_types(source: Source) -> Types:
    """Those of globals, members and the results of functions."""
    return written_types(_PARENTHESES.sub("[]", _PARENTHESES.sub("[]", _outside_bodies(source))))


@once_per_source
def _parameter_lists(source: Source) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, listed in _LISTED.findall(_outside_bodies(source)):
        found.setdefault(name, []).append(listed)
    return found


@once_per_source
def _type_definitions(source: Source) -> dict[str, list[str]]:
    """What each alias is written as. A template's parameter has no such text."""
    found: dict[str, list[str]] = {}
    for match in source.matches(_ALIASING, ("typedef", "using")):
        found.setdefault(match[2] or match[3], []).append(match[1] or match[4] or "")
    for match in source.matches(_TYPE_PARAMETER, ("typename", "class")):
        found.setdefault(match[1], []).append("")
    return found


@once_per_source
def _declared_in(source: Source) -> frozenset[str]:
    tables = (_outer_types(source), _parameter_lists(source), _type_definitions(source))
    return frozenset().union(*tables, source.macros_by_name)


class Names:
    """The hints for the names that a file can see."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._files = (context.source, *context.headers)
        self._parameters: dict[str, list[list[frozenset[str]]]] = {}
        self._kinds: dict[str, frozenset[str]] = {}
        self._outer: dict[str, frozenset[str]] = {}

    def among(self, words: frozenset[str]) -> list[tuple[str, frozenset[str]]]:
        """The hints of those words that have any outside a function."""
        new = words.difference(self._outer)
        unknown = new - self._declared
        self._outer |= dict.fromkeys(filterfalse(_is_floating_word, unknown), frozenset())
        return [(word, kinds) for word in words if (kinds := self.outer(word))]

    def that_may_take_integers(self, local: Hints, code: str) -> set[str]:
        """Functions, macros, and variables that are initialised or called with parentheses."""
        return {
            name
            for name in set(_CALLED.findall(code))
            if name in local or name in self._declared or _takes_integers(name)
            if any(k - {FLOAT} for p in self.parameters(name, local) for k in p)
        }

    def parameters(self, name: str, local: Hints) -> list[list[frozenset[str]]]:
        """For each thing of this name that can be called, the hints of what it takes by value."""
        if name in local:
            return [[local[name]]]
        if name not in self._parameters:
            self._parameters[name] = list(self._read_parameters(name))
        return self._parameters[name]

    def _read_parameters(self, name: str) -> Iterator[list[frozenset[str]]]:
        if _takes_integers(name):
            yield [frozenset({INTEGER})]
        for macro in self._context.macros_named(name):
            if macro.parameters and _ASSIGNS_OR_CALLS.search(macro.code):
                yield [frozenset({ANY})]
        lists = [each for file in self._files for each in _parameter_lists(file).get(name, ())]
        for listed in lists:
            yield [self._by_value(parameter) for parameter in listed.split(",")]
        if not lists and not self._context.macros_named(name):  # A member that is initialised.
            yield [self.outer(name)]

    def _by_value(self, parameter: str) -> frozenset[str]:
        types = (word for word in words_in(parameter) if not word[-1].isdigit())
        return frozenset() if "*" in parameter or "[" in parameter else self.of_types(types)

    @cached_property
    def _declared(self) -> frozenset[str]:
        return frozenset().union(*map(_declared_in, self._files))

    def outer(self, name: str) -> frozenset[str]:
        if name not in self._outer:
            self._outer[name] = frozenset()  # A macro may name itself.
            files = (file for file in self._files if name in file.words)
            kinds = self.of_types(t for file in files for t in _outer_types(file).get(name, ()))
            for macro in self._context.macros_named(name):
                own = words_in(macro.code).difference(macro.parameters or ())
                kinds = kinds.union([FLOAT] * shows_a_float(macro.code), *map(self.outer, own))
            if _is_floating_word(name):
                kinds = kinds or frozenset({FLOAT})
            self._outer[name] = (
                kinds | self._of_type(name) if self.is_declared_type(name) else kinds
            )
        return self._outer[name]

    def of_types(self, types: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*map(self._of_type, types))

    def is_declared_type(self, name: str) -> bool:
        return name in self.declared_types

    @cached_property
    def declared_types(self) -> frozenset[str]:
        return frozenset().union(*self._definitions)

    @cached_property
    def _definitions(self) -> list[dict[str, list[str]]]:
        return list(filter(None, map(_type_definitions, self._files)))

    def may_be_integer(self, type_: str) -> bool:
        """False only for an alias that is plainly something else, such as a template's instance."""
        texts = [text for definitions in self._definitions for text in definitions.get(type_, ())]
        is_class = all(text.rstrip().endswith(">") and "_t<" not in text for text in texts)
        return not texts or (not is_class and bool(self._of_type(type_) - {FLOAT}))

    def _of_type(self, type_: str) -> frozenset[str]:
        if type_ not in self._kinds:
            self._kinds[type_] = frozenset()  # An alias may name itself.
            self._kinds[type_] = frozenset(self._read_type(type_))
        return self._kinds[type_]

    def _read_type(self, type_: str) -> Iterable[str]:
        if _FLOAT_TYPE.fullmatch(type_):
            return [FLOAT]
        if _INTEGER_TYPE.fullmatch(type_):
            return [INTEGER]
        if type_ == ">":  # libclang knows no template but the project's own, and a few containers.
            return [ANY] * any(not file.words.isdisjoint(_CONTAINERS) for file in self._files)
        if type_ in ("auto", "type", "value_type"):
            return [ANY]
        if _NO_NUMBER.fullmatch(type_):
            return []
        texts = [text for definitions in self._definitions for text in definitions.get(type_, ())]
        texts += (macro.code for macro in self._context.macros_named(type_))
        if not texts:
            return [type_] if self._has_number_classes and type_[0].isupper() else []
        if "" in texts or any("<" in text or "::" in text for text in texts):
            return [type_]
        return self.of_types(word for text in texts for word in words_in(text))

    @cached_property
    def _has_number_classes(self) -> bool:
        return any(map(_has_number_operator, self._files))


@once_per_source
def _has_number_operator(source: Source) -> bool:
    return any(True for _ in source.matches(_ACTS_AS_NUMBER, ("operator",)))
