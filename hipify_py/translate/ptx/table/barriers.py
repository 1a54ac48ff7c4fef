"""Barriers for some of a block's threads: the numbered ones with a count, and those in memory."""

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.memory import SHARED

_HEADER = "ptx_barriers.h"
_WHERE = f"cta|cluster? {SHARED}? b64"
_ARRIVE = f"mbarrier op=arrive|arrive_drop release|relaxed? {_WHERE}"
_WAIT = f"acquire|relaxed? {_WHERE}"

# fmt: off
FORMS = (
    Form("bar|barrier cta? op=sync|arrive aligned?", "u32 u32", "ptx::bar_{op}({a}, {b})", _HEADER),
    Form("bar|barrier cta? red popc aligned? u32", "T = T T pred",
         "ptx::bar_popc({a}, {b}, {c})", _HEADER),
    Form("bar|barrier cta? red op=and|or aligned? pred", "T = u32 u32 T",
         "ptx::bar_{op}({a}, {b}, {c})", _HEADER),
    Form(f"mbarrier init {SHARED}? b64", "addr u32", "ptx::mbarrier_init({a}, {b})", _HEADER),
    Form(f"mbarrier inval {SHARED}? b64", "addr", ""),
    Form(_ARRIVE, "T = addr", "ptx::mbarrier_{op}({a})", _HEADER),
    Form(f"{_ARRIVE} noComplete?", "T = addr u32", "ptx::mbarrier_{op}({a}, {b})", _HEADER),
    Form(f"{_ARRIVE} expect_tx", "T = addr u32", "ptx::mbarrier_{op}({a}, 1, {b})", _HEADER),
    Form(f"mbarrier op=expect_tx|complete_tx relaxed? {_WHERE}", "addr u32",
         "ptx::mbarrier_{op}({a}, {b})", _HEADER),
    Form("mbarrier pending_count b64", "u32 = T", "ptx::mbarrier_pending_count({a})", _HEADER),
    Form(f"mbarrier op=test_wait|try_wait {_WAIT}", "pred = addr T",
         "ptx::mbarrier_{op}({a}, {b})", _HEADER),
    Form(f"mbarrier op=test_wait|try_wait parity {_WAIT}", "pred = addr u32",
         "ptx::mbarrier_{op}_parity({a}, {b})", _HEADER),
    # The last operand is a hint of how long to sleep.
    Form(f"mbarrier try_wait {_WAIT}", "pred = addr T u32",
         "ptx::mbarrier_try_wait({a}, {b})", _HEADER),
    Form(f"mbarrier try_wait parity {_WAIT}", "pred = addr u32 u32",
         "ptx::mbarrier_try_wait_parity({a}, {b})", _HEADER),
    # The copies are done already. Without `.noinc`, it adds the arrival that it then makes.
    Form(f"cp async mbarrier arrive {SHARED}? b64", "addr", ""),
    Form(f"cp async mbarrier arrive noinc {SHARED}? b64", "addr",
         "ptx::mbarrier_arrive({a})", _HEADER),
)
# fmt: on
