"""nvcc's flags as the flags of hipcc and its clang. Build files, `verify` and `exec` share this."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hipify_py.findings import Severity
from hipify_py.mapping import gcc_flags, standards
from hipify_py.mapping.link_libraries import is_nvidia_only, no_counterpart, rocm_library
from hipify_py.mapping.switches import HIP_MACROS, PER_THREAD

RELOCATABLE = "-fgpu-rdc"
DEVICE_ONLY = "--cuda-device-only"
_FLUSH = "-fgpu-flush-denormals-to-zero"
_FAST_DIVIDE = "-fno-hip-fp32-correctly-rounded-divide-sqrt"
_RESOURCES = "-Rpass-analysis=kernel-resource-usage"


def _each(names: str, becomes: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), becomes)


# Flags are named without their dashes, as nvcc takes most of them with one or two.
_SWITCHES = {
    # Not -ffast-math, which also changes host code, and assumes that no value is infinite or NaN.
    "use_fast_math": f"{_FLUSH} -fgpu-approx-transcendentals {_FAST_DIVIDE}",
    **_each("lineinfo generate-line-info", "-gline-tables-only"),
    **_each("G device-debug debug", "-g"),
    **_each("dc device-c", f"{RELOCATABLE} -c"),
    **_each("dw device-w compile", "-c"),
    **_each("res-usage resource-usage", _RESOURCES),
    **_each("keep", "-save-temps"),
    **_each("disable-warnings", "-w"),
    **_each("preprocess", "-E"),
    **_each("generate-dependencies", "-M"),
    **_each("generate-dependencies-with-compile", "-MD"),
    **_each("generate-nonsystem-dependencies", "-MM"),
    **_each("generate-nonsystem-dependencies-with-compile", "-MMD"),
    **_each("generate-dependency-targets", "-MP"),
    **_each("fdevice-syntax-only", "-fsyntax-only"),
    **_each("profile", "-pg"),
    **{name: f"-{name}" for name in ("m64", "Wreorder", "Wno-deprecated-declarations")},
    **_each("noeh no-exceptions", "-fno-exceptions"),
    **_each(
        """extended-lambda expt-extended-lambda expt-relaxed-constexpr Wno-deprecated-gpu-targets
        forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts link
        allow-unsupported-compiler extra-device-vectorization src-in-ptx source-in-ptx restrict
        Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this no-compress
        display-error-number err-no use-local-env keep-device-functions dlto dlink-time-opt
        default-device device-as-default-execution-space device-int128 minimal objtemp lto ewp
        objdir-as-tempdir force-cl-env-setup gen-opt-lto nohdinitlist nohdmoveforward noprof nodlink
        no-host-device-initializer-list no-host-device-move-forward dont-use-profile no-align-double
        extensible-whole-program no-display-error-number no-err-no relocatable-ptx reloc-ptx
        jobserver no-device-link""",
        "",
    ),
}
# The value picks the replacement; "*" stands for any other, and {} repeats it.
_CHOICES: dict[str, dict[str, str]] = {
    **{name: {"true": RELOCATABLE, "false": ""} for name in ("rdc", "relocatable-device-code")},
    "ftz": {"true": _FLUSH, "false": ""},
    **{name: {"true": "", "false": _FAST_DIVIDE} for name in ("prec-div", "prec-sqrt")},
    "fmad": {"true": "", "false": "-ffp-contract=off"},
    "default-stream": {"per-thread": "-fgpu-default-stream=per-thread", "legacy": "", "null": ""},
    "x": {"cu": "-x hip", "*": "-x {}"},
    "std": {"*": "-std={}"},
    "machine": {"*": "-m{}"},
    "dependency-output": {"*": "-MF {}"},
    "dependency-target-name": {"*": "-MT {}"},
    "ftemplate-depth": {"*": "-ftemplate-depth={}"},
    "ftemplate-backtrace-limit": {"*": "-ftemplate-backtrace-limit={}"},
    "optimize": {"*": "-O{}"},
    "output-file": {"*": "-o {}"},
    **{
        name: {"*": ""}
        for name in """ccbin compiler-bindir cudart cudadevrt t threads split-compile keep-dir dopt
        compress-mode Xcudafe Xfatbin Xnvlink nvlink-options diag-suppress diag-warn diag-error
        static-global-template-stub device-entity-has-hidden-visibility code gpu-code ldir arbin
        libdevice-directory target-dir target-directory opt-info optimization-info Ofc Ofast-compile
        split-compile-extended fdevice-time-trace time brief-diag brief-diagnostics frandom-seed jtd
        jump-table-density device-stack-protector archiver-binary Xarchive archive-options dp ddp
        idp drive-prefix dependency-drive-prefix input-drive-prefix""".split()  # noqa: SIM905
    },
}
COMMA_LISTS = {
    "include-path": "-I{}",
    "system-include": "-isystem {}",
    "pre-include": "-include {}",
    "define-macro": "-D{}",
    "undefine-macro": "-U{}",
    "library-path": "-L{}",
    "library": "-l{}",
    **_each("Xcompiler compiler-options", "{}"),
    **_each("Xlinker linker-options", "-Xlinker {}"),
}
_ARCHITECTURE = {"arch", "gpu-architecture", "gencode", "generate-code"}
_TUNING = {"maxrregcount", "Xptxas", "ptxas-options"}
_MODULES = {"ptx", "cubin", "fatbin"}
_UNSUPPORTED = {
    **_each("dlink device-link", f"Remove this step, and link with `hipcc {RELOCATABLE}`."),
    "lib": "Compile with -c, and make the archive with ar.",
    "run": "Link the program, and run it in a second command.",
    **_each("optix-ir ltoir cuda", "Remove this step, or keep it for NVIDIA builds only."),
    **_each(
        """m32 entries qpp-config astoolspatch compile-as-tools-patch hls host-linker-script aug-hls
        augment-host-linker-script relocatable-link sanitize clean clean-targets""",
        "Remove it, or keep it for NVIDIA builds only.",
    ),
    **_each("optf options-file", "Move the file's flags to the command line."),
    **_each("odir output-directory", "Name the output with -o."),
}
_TAKES_VALUE = {*_CHOICES, *COMMA_LISTS, *_ARCHITECTURE, *_TUNING}
# Other programs have flags of these names, so they count only on nvcc's own command line.
_SHARED_NAMES = re.compile(
    r"G|x|t|std|dc|dw|keep|keep-dir|lib|link|run|cuda|code|debug|compile|preprocess|restrict|machine"
    r"|threads|optimize|library|disable-warnings|no-compress|no-exceptions|Xlinker|linker-options"
    r"|ptx|options-file|(output|include|library|system|pre|dependency|ftemplate|target)-.*|m32|m64"
    r"|profile|lto|ewp|jobserver|time|frandom-seed|i?d?dp|jtd|ldir|entries|hls|sanitize|clean"
    r"|Wreorder|Wno-deprecated-declarations"
)
_CLANG_LONG_FLAGS = re.compile(
    r"--(offload|hip|cuda-|rocm|gcc|genco$|amdgpu|version|help|verbose|shared|static|sysroot"
    r"|target|coverage|save-temps|param|include|rtlib|unwindlib|stdlib|$)"
)
_WERROR_KINDS = re.compile(
    r"(all-warnings|cross-execution|reorder|default-|missing-|ext-|deprec).*"
)
_PAST_THE_CACHE = re.compile(r"(dlcm|def-load-cache|flcm|force-load-cache)[=, ]c[gv]")
_UNFUSED = re.compile(r"fmad[=, ]false")
_NVIDIA_TARGET = re.compile(r"""["']?(arch=|code=|sm_|compute_|lto_|native|all)""")


