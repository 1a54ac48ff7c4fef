"""Turn LLVM IR for an AMD GPU into IR for the host."""

import re

from devtools.wavefront.assembly import with_assembly_as_calls
from devtools.wavefront.places import without_places
from devtools.wavefront.sites import with_sites

_SYMBOL = re.compile(r"([@$])([\w.]+)")


def retarget(ir: str) -> str:
    ir = _drop_gpu_annotations(_alias_dynamic_shared_memory(with_assembly_as_calls(ir)))
    kernels = re.findall(r"^define [^@]*amdgpu_kernel void @([\w.]+)\((.*?)\)[^()]*\{$", ir, re.M)
    ir = _prefix_device_symbols(ir, {name for name, _ in kernels})
    ir = re.sub(r"byref\((?:[^()]|\([^()]*\))*\)|amdgpu_kernel", "", ir)
    ir = _with_matrix_arguments_in_memory(without_places(with_sites(ir)))
    return ir + "".join(_trampoline(*kernel) for kernel in kernels)


def with_static_variables_joined(ir: str) -> str:
    """With `-fgpu-rdc`, clang renames a static variable once the host uses it, and leaves the
    kernels above that use with the old name."""
    for new, old in re.findall(r"^@((\w+)\.static\.\w+) = ", ir, flags=re.M):
        ir = re.sub(rf"^@{old} = external .*", "", ir, flags=re.M)
        ir = re.sub(rf"@{old}(?![\w.])", f"@{new}", ir)
    return ir


def _alias_dynamic_shared_memory(ir: str) -> str:
    for name in re.findall(r"^@([\w.]+) = external .*addrspace\(3\)", ir, flags=re.M):
        ir = re.sub(rf"^@{re.escape(name)} = .*", "", ir, flags=re.M)
        ir = re.sub(rf"@{re.escape(name)}(?![\w.])", "@emu_dynamic_shared", ir)
    return ir + "@emu_dynamic_shared = external global [0 x i8]\n"


def _drop_gpu_annotations(ir: str) -> str:
    ir = re.sub(r"^(target |@llvm\.(compiler\.)?used|@__hip_cuid).*", "", ir, flags=re.M)
    ir = re.sub(r"^(attributes #\d+ = ).*", r"\1{ nounwind }", ir, flags=re.M)
    ir = ir.replace("externally_initialized constant", "global")
    ir = re.sub(r",? addrspace\(\d+\)| syncscope\(\"[^\"]*\"\)| protected| hidden", "", ir)
    ir = ir.replace("addrspacecast", "bitcast").replace("@llvm.amdgcn.", "@emu.")
    ir = re.sub(r"@llvm\.(?=(?:max|min)num\.f(?:32|64)|readsteadycounter)", "@emu.", ir)
    return re.sub(r" immarg| bitcast (?=nonnull)", "", ir)


def _prefix_device_symbols(ir: str, kernels: set[str]) -> str:
    """The host half of the program has symbols of the same names."""
    functions = re.findall(r"^define (?!internal)[^@]*@([\w.]+)", ir, re.M)
    variables = re.findall(r"^@([\w.]+) = (?!external |internal |private )", ir, re.M)
    names = {*functions, *variables, *kernels}
    return _SYMBOL.sub(lambda use: f"{use[1]}dev.{use[2]}" if use[2] in names else use[0], ir)


def _with_matrix_arguments_in_memory(ir: str) -> str:
    """IR and C++ pass vectors differently. `Call` in matrix_intrinsics.cpp has a slot for each."""

    def definition(declared: re.Match[str]) -> str:
        result, name, parameters = declared.groups()
        kinds = [re.findall(r"<[^>]*>|\S+", part)[0] for part in _split_top_level(parameters)]
        body = [f"%call = alloca [{len(kinds) + 1} x [64 x i8]], align 64"]
        for i, kind in enumerate(kinds):
            body.append(f"%s{i} = getelementptr i8, ptr %call, i64 {64 * (i + 1)}")
            body.append(f"store {kind} %a{i}, ptr %s{i}")
        target = re.sub(r"(?:\.(?:v\d+[a-z]+\d+|i32))+$", "", name)
        body += [f"call void @emu.matrix.{target}(ptr %call)", f"%d = load {result}, ptr %call"]
        head = ", ".join(f"{kind} %a{i}" for i, kind in enumerate(kinds))
        lines = [f"define {result} @emu.{name}({head}) {{", *body, f"ret {result} %d", "}"]
        return "\n".join((*lines, f"declare void @emu.matrix.{target}(ptr)"))

    declaration = r"^declare (<[^>]*>|\S+) @emu\.((?:mfma|wmma)\.[\w.]+)\((.*)\).*"
    return re.sub(declaration, definition, ir, flags=re.M)


def _trampoline(name: str, parameters: str) -> str:
    """IR that calls a kernel with the argument array that hipLaunchKernel receives."""
    body, arguments = [], []
    for i, parameter in enumerate(_split_top_level(parameters)):
        body += [f"%s{i} = getelementptr ptr, ptr %args, i64 {i}", f"%p{i} = load ptr, ptr %s{i}"]
        if "byref(" in parameter:
            arguments.append(f"ptr %p{i}")
        else:
            kind = re.findall(r"<[^>]*>|\[.*\]|\S+", parameter)[0]
            body.append(f"%v{i} = load {kind}, ptr %p{i}, align 1")
            arguments.append(f"{kind} %v{i}")
    body += [f"call void @dev.{name}({', '.join(arguments)})", "ret void"]
    return f"define void @run.{name}(ptr %args) {{\n" + "\n".join(body) + "\n}\n"


def _split_top_level(text: str) -> list[str]:
    parts, depth = [""], 0
    for char in text:
        depth += (char in "(<[{") - (char in ")>]}")
        if char == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts if part.strip()]
