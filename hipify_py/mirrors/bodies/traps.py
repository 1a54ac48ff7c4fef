"""Hand-written MIOpen code that compiles, and then does not do what the cuDNN code did.

Each check speaks only where the file itself shows the mistake, so correct code stays quiet.
"""

import re
from collections.abc import Iterable, Iterator

from hipify_py.mirrors.bodies.traps_calls import PARAMETERS, MiopenCall, bare, miopen_calls, number
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report

_CODE = "miopen-trap"
_NULL = frozenset({"0", "NULL", "nullptr"})
_UNBLENDED = re.compile(r"miopen(?:Activation|Pooling|LRN|BatchNorm|Convolution(?!ForwardBias))")
_CONVOLUTION = re.compile(r"miopenConvolution(Forward|BackwardData|BackwardWeights)")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ROLES = {
    "wDesc": {"w", "filter", "filters", "weight", "weights"},
    "xDesc": {"x", "in", "input", "src", "bottom"},
    "dyDesc": {"y", "dy", "out", "output", "dst", "top"},
}
_ROLE_NAMES = {"wDesc": "filter", "xDesc": "input", "dyDesc": "output's gradient"}


def mirror_traps(source: Source) -> Iterable[Report]:
    if source.words.isdisjoint(PARAMETERS):
        return []
    calls = list(miopen_calls(source))
    found = [
        Report(call.offset, "warning", _CODE, f"{call.name}: {message}")
        for call in calls
        for check in _CHECKS
        for message in check(call, calls)
    ]
    found += _minimum_epsilon(source)
    ignored = source.markers.switched_off, source.platform_branches.cuda_sides
    return sorted(report for report in found if not any(report.offset in r for r in ignored))


def _activation_parameters(call: MiopenCall, calls: list[MiopenCall]) -> Iterator[str]:
    if call.name != "miopenSetActivationDescriptor":
        return
    if call.arguments["slope"].endswith("PROPAGATE_NAN"):
        yield "the NaN option has become alpha. MIOpen takes alpha, beta and gamma; drop it."
    no_slope = call.always("slope", 0)
    if (no_slope or call.always("height", 0)) and _may_be(call, calls, "miopenActivationTANH"):
        yield "MIOpen's tanh is beta * tanh(alpha * x), so this gives zero. Pass 1 for both."
    if no_slope and _may_be(call, calls, "miopenActivationCLIPPEDRELU"):
        yield "clipped ReLU is capped at alpha, so this gives zero. Pass the ceiling as alpha."


def _may_be(call: MiopenCall, calls: list[MiopenCall], mode: str) -> bool:
    source, spelled = call.source, call.arguments["mode"]
    if spelled.startswith("miopenActivation") or mode in spelled:
        return mode in spelled
    # Code that tests for the mode has, or may have, another call for it.
    if re.search(rf"(?:[=!]=|\bcase)\s*{mode}\b|{mode}\s*[=!]=", call.scope.of(source.code)):
        return False
    if all(value.startswith("miopenActivation") for value in call.values("mode")):
        earlier = [c.offset for c in calls if c.name == call.name and c.offset < call.offset]
        return mode in source.code[max([call.scope.start, *earlier]) : call.offset]
    set_directly = sum(other.arguments.get("mode") == mode for other in calls)
    return len(source.find({mode})) > set_directly


