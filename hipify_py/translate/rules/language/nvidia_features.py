"""Findings in code that the project's own switches keep from AMD become notes."""

from hipify_py.semantics.own_port import AmdBuild
from hipify_py.translate.contract import Report, Result, Unit


def excuse_nvidia_features(unit: Unit) -> list[Result]:
    source = unit.source
    doubtful = [
        (index, result)
        for index, result in enumerate(unit.results)
        if isinstance(result, Report) and result.severity != "note"
        if result.offset in source.conditional
    ]
    if doubtful and any(file.platform_branches.kept for file in (source, *unit.headers)):
        build = AmdBuild(unit)
        for index, report in doubtful:
            if build.skips(source, report.offset):
                message = f"The project's own switches keep this from AMD. {report.message}"
                unit.results[index] = report._replace(severity="note", message=message)
    return []
