"""The rewrites, in the order in which they run.

A rule does not see the text that an earlier one has replaced, so the rules for special
constructs come before the tables. The last ones work on what the others have yielded.
"""

from hipify_py.rules.contract import Rule
from hipify_py.rules.includes import translate_includes
from hipify_py.rules.launches import translate_launches
from hipify_py.rules.names import translate_names
from hipify_py.rules.needed_headers import include_needed_headers
from hipify_py.rules.runtime_header import add_runtime_header
from hipify_py.rules.struct_members import translate_struct_members

RULES: tuple[Rule, ...] = (
    translate_includes,
    translate_launches,
    translate_struct_members,
    translate_names,
    add_runtime_header,
    include_needed_headers,
)
