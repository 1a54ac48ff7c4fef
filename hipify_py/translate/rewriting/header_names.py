"""How the output spells the name of a header."""

import re

from hipify_py.semantics.context import Context
from hipify_py.semantics.includes import header_row
from hipify_py.source.directives import Include


def new_spelling(context: Context, include: Include) -> str | None:
    """The header name that the output has, with its delimiters, if a rule decides it."""
    if row := header_row(context, context.source, include):
        if row.target.to:
            return f"<{row.target.to}>"
        return spell(context, row.target.support, support=True) if row.target.support else None
    if not include.header.endswith(".cu"):
        return None
    header = context.project_header(context.source, include)
    old_name = re.split(r"[/\\]", include.header)[-1]
    name = (
        context.surroundings.output_name(header)
        if header
        else old_name[:-3] + context.options.suffix
    )
    path = include.header.removesuffix(old_name) + name
    return f'"{path}"' if include.quoted else f"<{path}>"


def spell(context: Context, header: str, support: bool) -> str:
    if support:
        return f'"{context.surroundings.support_include(context.source, header)}"'
    return f"<{header}>"