@dataclass(frozen=True)
class Conversion:
    """What `count` words from `index` on become. Without a `replacement` they stay."""

    index: int
    count: int
    replacement: tuple[str, ...] | None
    message: str = ""
    severity: Severity = "note"


def takes_value(word: str) -> bool:
    return word.startswith("-") and word.lstrip("-") in _TAKES_VALUE


def is_listed(name: str) -> bool:
    """Some, such as `lineinfo`, would otherwise pass for a library."""
    return any(name in names for names in (_SWITCHES, _TAKES_VALUE, _UNSUPPORTED))


def names_targets(word: str) -> bool:
    return word.lstrip("-").partition("=")[0] in _ARCHITECTURE


def is_nvcc(word: str) -> bool:
    return re.search(r"""(^|[/\\])nvcc(\.exe)?["']?$""", word) is not None


def convert_flags(
    words: Sequence[str],
    archs: Sequence[str],
    *,
    for_nvcc: bool,
    standard: int = standards.FOR_SUPPORT_HEADERS,
) -> Iterator[Conversion]:
    """Without `for_nvcc` the words may be meant for any program, and only sure cases convert.
    `standard` is the oldest C++ that will do."""
    index = 0
    while index < len(words):
        conversion = _convert_at(words, index, archs, for_nvcc)
        conversion = conversion and _with_standard(conversion, standard)
        count = conversion.count if conversion else 1
        if conversion and conversion.replacement != tuple(words[index : index + count]):
            if any(word.startswith("--offload-arch") for word in conversion.replacement or ()):
                archs = ()  # Several NVIDIA targets give one list of AMD targets.
            yield conversion
        index += count


