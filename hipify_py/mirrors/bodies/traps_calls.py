"""The MIOpen calls of a file, with their arguments by name and the constants that they hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.source.span import Span
from hipify_py.source.text import Source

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
_DECLARED_AS = re.compile(r"\b(float|double|auto|int|\w+_t)\b[^;(){}]*\Z")
_DECLARATION_LIMIT = 200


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
        code = self.source.code
        pattern = re.compile(
            rf"(?<![\w.>]){re.escape(name)}\s*(?:(?:=(?!=)|\{{)([^;,}}]*)|[-+*/]=|(?=[;,)]))"
        )
        for match in reversed(list(pattern.finditer(code, 0, self.offset))):
            at = match.start()
            declared = _DECLARED_AS.search(code, max(at - _DECLARATION_LIMIT, 0), at)
            if not declared or code[declared.end(1) : at].rstrip()[-1:] not in ("", ",", "t"):
                continue
            if self.scope.holds(at):
                uses = pattern.finditer(code, at, self.scope.end)
                values = [bare(m[1] or "?") for m in uses if m[0].strip() != name]
                is_parameter = code[at : self.offset].find(")") < code[at : self.offset].find(";")
                return Variable(declared[1], ["?"] * (is_parameter and not match[1]) + values)
            if self.source.outline.at_file_scope(at) and not self.source.outline.function_at(at):
                constant = "const" in code[self.source.line_start(at) : at]
                return Variable(declared[1], [bare(match[1]) if constant and match[1] else "?"])
        return None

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
