"""The MIOpen calls of a file, with their arguments by name and the constants that they hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.index import index_of
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before

_FIND = "desc outDesc out capacity count perfs workspace size exhaustive"
_RUN = "desc algorithm beta outDesc out workspace size"
_BACKWARD = "handle desc alpha yDesc y dyDesc dy xDesc x beta dxDesc dx"
_FORWARD = "handle desc alpha xDesc x beta yDesc y"
_SOFTMAX_FORWARD = "handle alpha xDesc x beta yDesc y"
_SOFTMAX_BACKWARD = "handle alpha yDesc y dyDesc dy beta dxDesc dx"
_BATCH_NORM = "handle mode alpha beta xDesc x yDesc y parameters scale bias"

PARAMETERS = {
    "miopenSet4dTensorDescriptor": "desc type n c h w",
    "miopenOpTensor": "handle op alpha aDesc a alpha2 bDesc b beta cDesc c",
    "miopenSetReduceTensorDescriptor": "desc op type nan indices indexType",
    "miopenReduceTensor": "handle desc indices room workspace size alpha aDesc a beta cDesc c",
    "miopenSetActivationDescriptor": "desc mode slope height power",
    "miopenActivationForward": _FORWARD,
    "miopenActivationBackward": _BACKWARD,
    "miopenSoftmaxForward": _SOFTMAX_FORWARD,
    "miopenSoftmaxBackward": _SOFTMAX_BACKWARD,
    "miopenSoftmaxForward_V2": f"{_SOFTMAX_FORWARD} algorithm mode",
    "miopenSoftmaxBackward_V2": f"{_SOFTMAX_BACKWARD} algorithm mode",
    "miopenPoolingForward": f"{_FORWARD} keep workspace size",
    "miopenPoolingBackward": f"{_BACKWARD} workspace",
    "miopenLRNForward": f"{_FORWARD} keep workspace",
    "miopenLRNBackward": f"{_BACKWARD} workspace",
    "miopenConvolutionForward": f"handle alpha xDesc x wDesc w {_RUN}",
    "miopenConvolutionBackwardData": f"handle alpha dyDesc dy wDesc w {_RUN}",
    "miopenConvolutionBackwardWeights": f"handle alpha dyDesc dy xDesc x {_RUN}",
    "miopenFindConvolutionForwardAlgorithm": f"handle xDesc x wDesc w {_FIND}",
    "miopenFindConvolutionBackwardDataAlgorithm": f"handle dyDesc dy wDesc w {_FIND}",
    "miopenFindConvolutionBackwardWeightsAlgorithm": f"handle dyDesc dy xDesc x {_FIND}",
    "miopenConvolutionForwardGetWorkSpaceSize": "handle wDesc xDesc desc outDesc size",
    "miopenConvolutionBackwardDataGetWorkSpaceSize": "handle dyDesc wDesc desc outDesc size",
    "miopenConvolutionBackwardWeightsGetWorkSpaceSize": "handle dyDesc xDesc desc outDesc size",
    "miopenConvolutionForwardBias": "handle alpha bDesc b beta yDesc y",
    "miopenConvolutionBackwardBias": "handle alpha dyDesc dy beta dbDesc db",
    "miopenBatchNormalizationForwardInference": f"{_BATCH_NORM} mean variance epsilon",
    "miopenBatchNormalizationForwardTraining": (
        f"{_BATCH_NORM} momentum mean variance epsilon savedMean savedVariance"
    ),
    "miopenBatchNormalizationBackward": (
        "handle mode alpha beta alpha2 beta2 xDesc x dyDesc dy dxDesc dx parameters scale "
        "dScale dBias epsilon savedMean savedVariance"
    ),
    "miopenDropoutForward": "handle desc noise xDesc x yDesc y reserve size",
}

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFlLuU]*")
_CAST = re.compile(
    r"\w+_cast\s*<[^()]*>|\((?:const|float|double|void|\s|\*)+\)|^(?:float|double)\b"
)
_ASSIGNMENT = re.compile(r"\s*(?:=(?!=)([^;,}]*)|[-+*/]=)")


class Variable(NamedTuple):
    type: str
    values: list[str]  # Every value that it is given. One that cannot be read is "?".


class MiopenCall(NamedTuple):
    source: Source
    name: str
    offset: int
    arguments: dict[str, str]  # Without casts, blanks and outer parentheses.
    scope: Span  # The enclosing function or macro.

    def variable(self, name: str) -> Variable | None:
        """A local variable, or a constant at file scope, as it may be at this call."""
        code, found = self.source.code, index_of(self.source).visible(name, self.offset)
        if not found or found.kind not in ("variable", "parameter") or found.indirection.strip("&"):
            return None
        given = bare(found.value.of(code).strip("{}")) if found.value else "?"
        if not self.scope.holds(found.offset):
            is_constant = not found.specifiers.isdisjoint(("const", "constexpr"))
            return Variable(found.type, [given if is_constant else "?"])
        first = ["?"] if found.kind == "parameter" else [given] * bool(found.value)
        later = self.source.uses(name, Span(found.offset + 1, self.scope.end))
        changes = (
            _ASSIGNMENT.match(code, word.end)
            for word in later
            if token_before(self.source, word.start).name not in (".", "->")
        )
        return Variable(found.type, first + [bare(m[1] or "?") for m in changes if m])

    def values(self, parameter: str) -> list[str]:
        """What an argument, or the variable that it points to, may hold."""
        text = self.arguments[parameter].removeprefix("&")
        variable = self.variable(text) if text.isidentifier() else None
        return variable.values if variable and variable.values else [text]

    def always(self, parameter: str, value: float) -> bool:
        return all(number(text) == value for text in self.values(parameter))

    def never(self, parameter: str, value: float) -> bool:
        return all(number(text) not in (None, value) for text in self.values(parameter))


def bare(expression: str) -> str:
    text = "".join(_CAST.sub("", expression.strip()).split())
    while re.fullmatch(r"\([^()]*\)", text):
        text = text[1:-1]
    return text


def number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text)
    return float(match[1]) if match else None


def miopen_calls(source: Source) -> Iterator[MiopenCall]:
    for word in source.find(PARAMETERS.keys() & source.words):
        call, names = source.brackets.call_after(word.end), PARAMETERS[word.name].split()
        enclosing = source.outline.function_at(word.start)
        macro = source.macro_at(word.start)
        scope = macro.body if macro else enclosing.span if enclosing else None
        if call and scope and len(call.arguments) == len(names):
            texts = (bare(span.of(source.code)) for span in call.arguments)
            yield MiopenCall(
                source, word.name, word.start, dict(zip(names, texts, strict=True)), scope
            )
