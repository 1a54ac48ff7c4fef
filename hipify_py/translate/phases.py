"""The rules, in the phases in which they run.

The rules of a phase all see the same thing: the text that earlier phases have not replaced, and
what those yielded. So their order within a phase means nothing.
"""

from typing import NamedTuple

from hipify_py.translate.contract import Rule
from hipify_py.translate.rules.device.aggregates import treat_vectors_as_aggregates
from hipify_py.translate.rules.device.approximations import note_approximations
from hipify_py.translate.rules.device.float_to_integer import saturate_conversions
from hipify_py.translate.rules.device.global_half_calls import unqualify_half_calls
from hipify_py.translate.rules.device.half_casts import translate_half_casts
from hipify_py.translate.rules.device.half_initialisers import convert_half_initialisers
from hipify_py.translate.rules.device.halves import supply_half_headers
from hipify_py.translate.rules.device.inline_ptx import translate_inline_ptx
from hipify_py.translate.rules.device.missing_overloads import supply_missing_overloads
from hipify_py.translate.rules.device.own_overloads import prefer_own_overloads
from hipify_py.translate.rules.device.shared_limit import report_shared_memory
from hipify_py.translate.rules.device.surfaces import translate_surface_calls
from hipify_py.translate.rules.device.target_limits import report_target_limits
from hipify_py.translate.rules.device.wide_shifts import clamp_shift_counts
from hipify_py.translate.rules.device.wide_vectors import align_wide_vectors
from hipify_py.translate.rules.language.dialect import repair_dialect
from hipify_py.translate.rules.language.disabled_code import excuse_disabled_code
from hipify_py.translate.rules.language.guards import translate_guards
from hipify_py.translate.rules.language.header_agreement import report_header_disagreement
from hipify_py.translate.rules.language.host_math import supply_host_math
from hipify_py.translate.rules.language.includes import translate_includes
from hipify_py.translate.rules.language.kept_branches import report_kept_branches
from hipify_py.translate.rules.language.launches import translate_launches
from hipify_py.translate.rules.language.leaked_macros import free_leaked_names
from hipify_py.translate.rules.language.leniency import tighten_for_clang
from hipify_py.translate.rules.language.macros_ahead import hide_macros_from_rocm
from hipify_py.translate.rules.language.needed_headers import include_needed_headers
from hipify_py.translate.rules.language.newer_gpus import leave_out_newer_gpus
from hipify_py.translate.rules.language.nvidia_features import excuse_nvidia_features
from hipify_py.translate.rules.language.own_switch import report_own_switch
from hipify_py.translate.rules.language.pass_qualifiers import agree_between_passes
from hipify_py.translate.rules.language.pasted_names import (
    translate_pasted_names,
)
from hipify_py.translate.rules.language.redeclarations import agree_between_declarations
from hipify_py.translate.rules.language.runtime_header import add_runtime_header
from hipify_py.translate.rules.language.stand_ins import keep_stand_ins_apart
from hipify_py.translate.rules.language.text_hazards import report_text_hazards
from hipify_py.translate.rules.language.variable_arrays import initialise_variable_arrays
from hipify_py.translate.rules.language.written_names import report_macros_on_written_names
from hipify_py.translate.rules.libraries.adapter_limits import report_adapter_limits
from hipify_py.translate.rules.libraries.blas import translate_blas
from hipify_py.translate.rules.libraries.blas_workspace import reset_blas_workspace
from hipify_py.translate.rules.libraries.library_names import translate_library_names
from hipify_py.translate.rules.libraries.pytorch import adapt_to_pytorch
from hipify_py.translate.rules.libraries.pytorch_hipify import fend_off_pytorch_hipify
from hipify_py.translate.rules.runtime.device_pointers import translate_device_pointers
from hipify_py.translate.rules.runtime.impossible_cases import disable_impossible_cases
from hipify_py.translate.rules.runtime.integer_handles import report_integer_handles
from hipify_py.translate.rules.runtime.kernel_strings import translate_kernel_strings
from hipify_py.translate.rules.runtime.merged_types import resolve_merged_types
from hipify_py.translate.rules.runtime.names import translate_names
from hipify_py.translate.rules.runtime.names_in_lookups import report_names_in_lookups
from hipify_py.translate.rules.runtime.older_rocm import report_older_rocm
from hipify_py.translate.rules.runtime.refused_options import report_refused_options
from hipify_py.translate.rules.runtime.renumbered_values import report_renumbered_values
from hipify_py.translate.rules.runtime.struct_members import translate_struct_members
from hipify_py.translate.rules.runtime.switches import add_hip_switches
from hipify_py.translate.rules.runtime.texture_settings import report_texture_settings
from hipify_py.translate.rules.runtime.unknown_names import report_unknown_names
from hipify_py.translate.rules.warps.cub_warps import translate_cub_warps
from hipify_py.translate.rules.warps.lockstep import report_lockstep_hazards
from hipify_py.translate.rules.warps.missing_groups import report_missing_groups
from hipify_py.translate.rules.warps.overloads import translate_warp_overloads
from hipify_py.translate.rules.warps.queries import translate_warp_queries
from hipify_py.translate.rules.warps.variable import guard_own_warp_size
from hipify_py.translate.rules.warps.width import choose_warp_width
from hipify_py.translate.rules.warps.wmma_rounding import note_wmma_rounding


