"""What the adapters of cuDNN and libcu++ cannot do, where a file shows signs of asking for it."""

from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.findings import Severity
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Report, Result, Unit


class _Limit(NamedTuple):
    names: str  # The first of these in a file gets the finding,
    signs: tuple[str, ...]  # if the file or its headers also have one text of each of these.
    severity: Severity
    message: str


_ARRAY = "<cuda/std/array>"
_LIMITS = (
    _Limit(
        "CUDNN_BATCHNORM_PER_ACTIVATION",
        ("CUDNN_TENSOR_NHWC",),
        "warning",
        "MIOpen refuses NHWC tensors in this mode. If they can meet, transform them to NCHW first.",
    ),
    _Limit(
        "cudnnReduceTensor",
        ("cudnnSetTensorNdDescriptor",),
        "note",
        "MIOpen reduces tensors of at most six dimensions. Merge the neighbours of a larger one.",
    ),
    _Limit(
        "CUDNN_REDUCE_TENSOR_FLATTENED_INDICES",
        ("CUDNN_DATA_DOUBLE",),
        "warning",
        "A minimum or maximum of doubles that asks for indices is refused. Find them in a kernel.",
    ),
    _Limit(
        "cudnnBatchNormalizationBackwardEx",
        (
            "CUDNN_BATCHNORM_OPS_BN_A",
            "CUDNN_ACTIVATION_SIGMOID CUDNN_ACTIVATION_TANH CUDNN_ACTIVATION_ELU _CLIPPED_RELU",
        ),
        "warning",
        "This call is refused with any activation but ReLU. Run another in a call of its own.",
    ),
    _Limit(
        "cudnnAddTensor cudnnOpTensor cudnnScaleTensor cudnnTransformTensor",
        ("CUDNN_DATA_HALF",),
        "note",
        "MIOpen rounds the factors of a half tensor to half. Keep yours within its range.",
    ),
    _Limit(
        "rbegin rend crbegin crend",
        (_ARRAY,),
        "warning",
        "On AMD, cuda::std::array has no reverse iterators. If this is one, count down an index.",
    ),
    _Limit(
        "out_of_range",
        (_ARRAY,),
        "warning",
        "On AMD, the `at` of cuda::std::array traps and throws nothing. Check its index first.",
    ),
)
_NAMES = frozenset(name for limit in _LIMITS for name in limit.names.split())
_ATOMIC = regex(r"atomic(?:_ref)?\s*<\s*(?:unsigned\s+)?(?:\w+::)*(\w+)\s*[,>]")
_WIDE = regex(r"__u?int128(?:_t)?|(?:u?int|float)[34]|(?:u?long(?:long)?|double)[234]")
_CONSTANT_LIMIT = regex(
    r"constexpr\b[^;{}(]*=\s*-?\s*cuda::std::numeric_limits\s*<\s*\w*(?:half|bfloat16)\s*>"
    r"\s*::\s*\w+\s*\("
)
_OWN_ALIAS = regex(r"typedef\s+miopenTensorOp_t\b|=\s*miopenTensorOp_t\s*;")


def report_adapter_limits(unit: Unit) -> Iterator[Result]:
    words = unit.source.words
    if not words.isdisjoint(_NAMES):
        yield from _by_signs(unit)
    if "cuda" in words:
        yield from _wide_atomics(unit)
        yield from _constant_limits(unit)
    if "miopenTensorOp_t" in words and "cudnnOpTensorDescriptor_t" in words:
        for alias in _OWN_ALIAS.finditer(unit.source.code):
            message = (
                "Translated calls of cudnnOpTensor take a descriptor, and not this value. If they "
                "get this type, make it hipify::dnn::op_tensor_descriptor_t."
            )
            yield Report(alias.start(), "warning", "behaviour-differs", message)


def _by_signs(unit: Unit) -> Iterator[Report]:
    for limit in _LIMITS:
        if uses := unit.find(limit.names.split()):
            codes = [file.code for file in (unit.source, *unit.headers)]
            signs = (sign.split() for sign in limit.signs)
            if all(any(text in code for text in texts for code in codes) for texts in signs):
                yield Report(uses[0].start, limit.severity, "behaviour-differs", limit.message)


def _wide_atomics(unit: Unit) -> Iterator[Report]:
    code = unit.source.code
    for word in unit.find(("atomic", "atomic_ref")):
        held = _ATOMIC.match(code, word.start)
        if not held or not code.endswith(("cuda::", "cuda::std::"), 0, word.start):
            continue
        advice = "Split the value, or guard it with a lock."
        files = (unit.source, *unit.headers)
        if _WIDE.fullmatch(held[1]):
            message = f"AMD GPUs have atomics of at most 8 bytes, and {held[1]} is wider. {advice}"
            yield Report(word.start, "error", "unsupported-api", message)
        elif any(each.kind == "class" for f in files for each in index_of(f).named(held[1])):
            message = f"This does not compile if {held[1]} has more than 8 bytes. {advice}"
            yield Report(word.start, "note", "behaviour-differs", message)


def _constant_limits(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for word in unit.find(("constexpr",)) if "numeric_limits" in source.words else ():
        if _CONSTANT_LIMIT.match(source.code, word.start):
            message = "On AMD, the limits of half and bfloat16 are no constants. Write const here."
            yield Report(word.start, "error", "not-rewritten", message)
