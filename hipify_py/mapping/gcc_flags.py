"""Flags that a CUDA build meant for GCC and for host code, as flags of ROCm's clang."""

import re

ANY_WARNING_NAME = "-Wno-unknown-warning-option"
NO_NEW_ERRORS = ("-Wno-error", ANY_WARNING_NAME)
NO_WERROR = "-Werror was dropped: the HIP compiler has other warnings. Add it once there are none."
IGNORED_STATUSES = ("-Wno-error=unused-result", "-Wno-error=unused-value")
"""GCC's and clang's names for the warning of a `hipError_t` that is not looked at."""
STATUSES_NOTE = "HIP warns of every status that is ignored, so -Werror now leaves that warning out."

# These steer GCC's own passes or reports, and no program's meaning depends on them.
_TUNING = re.compile(
    r"""-f(no-)?(
        (tree|ipa|ira|lra|ssa|loop|sched2?|schedule|sel-sched|selective|split-(?!stack|dwarf)|gcse
          |cse|lto|graphite|move-loop|peephole|reorder|shrink-wrap|if-conversion|isolate-erroneous
          |devirtualize|var-tracking|opt-info|dump|analyzer|vect-cost|simd-cost|harden)[\w=,.-]*
      | (aggressive-loop-optimizations|code-hoisting|conserve-stack|crossjumping|dce|dse
          |early-inlining|guess-branch-probability|indirect-inlining|lifetime-dse|optimize-strlen
          |partial-inlining|predictive-commoning|store-merging|thread-jumps|toplevel-reorder
          |gnu-unique|fat-lto-objects|use-linker-plugin|concepts|concepts-diagnostics-depth
          |diagnostics-(urls|show-caret|plain-output)|canonical-system-headers)(=\w+)?
    )""",
    re.VERBOSE,
)
# nvcc keeps these from device code, where they would change results or be refused.
_FOR_HOST_ALONE = re.compile(
    r"-Ofast|-f(fast-math|unsafe-math-optimizations|finite-math-only|associative-math|no-signed-zeros"
    r"|reciprocal-math|rounding-math|cx-limited-range|cf-protection(=\w+)?)"
)
# Under clang these take in warnings that HIP's own declarations cause.
_WIDE_ERRORS = re.compile(
    r"-Werror=(all|extra|pedantic|unused(?:-value|-result)?)|-pedantic-errors"
)
_WARNING = re.compile(r"-W(?![lap],)(?:no-)?(?:error=)?(.+)")
_COMMON_WARNINGS = re.compile(
    r"all|extra|error|pedantic|shadow|conversion|comment|reorder|undef|uninitialized|return-type"
    r"|deprecated(-declarations)?|format(=2|-security)?|sign-(compare|conversion)|strict-aliasing"
    r"|unknown-(pragmas|warning-option)|unused(-(function|parameter|result|value|variable))?"
)


def for_clang(flag: str, *, keeps_errors: bool = False) -> tuple[str, ...]:
    if is_gccs_alone(flag) or (flag == "-Werror" and not keeps_errors):
        return ()
    if not keeps_errors and (errors := _WIDE_ERRORS.fullmatch(flag)):
        return (f"-W{errors[1] or 'pedantic'}",)
    return ("-Xarch_host", flag) if is_for_host_alone(flag) else (flag,)


def is_gccs_alone(flag: str) -> bool:
    return _TUNING.fullmatch(flag) is not None


def is_for_host_alone(flag: str) -> bool:
    return _FOR_HOST_ALONE.fullmatch(flag) is not None


def may_be_gccs_warning(flag: str) -> bool:
    """clang complains of a warning that it does not know."""
    warning = _WARNING.fullmatch(flag)
    return warning is not None and not _COMMON_WARNINGS.fullmatch(warning[1])