class Phase(NamedTuple):
    name: str
    rules: tuple[Rule, ...]


PHASES = (
    # These read the file as it is written.
    Phase(
        "constructs",
        (
            adapt_to_pytorch,
            add_hip_switches,
            agree_between_declarations,
            agree_between_passes,
            clamp_shift_counts,
            convert_half_initialisers,
            disable_impossible_cases,
            excuse_disabled_code,
            excuse_nvidia_features,
            hide_macros_from_rocm,
            initialise_variable_arrays,
            keep_stand_ins_apart,
            note_approximations,
            note_wmma_rounding,
            prefer_own_overloads,
            report_adapter_limits,
            report_header_disagreement,
            report_integer_handles,
            report_kept_branches,
            report_lockstep_hazards,
            report_missing_groups,
            report_names_in_lookups,
            report_older_rocm,
            report_own_switch,
            report_refused_options,
            report_renumbered_values,
            report_shared_memory,
            report_target_limits,
            report_texture_settings,
            reset_blas_workspace,
            resolve_merged_types,
            supply_half_headers,
            saturate_conversions,
            supply_host_math,
            supply_missing_overloads,
            tighten_for_clang,
            free_leaked_names,
            translate_cub_warps,
            translate_device_pointers,
            translate_half_casts,
            translate_includes,
            translate_inline_ptx,
            translate_kernel_strings,
            translate_launches,
            translate_pasted_names,
            translate_struct_members,
            translate_surface_calls,
            translate_warp_overloads,
            translate_warp_queries,
            treat_vectors_as_aggregates,
            unqualify_half_calls,
        ),
    ),
    # Names whose meaning depends on more than their spelling.
    Phase(
        "special names",
        (
            align_wide_vectors,
            choose_warp_width,
            guard_own_warp_size,
            repair_dialect,
            translate_blas,
            translate_library_names,
        ),
    ),
    # Every name that is left.
    Phase(
        "tables",
        (
            report_unknown_names,
            translate_names,
        ),
    ),
    # These go by what was found: a guard takes the branch that has no errors.
    Phase(
        "review",
        (
            add_runtime_header,
            leave_out_newer_gpus,
            report_macros_on_written_names,
            report_text_hazards,
            translate_guards,
        ),
    ),
    # The headers that any rule asked for, and what must stand even before those.
    Phase(
        "headers",
        (fend_off_pytorch_hipify, include_needed_headers),
    ),
)

# These turn CUDA's words into HIP's. Every other rule only repairs what would compile to something
# else, or not at all, and a mirror is in step with or without such a repair.
_REWORDING = (
    add_hip_switches,
    choose_warp_width,
    disable_impossible_cases,
    guard_own_warp_size,
    translate_blas,
    translate_cub_warps,
    translate_guards,
    translate_includes,
    translate_inline_ptx,
    translate_launches,
    translate_library_names,
    translate_names,
    translate_pasted_names,
    translate_struct_members,
    translate_surface_calls,
    translate_warp_overloads,
    translate_warp_queries,
)
PLAIN = tuple(
    phase._replace(rules=tuple(rule for rule in phase.rules if rule in _REWORDING))
    for phase in PHASES
)
