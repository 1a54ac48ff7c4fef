"""Texture settings that compile, and that ROCm's runtime then refuses or ignores."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hipify_py.semantics.constants import spelled_out
from hipify_py.semantics.index import index_of
from hipify_py.semantics.operands import assigned_value, owner_of_member
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

_DESCRIPTIONS = frozenset(
    {"cudaTextureDesc", "CUDA_TEXTURE_DESC", "CUDA_TEXTURE_DESC_st", "CUDA_TEXTURE_DESC_v1"}
    | {"texture", "textureReference"}
)
_CREATE = frozenset({"cudaCreateTextureObject", "cuTexObjectCreate"})
_PITCHED_KINDS = frozenset({"cudaResourceTypePitch2D", "CU_RESOURCE_TYPE_PITCH2D"})
_PITCHED = frozenset(
    {"cudaBindTexture2D", *_PITCHED_KINDS}
    | {f"cuTexRefSetAddress2D{version}" for version in ("", "_v2", "_v3")}
)
_ARRAYS = frozenset(
    {"cudaResourceTypeArray", "CU_RESOURCE_TYPE_ARRAY", "cudaBindTextureToArray"}
    | {"cuTexRefSetArray"}
)
_RESOURCES = frozenset(
    {"cudaResourceTypeLinear", "cudaResourceTypeMipmappedArray", "cudaBindTexture"}
    | {"CU_RESOURCE_TYPE_LINEAR", "CU_RESOURCE_TYPE_MIPMAPPED_ARRAY", *_PITCHED, *_ARRAYS}
)
_WITH_DEPTH = frozenset(
    {"cudaMalloc3DArray", "cuArray3DCreate", "tex3D", "tex1DLayered", "tex2DLayered"}
)
_LINEAR = frozenset({"cudaFilterModeLinear", "CU_TR_FILTER_MODE_LINEAR"})
_NORMALISED = "CU_TRSF_NORMALIZED_COORDINATES"
_MEMBERS = frozenset(
    {"addressMode", "borderColor", "filterMode", "maxAnisotropy", "mipmapLevelBias"}
    | {"normalized", "normalizedCoords"}
)
_SIGNS = _DESCRIPTIONS - {"texture"} | _CREATE | _RESOURCES | _LINEAR
_ZERO = regex(r"[0.]+[fFuU]?|false|cudaFilterModePoint|CU_TR_FILTER_MODE_POINT")
_REFUSED = "ROCm's runtime refuses a texture whose {0} is not 0. Leave it at 0 on AMD."
_UNLESS_ZERO = {
    "maxAnisotropy": _REFUSED.format("maxAnisotropy"),
    "mipmapLevelBias": _REFUSED.format("mipmapLevelBias"),
    "borderColor": (
        "ROCm's runtime ignores borderColor, and reads outside the texture give 0. Test the "
        "coordinates in the kernel, and use your own value there."
    ),
}
_OVER_PITCH = (
    "ROCm's runtime can refuse to create a filtered or normalised texture over pitched memory. "
    "Copy the rows into an array (hipMallocArray), or read single texels and do that step yourself."
)
_IN_DEPTH = (
    "On gfx90a, ROCm's runtime refuses linear filtering of a 3D or layered array. Read single "
    "texels, and interpolate in the kernel."
)
_ONE_ADDRESS_MODE = (
    "Older ROCm runtimes apply addressMode[0] to every dimension, and this one differs. Give "
    "them one mode, or wrap or clamp this coordinate in the kernel."
)


class _Setting(NamedTuple):
    word: Word
    owner: str  # Empty for a designator, or for a constant that is not assigned to a member.
    subscript: str = ""
    value: str = ""

    @property
    def is_zero(self) -> bool:
        return bool(self.value) and _is_zero(self.value.rpartition("=")[2])


class _Creation(NamedTuple):
    offset: int
    resource: str
    description: str


def report_texture_settings(unit: Unit) -> Iterator[Result]:
    if unit.source.words.isdisjoint(_MEMBERS | _LINEAR | _PITCHED | {_NORMALISED}):
        return
    if all(file.words.isdisjoint(_SIGNS) for file in (unit.source, *unit.headers)):
        return
    textures = _Textures(unit)
    for word, message in textures.faults():
        owner = owner_of_member(unit.source, word)
        if not owner or not textures.is_another_struct(owner):  # Last, since it takes a parse.
            yield Report(word.start, "warning", "behaviour-differs", message)


class _Textures:
    def __init__(self, unit: Unit) -> None:
        self._unit, self._source = unit, unit.source
        self._files = (unit.source, *unit.headers)

    def faults(self) -> Iterator[tuple[Word, str]]:
        for setting in self._settings:
            if setting.word.name in _UNLESS_ZERO and not setting.is_zero:
                yield setting.word, _UNLESS_ZERO[setting.word.name]
        yield from self._address_faults()
        yield from self._sampling_faults()

    def _address_faults(self) -> Iterator[tuple[Word, str]]:
        first: dict[str, str] = {}
        for setting in (each for each in self._settings if each.word.name == "addressMode"):
            mode = setting.value.rpartition("=")[2]  # They are often assigned in a chain.
            if setting.subscript == "0":
                first[setting.owner] = mode
            is_mixed = mode.startswith("{") and len(set(re.findall("[^{,}]+", mode))) > 1
            if is_mixed or (setting.subscript.isdigit() and first.get(setting.owner, mode) != mode):
                yield setting.word, _ONE_ADDRESS_MODE

    def _sampling_faults(self) -> Iterator[tuple[Word, str]]:
        has_depth = any(arch.startswith("gfx90a") for arch in self._unit.options.arch) and any(
            not file.words.isdisjoint(_WITH_DEPTH) for file in self._files
        )
        if not has_depth and all(file.words.isdisjoint(_PITCHED) for file in self._files):
            return
        members = {"filterMode", "normalized", "normalizedCoords"}
        settings = [each for each in self._settings if each.word.name in members]
        constants = (_Setting(w, "") for w in self._unit.find(_LINEAR | {_NORMALISED}))
        lines = {self._source.line_start(each.word.start) for each in settings}
        settings += (
            each
            for each in constants
            if self._source.line_start(each.word.start) not in lines and self._is_chosen(each.word)
        )
        for setting in (each for each in settings if not each.is_zero):
            resources = self._resources(setting)
            filters = setting.word.name in ("filterMode", *_LINEAR)
            if resources & _PITCHED:
                yield setting.word, _OVER_PITCH
            elif has_depth and filters and resources & _ARRAYS:
                yield setting.word, _IN_DEPTH
        for word in () if settings else self._unit.find(_PITCHED_KINDS):
            if self._is_chosen(word) and not self._has_own_description(word.start):
                yield word, _OVER_PITCH  # The settings are out of sight.

    @cached_property
    def _settings(self) -> list[_Setting]:
        source, found = self._source, []
        for word in self._unit.find(_MEMBERS):
            if token_before(source, word.start).name not in (".", "->"):
                continue
            span = owner_of_member(source, word)
            owner, end, subscript = _bare(span.of(source.code)) if span else "", word.end, ""
            after = token_after(source, end)
            if after.name == "[" and (close := source.brackets.partner(after.start)):
                end, subscript = close + 1, source.code[after.end : close].strip()
            if value := assigned_value(source, end):
                spelled = spelled_out(source, value.of(source.code)) or "?"
                found.append(_Setting(word, owner, subscript, spelled))
            elif word.name == "borderColor" and span and self._is_copied_into(span):
                found.append(_Setting(word, owner))
        return found

    def _is_copied_into(self, owner: Span) -> bool:
        before = self._source.code[max(0, owner.start - 40) : owner.start]
        return bool(re.search(r"\bmem(?:cpy|move)\s*\(\s*&?\s*\Z", before))

    def is_another_struct(self, owner: Span) -> bool:
        """Vulkan's and Direct3D's samplers have members of the same names."""
        names = re.findall(r"\w+", re.sub(r"\[[^]]*\]", "", owner.of(self._source.code)))
        if not names:
            return False
        declared = index_of(self._source).visible(names[-1], owner.start) if not names[1:] else None
        each = (
            [declared]
            if declared
            else [found for file in self._files for found in index_of(file).named(names[-1])]
        )
        return bool(each) and not any(self._may_describe(found.type) for found in each)

    def _may_describe(self, type_: str) -> bool:
        name = re.sub(r"<.*", "", type_).rpartition("::")[2].strip()
        if name in ("", "auto", *_DESCRIPTIONS) or name.startswith("decltype"):
            return True
        kinds = (found for file in self._files for found in index_of(file).named(name))
        return any(
            found.kind == "template parameter" or (found.kind == "alias" and _names_one(found.type))
            for found in kinds
        )

    def _is_chosen(self, word: Word) -> bool:
        """As opposed to tested, or chosen for the filter between mipmap levels."""
        before = token_before(self._source, word.start)
        if {before.name, token_after(self._source, word.end).name} & {"==", "!=", "case", "&", "~"}:
            return False
        return token_before(self._source, before.start).name != "mipmapFilterMode"

    @cached_property
    def _creations(self) -> dict[int | None, list[_Creation]]:
        """By function."""
        found: dict[int | None, list[_Creation]] = {}
        for word in self._unit.find(_CREATE):
            call = self._source.brackets.call_after(word.end)
            if call and len(call.arguments) > 2:
                names = (_bare(each.of(self._source.code)) for each in call.arguments[1:3])
                found.setdefault(self._function(word.start), []).append(
                    _Creation(word.start, *names)
                )
        return found

    def _has_own_description(self, offset: int) -> bool:
        """Whether the function here makes textures, and only from descriptions that it fills."""
        creations = self._creations.get(self._function(offset), [])
        for creation in creations:
            declared = index_of(self._source).visible(creation.description, creation.offset)
            if not declared or (declared.reach, declared.kind) != ("block", "variable"):
                return False
            if declared.value and not _is_zero(declared.value.of(self._source.code)):
                return False
        return bool(creations)

    @cached_property
    def _kinds(self) -> dict[int | None, list[tuple[Word, str]]]:
        """By function, each choice of a kind of resource, with the struct that it is put in."""
        source = self._source
        found: dict[int | None, list[tuple[Word, str]]] = {}
        for word in filter(self._is_chosen, source.find(_RESOURCES)):
            member = token_before(source, token_before(source, word.start).start)
            owner = owner_of_member(source, member) if member.name == "resType" else None
            entry = word, _bare(owner.of(source.code)) if owner else ""
            found.setdefault(self._function(word.start), []).append(entry)
        return found

    def _function(self, offset: int) -> int | None:
        function = self._source.outline.function_at(offset)
        return function.body.start if function else None

    def _resources(self, setting: _Setting) -> set[str]:
        """The kinds of resource that a setting may meet, as narrowly as the text tells."""
        function = self._function(setting.word.start)
        near = self._kinds.get(function, [])
        if not near:
            return {name for file in self._files for name in _RESOURCES & file.words}
        met: set[str] = set()
        previous, replaced = 0, self._replaced_at.get(setting, len(self._source.code))
        for offset, resource, description in self._creations.get(function, ()):
            # A later setting may stand in another branch, so the next creation counts in any case.
            if description == setting.owner and offset > setting.word.start:
                if met and offset > replaced:
                    break
                kinds = [word for word, owner in near if owner == resource and word.start < offset]
                met |= {w.name for w in [w for w in kinds if w.start > previous] or kinds[-1:]}
            previous = offset
        return met or {word.name for word, _ in near}

    @cached_property
    def _replaced_at(self) -> dict[_Setting, int]:
        latest: dict[tuple[str, str], _Setting] = {}
        found = {}
        for setting in self._settings:
            if earlier := latest.get((setting.owner, setting.word.name)):
                found[earlier] = setting.word.start
            latest[setting.owner, setting.word.name] = setting
        return found


def _names_one(type_: str) -> bool:
    return not _DESCRIPTIONS.isdisjoint(re.findall(r"\w+", type_))


def _is_zero(value: str) -> bool:
    return all(_ZERO.fullmatch(part) for part in re.findall(r"[^{}(),\s]+", value))


def _bare(code: str) -> str:
    return "".join(code.split()).lstrip("&*")
