"""Stand-ins for what missing headers would have declared, made from clang's complaints.

Without them clang reads an unknown type as `int`, and drops statements that use unknown names.
"""

import re
from collections.abc import Container, Iterable
from enum import IntEnum
from typing import NamedTuple

_UNKNOWN = re.compile(
    r"(unknown type name|use of undeclared identifier|no template named|no type named"
    r"|no member named) '(\w+)'(?: in (the global namespace|namespace )?(?:'([\w:]+)')?)?$"
)
_CLASH = re.compile(
    r"(?:typedef |type alias )?redefinition|definition of type|static declaration of"
    r"|functions that differ only|.* cannot overload"
)
_NAME = re.compile(r"\w+")
_OPEN_ALIAS = re.compile(r"\b(?:typedef|using)\b[^;]*\Z")
_OPEN_USING = re.compile(r"\busing\s+(\w+)\s*=[^;]*\Z")
_REST_OF_NAME = re.compile(r"\w+((?:\s*::\s*\w+)*)\s*")
# An unknown word before a whole declaration is an attribute macro, such as `API void f();`.
_DECLARATION = re.compile(
    r"(?:(?:const|volatile)\s+)*+(?:(?:void|int|float|double|bool|char|long|short|unsigned|auto"
    r"|static|inline|extern|constexpr|struct|class|template|__(?:global|device|host)__)\b"
    r"|[\w:]++(?:<[^;{}()]*>)?(?:\s+const\b)?[\s*&]++(?!const\b|__restrict)[\w:]+\s*\()"
)
_AFTER_TYPE = re.compile(r"[A-Za-z_]|[*&\s]*(?:const\b[*&\s]*)?>|[*&]+\s*[,)]")
_DECLARATOR = re.compile(r"[*&][*&\s]*(?:(?:const|__restrict\w*)\b[*&\s]*)*\w+\s*=")
_STATEMENT_START = re.compile(r"(?:[;{}]|\bconst)\s*\Z")
_OPEN_TEMPLATE = re.compile(r"\w<[^<>;{}()]*\Z")
_VALUE = re.compile(r"\s*(?:[-\d(]|true\b|false\b|sizeof\b|[A-Z][A-Z\d]*_[A-Z\d_]+\s*$)")


class Stub(NamedTuple):
    kind: str  # "macro", "type", "template", "value" or "namespace"
    parameters: str = ""


class Lesson(IntEnum):
    """What an error says about the parse that gave it."""

    NONE = 0
    HELPFUL = 1  # A stand-in would let clang read more.
    NEEDED = 2  # Without a change clang misreads something, and does not say so.