def _with_standard(conversion: Conversion, least: int) -> Conversion:
    old = conversion.replacement or ()
    new = tuple(f"-std={standards.raised(w[5:], least)}" if w[:5] == "-std=" else w for w in old)
    if new == old:
        return conversion
    note = standards.raised_note(least) * (least > standards.FOR_SUPPORT_HEADERS)
    return replace(conversion, replacement=new, message=conversion.message or note)


def _convert_at(
    words: Sequence[str], index: int, archs: Sequence[str], for_nvcc: bool
) -> Conversion | None:
    word = words[index]
    if not word.startswith("-"):
        return None
    name, equals, value = word.lstrip("-").partition("=")
    following = words[index + 1] if index + 1 < len(words) else ""
    if name == f"D{PER_THREAD}" and not any(HIP_MACROS[PER_THREAD] in each for each in words):
        return Conversion(index, 1, (word, f"-D{HIP_MACROS[PER_THREAD]}"))
    if not for_nvcc and (_SHARED_NAMES.fullmatch(name) or name == "Werror"):
        return None
    if name == "Werror" and _WERROR_KINDS.fullmatch(value or following):
        if equals and "all-" not in value and "cross-" not in value:
            return None
        why = "was dropped: the HIP compiler has other warnings. Add -Werror once there are none."
        return Conversion(index, 2 - len(equals), (), f"-Werror {value or following} {why}")
    if name in _TAKES_VALUE and (equals or following):
        value = value if equals else following
        if name == "arch" and not (_NVIDIA_TARGET.match(value) or (for_nvcc and "$" in value)):
            return None
        conversion = _with_value(index, 2 - len(equals), name, value, archs)
        return conversion if for_nvcc or conversion.replacement is not None else None
    return _switch(index, word, name, for_nvcc)


def _switch(index: int, word: str, name: str, for_nvcc: bool) -> Conversion | None:
    if name in _SWITCHES:
        return Conversion(index, 1, tuple(_SWITCHES[name].split()))
    if name in _MODULES:
        message = f"{word} now makes an AMD code object. Load it with hipModuleLoad, not as text."
        return Conversion(index, 1, (DEVICE_ONLY,), message, "warning")
    if name in _UNSUPPORTED:
        return Conversion(index, 1, None, f"hipcc has no {word}. {_UNSUPPORTED[name]}", "error")
    names = word[2:].split(",") if word.startswith("-l") else []
    if any(rocm_library(name) or is_nvidia_only(name) for name in names):
        return _libraries(index, names)
    if not for_nvcc:
        return None
    if re.fullmatch(r"-t(\d+|\$.+)", word):
        return Conversion(index, 1, ())
    if re.fullmatch(r"-[ILl][^$\"']*,[^$\"']*", word):
        return Conversion(index, 1, tuple(word[:2] + part for part in word[2:].split(",")))
    if name in _TAKES_VALUE or (word.startswith("--") and not _CLANG_LONG_FLAGS.match(word)):
        message = f"{word} was not understood. Check that hipcc takes it, or remove it."
        return Conversion(index, 1, None, message, "warning")
    return None