def _scaling_factors(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    factors = [name for name in call.arguments if name.startswith(("alpha", "beta"))]
    variables = [call.variable(call.arguments[name].removeprefix("&")) for name in factors]
    is_double = any(variable and variable.type == "double" for variable in variables)
    if is_double and call.name != "miopenReduceTensor":
        yield "MIOpen reads these scaling factors as float, even for double tensors. Pass floats."
    if not any(call.never(name, 1 if name.startswith("alpha") else 0) for name in factors):
        return
    if call.name == "miopenConvolutionForwardBias":
        yield (
            "this computes alpha * (y + bias) + beta * y, so cuDNN's factors 1 and 1 count y "
            "twice. Pass alpha 1 and beta 0 for y + bias, or use miopenOpTensor."
        )
    may_be_3d = "miopenInitConvolutionNdDescriptor" in call.source.words
    if _UNBLENDED.match(call.name) and not (may_be_3d and _CONVOLUTION.fullmatch(call.name)):
        outcome = "ignores" if "LRN" in call.name else "refuses"
        yield (
            f"MIOpen {outcome} any factors but alpha 1 and beta 0, and beta 0 would overwrite "
            "what was meant to accumulate. Write to a temporary and add it with miopenOpTensor."
        )


def _softmax_options(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    if not call.name.startswith("miopenSoftmax"):
        return
    if "SOFTMAX_" in call.arguments["alpha"]:
        yield "the arguments are in cuDNN's order. Move the algorithm and the mode to the end."
    options = r"SOFTMAX_LOG|SOFTMAX_MODE_INSTANCE|miopenSoftmax(?:Algorithm|Mode)_t"
    passes_options = any(re.match(r"miopenSoftmax\w+_V2", word) for word in call.source.words)
    if not passes_options and re.search(options, call.source.code):
        yield (
            "this form always computes a plain softmax across channels, so the file's algorithm "
            f"and mode are lost. Call {call.name}_V2, which takes them last."
        )


def _pooling_workspace(call: MiopenCall, calls: list[MiopenCall]) -> Iterator[str]:
    if call.name != "miopenPoolingBackward" or "miopenPoolingMax" not in call.source.words:
        return
    workspace = call.arguments["workspace"]
    forwards = [other for other in calls if other.name == "miopenPoolingForward"]
    only_max = not any(word.startswith("miopenPoolingAverage") for word in call.source.words)
    unrecorded = forwards and all(other.arguments["keep"] in ("false", "0") for other in forwards)
    if unrecorded or (workspace in _NULL and only_max):
        yield (
            "max pooling reads the positions that the forward call recorded. Give both calls one "
            "workspace, sized by miopenPoolingGetWorkSpaceSizeV2, and set do_backward."
        )
    others = {c.arguments.get("workspace") for c in calls if "Pooling" not in c.name}
    # A bare name may well be another variable in each function; a member is the same object.
    shared = workspace in others and not workspace.isidentifier()
    if workspace not in _NULL and (shared or re.search(r"(?i)handle_?(?:\.|->)", workspace)):
        yield (
            f"{workspace} is shared with other operations, which overwrite the positions of the "
            "maxima between the two passes. Give each pooling layer a buffer of its own."
        )


def _broadcast_operand(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    if call.name == "miopenOpTensor":
        a, b, c = (call.arguments[name] for name in ("aDesc", "bDesc", "cDesc"))
        if b == c and "bias" in _name_parts(a) - _name_parts(c):
            yield "MIOpen broadcasts only B. Pass the destination as A and the bias as B."


def _missing_find(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    if direction := _CONVOLUTION.fullmatch(call.name):
        find = f"miopenFindConvolution{direction[1]}Algorithm"
        fixed = all(
            re.fullmatch(r"miopenConvolution\w+Algo\w+", v) for v in call.values("algorithm")
        )
        if fixed and find not in call.source.words:
            yield (
                "MIOpen refuses an algorithm that Find has not prepared for this problem and "
                f"handle. Call {find} first, and pass an algorithm that it gives."
            )


def _swapped_operands(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    operands = [name for name in call.arguments if name in _ROLES]
    if "Convolution" in call.name and len(operands) == 2:
        first, second = operands
        if _roles(call.arguments[first]) == {second} and _roles(call.arguments[second]) == {first}:
            yield (
                f"MIOpen takes the {_ROLE_NAMES[first]} before the {_ROLE_NAMES[second]}, but "
                f"this passes {call.arguments[first]} and then {call.arguments[second]}. Swap "
                "them, with their data."
            )


def _name_parts(expression: str) -> set[str]:
    member = re.split(r"\.|->", expression)[-1]
    return {part.lower() for part in _NAME_PARTS.findall(member)}


def _roles(expression: str) -> set[str]:
    return {role for role, names in _ROLES.items() if names & _name_parts(expression)}


def _dropped_layout(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    if call.name == "miopenSet4dTensorDescriptor":
        function = call.scope.of(call.source.code)
        for name in re.findall(r"\bmiopenTensorLayout_t(?:\s|const\b|&)+(\w+)", function):
            used = len(re.findall(rf"\b{name}\b", function)) > 1
            if not used and not re.search(rf"\b{name}\s*=\s*miopenTensorNCHW\b", function):
                yield (
                    f"this always describes NCHW, and {name} is never used. Pass it to "
                    "miopenSetNdTensorDescriptorWithLayout, or give the strides."
                )


def _reduction_limits(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    arguments = call.arguments
    if call.name == "miopenSetReduceTensorDescriptor":
        wanted = arguments["indices"].endswith("FLATTENED_INDICES")
        if wanted and re.fullmatch(r"MIOPEN_(?:8|16|64)BIT_INDICES", arguments["indexType"]):
            yield "MIOpen gives only 32-bit indices. Ask for MIOPEN_32BIT_INDICES."
    elif call.name == "miopenReduceTensor":
        if arguments["aDesc"] == arguments["cDesc"]:
            yield "MIOpen refuses a reduction that has nothing to reduce. Use miopenOpTensor."
        if call.always("size", 0) and "miopenGetReductionWorkspaceSize" not in call.source.words:
            yield "MIOpen may need a workspace. Size it with miopenGetReductionWorkspaceSize."


def _repeated_mask(call: MiopenCall, _: list[MiopenCall]) -> Iterator[str]:
    if call.name != "miopenDropoutForward":
        return
    source, setter = call.source, "miopenSetDropoutDescriptor"
    seeding = (source.outline.function_at(word.start) for word in source.find({setter}))
    names = {setter, *(function.name.rpartition("::")[2] for function in seeding if function)}
    body = source.code[source.code.find("{", *call.scope) + 1 : call.scope.end]
    if names.isdisjoint(re.findall(r"(\w+)\s*\(", body)):
        yield (
            "MIOpen never advances its generators, so every call gives the same mask. Call "
            f"{setter} with a new seed before each one."
        )


def _minimum_epsilon(source: Source) -> Iterator[Report]:
    for word in source.find({word for word in source.words if word.endswith("BN_MIN_EPSILON")}):
        macro = source.macro_at(word.start)
        given = re.match(r"\s*=([^=;]+);", source.code[word.end : word.end + 80])
        value = macro.code if macro and macro.name == word.name else given[1] if given else ""
        if number(bare(value)):
            message = (
                f"{word.name} is {bare(value)} here and 0 in cuDNN 8 and 9, so batch "
                "normalisation gives other results. Use one epsilon on both platforms."
            )
            yield Report(word.start, "warning", _CODE, message)


_CHECKS = (
    _activation_parameters,
    _scaling_factors,
    _softmax_options,
    _pooling_workspace,
    _broadcast_operand,
    _missing_find,
    _swapped_operands,
    _dropped_layout,
    _reduction_limits,
    _repeated_mask,
)