class Stubs:
    def __init__(self, in_bodies: bool, with_values: bool, words: Container[str]) -> None:
        self._in_bodies = in_bodies
        self._with_values = with_values
        self._words = words
        self._stubs: dict[tuple[str, ...], Stub] = {}
        self.shadowed: set[str] = set()  # The prelude's names that the project defines itself.

    def __bool__(self) -> bool:
        return any(stub.kind != "macro" for stub in self._stubs.values())

    def stands_in_for(self, type_: str) -> bool:
        """Whether a stand-in is part of this type, which is then not known."""
        names = {path[-1] for path in self._stubs}
        return bool(names) and not names.isdisjoint(re.findall(r"\w+", type_))

    def learn(self, errors: Iterable[tuple[str, str, int]]) -> Lesson:
        """From the errors of one parse. clang drops `using A = Unknown;` and then misses `A`, which
        needs no stand-in of its own: the next parse will have it."""
        lesson = Lesson.NONE
        new: set[str] = set()
        aliases: set[str] = set()
        for message, text, offset in errors:
            name = unknown[2] if (unknown := _UNKNOWN.match(message)) else ""
            if name not in aliases and (learnt := self._learn(message, text, offset)):
                lesson = max(lesson, learnt)
                new.update([name] if name else ())
            is_mended = name in new or name in aliases
            if is_mended and (alias := _OPEN_USING.search(text, max(offset - 200, 0), offset)):
                lesson = Lesson.NEEDED
                aliases.add(alias[1])
        return lesson

    def _learn(self, message: str, text: str, offset: int) -> Lesson:
        if _CLASH.match(message):
            name = _NAME.match(text, offset)
            if not name or name[0] in self.shadowed or name[0] not in self._words:
                return Lesson.NONE
            self.shadowed.add(name[0])
            return Lesson.NEEDED
        if not self._add(message, text, offset):
            return Lesson.NONE
        in_alias = _OPEN_ALIAS.search(text, max(offset - 200, 0), offset)
        return Lesson.NEEDED if in_alias else Lesson.HELPFUL

    def _add(self, message: str, text: str, offset: int) -> bool:
        """Add the stand-in that a diagnostic calls for. False if that is nothing new."""
        unknown = _UNKNOWN.match(message)
        if not unknown:
            return False
        problem, name, in_namespace, scope = unknown.groups()
        if not text.startswith(name, offset):  # It comes out of a macro.
            is_type = not self._in_bodies and "type name" in problem and name.endswith("_t")
            if is_new := is_type and not scope and (name,) not in self._stubs:
                self._stubs[name,] = Stub("type")
            return is_new
        outer = tuple(re.findall(r"\w+", scope or ""))
        # Of classes, only a stand-in can gain members, and only those named as `Class::name`.
        can_grow = outer in self._stubs and text.endswith("::", 0, offset)
        if scope and not in_namespace and not can_grow:
            return False
        rest = _REST_OF_NAME.match(text, offset)
        assert rest
        path = (*outer, name, *re.findall(r"\w+", rest[1]))
        known = self._stubs.get(path)
        if known and known.kind != "value":
            return False
        stub = self._classify(problem, text, offset, rest.end(), qualified=len(path) > 1)
        if not stub or (known and stub.kind != "type"):
            return False
        self._stubs[path] = stub
        return True

    def _classify(
        self, problem: str, text: str, start: int, end: int, qualified: bool
    ) -> Stub | None:
        before = text[max(start - 200, 0) : start]
        if text.startswith("<", end) and (parameters := _template_parameters(text, end)):
            return Stub("template", parameters)
        if problem == "unknown type name" and not qualified and _DECLARATION.match(text, end):
            return Stub("macro")
        if "type" in problem or _AFTER_TYPE.match(text, end):
            return Stub("type")
        if re.search(r"namespace(?<!\wnamespace)\b[\w\s=:]*\Z", before):
            return Stub("namespace")
        if text.startswith(",", end) and _OPEN_TEMPLATE.search(before):
            return Stub("type")
        if not self._in_bodies:
            return Stub("type") if text.startswith(("*", "&", ",", ")"), end) else None
        if _DECLARATOR.match(text, end) and _STATEMENT_START.search(before):
            return Stub("type")
        return Stub("value") if self._with_values and not text.startswith("(", end) else None

    def text(self, variant: bool) -> str:
        """The two variants differ in every size and type, which shows what depends on them."""
        size, number = ((3, "int"), (1 << 20, "__int128"))[variant]
        # Pointers, or a braced list would seem to turn its floats into integers.
        members = f"{{ {number if variant else 'void*'} unknown[{size}]; }};"
        scopes = {path[:length] for path in self._stubs for length in range(1, len(path))}
        lines = []
        for path, stub in sorted(self._stubs.items()):
            *outer, name = path
            line = {
                "macro": f"#define {name}",
                "type": f"struct {name} {members}",
                "template": f"template <{stub.parameters}> struct {name} {members}",
                "value": f"extern {number} {name};",
                "namespace": f"namespace {name} {{}}",
            }[stub.kind]
            if path in scopes and stub.kind == "type":
                line = self._class_with_members(path, members)
            elif path in scopes or self._stubs.get(path[:-1], Stub("")).kind == "type":
                continue
            lines.append(f"namespace {'::'.join(outer)} {{ {line} }}" if outer else line)
        return "".join(f"{line}\n" for line in lines)

    def _class_with_members(self, path: tuple[str, ...], members: str) -> str:
        """A name used both as a type and as a scope, such as an enumeration's."""
        inner = "".join(
            f"struct {other[-1]} {members}" if stub.kind == "type" else f"static int {other[-1]};"
            for other, stub in self._stubs.items()
            if other[:-1] == path
        )
        return f"struct {path[-1]} {{ {inner} {members[1:]}"


def _template_parameters(text: str, opening: int) -> str | None:
    """A parameter list that fits the arguments at `opening`, if that is a template's `<`."""
    depth, start = 0, opening + 1
    kinds = []
    for match in re.finditer(r"[<>(),;{}]", text[opening : opening + 600]):
        token, at = match[0], opening + match.start()
        if token in ";{}" or (token == ")" and depth == 1):
            return None
        if depth == 1 and token in ",>":
            kinds.append("auto" if _VALUE.match(text[start:at]) else "class")
            start = at + 1
        depth += (token in "<(") - (token in ">)")
        if depth == 0:
            return ", ".join(kinds) if "auto" in kinds else "class..."
    return None