def _libraries(index: int, names: Sequence[str]) -> Conversion:
    if missing := next(filter(is_nvidia_only, names), None):
        return Conversion(index, 1, None, no_counterpart(f"-l{missing}"), "error")
    linked = [library.name if (library := rocm_library(name)) else name for name in names]
    return Conversion(index, 1, tuple(f"-l{name}" for name in linked if name))


def _with_value(index: int, count: int, name: str, value: str, archs: Sequence[str]) -> Conversion:
    bare = re.sub(r"""^\\?(["'])(.*?)\\?\1$""", r"\2", value)
    if name in _ARCHITECTURE:
        targets = tuple(f"--offload-arch={arch}" for arch in archs)
        return Conversion(index, count, targets, targets_note(archs) if archs else "")
    if name in _TUNING:
        if bare in ("-v", "--verbose"):
            return Conversion(index, count, (_RESOURCES,))
        return _tuning(index, count, f"-{name} {value}")
    if name in ("ccbin", "compiler-bindir") and re.search(r"(?i)(?<![a-z])mpi", value):
        message = f"-{name} {value} was dropped. Pass the flags that `mpicxx -show` prints."
        return Conversion(index, count, (), message, "warning")
    if name in COMMA_LISTS:
        items = tuple(_spread(name, bare))
        is_for_host = COMMA_LISTS[name] == "{}"
        return (
            _for_host(index, count, items, bare) if is_for_host else Conversion(index, count, items)
        )
    template = _CHOICES[name].get(bare, _CHOICES[name].get("*"))
    if template is None:
        message = f"-{name} {value} has a value that is not known here. Convert it by hand."
        return Conversion(index, count, None, message, "error")
    return Conversion(index, count, tuple(part.format(value) for part in template.split()))


def _tuning(index: int, count: int, flag: str) -> Conversion:
    kept = ("-ffp-contract=off",) if _UNFUSED.search(flag) else ()
    if _PAST_THE_CACHE.search(flag):
        message = (
            f"{flag} was dropped, so loads go through the first-level cache. If blocks pass data "
            "to each other in one launch, read it through volatile or atomics."
        )
        return Conversion(index, count, kept, message, "warning")
    message = f"{flag} tunes NVIDIA's back end, and was dropped. Tune again on AMD."
    return Conversion(index, count, kept, "" if kept else message)


def _for_host(index: int, count: int, flags: Sequence[str], value: str) -> Conversion:
    words = [word for flag in flags for word in gcc_flags.for_clang(flag)]
    words += [gcc_flags.ANY_WARNING_NAME] * any(map(gcc_flags.may_be_gccs_warning, flags))
    message = gcc_flags.NO_WERROR if "-Werror" in flags else ""
    if "$" in value:
        message = f"{value} now goes to the compiler directly, so it must hold separate flags."
    return Conversion(index, count, tuple(words), message)


def _spread(name: str, values: str) -> Iterator[str]:
    """nvcc splits a value at its commas, except for escaped ones."""
    template = COMMA_LISTS[name]
    separator = r"(?<!\\),|\s+" if "-" not in template[:1] else r"(?<!\\),"
    whole = values.startswith("-Wl,") or re.search(r"\$[({]\w+\s", values)
    for value in [values] if whole else filter(None, re.split(separator, values)):
        value = re.sub(r"\\+,", ",", value)
        if name == "library" and (library := rocm_library(value)):
            value = library.name
        yield from (part.format(value) for part in template.split())


def targets_note(archs: Sequence[str]) -> str:
    return f"The NVIDIA targets became {', '.join(archs)}. Choose others with --arch."
