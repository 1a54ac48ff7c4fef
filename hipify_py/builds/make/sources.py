"""Source names in a Makefile.

Make tells GPU code from host code by suffix alone. Once both end in `.cpp`, wildcards and pattern
rules would mix them up, so where a tree has both, those are narrowed to the files that they meant.
"""

import posixpath
import re

from hipify_py.builds.make.syntax import Call, Line, MakeScript
from hipify_py.source.span import Span

_SUFFIX = re.compile(r"\.cu(?![\w-])(?!\.(?!(?:o|obj|d|ptx|cubin)\b)\w)")
_NAME_BEFORE = re.compile(r"(?:\$[({][\w.-]+[)}]|[\w./*?%@+$<-])*\Z")
_LONGEST_NAME = 300


def translate_sources(script: MakeScript) -> None:
    for line in script.lines:
        if line.kind == "rule":
            _narrow_pattern_rule(script, line)
        elif line.name and script.body(line) == "cu" and _is_used_as_suffix(script, line.name):
            script.report_bare_suffix(line.start)
        _rename(script, line)
        _keep_shell_globs_exact(script, line)
        for call in script.calls(*line.whole):
            _keep_selection_exact(script, call)


def _is_used_as_suffix(script: MakeScript, variable: str) -> bool:
    return re.search(rf"\.\$[({{]{re.escape(variable)}[)}}]", script.code) is not None


def _rename(script: MakeScript, line: Line) -> None:
    for suffix in _SUFFIX.finditer(script.code, *line.whole):
        before = script.code[max(line.whole.start, suffix.start() - _LONGEST_NAME) : suffix.start()]
        stem = _NAME_BEFORE.findall(before)[0]
        if "%" in stem or not stem:
            script.replace(*suffix.span(), script.tree.options.suffix)
        elif not _deletes_by_glob(script, line, stem):
            script.rename_unit(suffix.start(), script.as_path(stem) + ".cu")


def _deletes_by_glob(script: MakeScript, line: Line, stem: str) -> bool:
    """`rm *.cu` clears generated files; as `rm *.cpp` it could take the user's sources."""
    deletes = line.kind == "recipe" and re.search(r"\brm\b|\bRM\b|-delete", script.body(line))
    if deletes and "*" in stem and script.tree.options.suffix != ".cu":
        advice = "It was not renamed, as it could then delete sources. Adjust it by hand."
        script.report(line.start, f"This deletes {stem}.cu. {advice}")
        return True
    return False


def _globs(script: MakeScript, call: Call) -> list[str]:
    words = [
        script.as_path(word.text.strip("\"'")) for word in script.split_words(*call.arguments[0])
    ]
    if call.name == "wildcard" or (call.name == "shell" and words[:1] == ["ls"]):
        return [word for word in words if "*" in word]
    if call.name == "filter":
        return ["**/" + word.replace("%", "*") for word in words if "%" in word]
    if call.name == "shell" and words[:1] == ["find"] and len(words) > 1:
        roots = words[1 : next((i for i, w in enumerate(words) if w[:1] in "-\\(!"), None)]
        names = [word.replace("\\", "") for word in words if "*" in word]
        return [f"{root}/**/{name}" for root in roots or ["."] for name in names]
    return []


def _keep_selection_exact(script: MakeScript, call: Call) -> None:
    globs = _globs(script, call)
    if globs and "cu" in script.with_variables(call.whole.of(script.code)).split():
        return  # The bare suffix is reported, and this still looks for the old names.
    if globs and (names := _intruders(script, globs, any_folder=call.name == "filter")):
        _wrap(script, call.whole, f"$(filter-out {names},")
    renamed = [re.sub(r"\.cu$", script.tree.options.suffix, glob) for glob in globs]
    if call.name == "wildcard" and len(set(renamed)) < len(set(globs)):
        _wrap(script, call.whole, "$(sort ")


def _keep_shell_globs_exact(script: MakeScript, line: Line) -> None:
    body = script.body(line)
    if "*" not in body or re.search(r"\b(rm|RM|find|cd)\b", body):
        return
    for word in script.split_words(line.start, line.end):
        is_glob = re.fullmatch(r"(?:[\w./]|\$[({]\w+[)}])*\*\w*\.\w+", word.text)
        if is_glob and (names := _intruders(script, [script.as_path(word.text)])):
            _wrap(script, Span(word.start, word.end), f"$(filter-out {names},$(wildcard ")


def _intruders(script: MakeScript, globs: list[str], any_folder: bool = False) -> str:
    """As patterns for `filter-out`."""
    tails, exact = script.tree.intruders(globs, script.folder)
    names = [f"%/{tail}" for tail in tails if any("/" in glob for glob in globs)]
    if any_folder or not all("/" in glob for glob in globs):
        names += tails
    else:
        names += (tail for tail in tails if "/" in tail)
    return " ".join([*names, *exact, *(f"./{path}" for path in exact)])


def _wrap(script: MakeScript, span: Span, opening: str) -> None:
    script.replace(span.start, span.start, opening)
    script.replace(span.end, span.end, ")" * opening.count("("))


def _patterns(script: MakeScript, rule: Line) -> tuple[str, str]:
    """The target and source patterns of an implicit rule."""
    if old_style := re.fullmatch(r"(\.\w+)(\.\w+)", rule.name):
        return f"%{old_style[2]}", f"%{old_style[1]}"
    sources = [word.text for word in script.split_words(rule.start, rule.end) if "%" in word.text]
    is_implicit = "%" in rule.name and "(patsubst" not in rule.name and ":" not in script.body(rule)
    return (rule.name, sources[0]) if is_implicit and sources else ("", "")


def _narrow_pattern_rule(script: MakeScript, rule: Line) -> None:
    """Make it a static pattern rule, which wins over implicit ones for the targets it lists."""
    tree = script.tree
    target, source = _patterns(script, rule)
    if not source.endswith(".cu") or tree.options.suffix == ".cu":
        return
    suffix = tree.options.suffix
    new_target, new_source = _SUFFIX.sub(suffix, target), _SUFFIX.sub(suffix, source)
    matches = _stems(script, new_source)
    stems = [stem for stem, path in matches.items() if path in tree.units]
    has_rival = any(
        _patterns(script, other) == (new_target, new_source)
        for other in script.lines
        if other.kind == "rule"
    )
    for stem in (stem for stem in stems if stem.endswith(".cu")):
        message = f"After a name clash, this rule makes {new_target.replace('%', stem)}."
        script.explain(rule.whole.start, f"{message} Check that the rest asks for that.", "warning")
    if len(stems) == len(matches) and not has_rival:
        return
    with_recipe = {name for line in script.lines if line.rule for name in line.rule.name.split()}
    targets = [new_target.replace("%", stem, 1) for stem in stems]
    targets = [name for name in targets if name not in with_recipe]
    if not targets or " " in target:
        advice = "Give the GPU sources a rule of their own, or translate with --suffix .hip."
        script.report(rule.whole.start, f"This rule now also matches host files. {advice}")
        return
    listed = " \\\n".join(" ".join(targets[i : i + 5]) for i in range(0, len(targets), 5))
    old_style = "%" not in rule.name
    head = f"{listed}: {new_target}:" + f" {new_source}" * old_style
    script.replace(rule.whole.start, rule.start, head)
    _keep_default_goal(script, rule)


def _stems(script: MakeScript, source: str) -> dict[str, str]:
    """What `%` can stand for in a source pattern, each with the input file behind it."""
    before, _, after = script.as_path(source).partition("%")
    searched = [script.body(line) for line in script.values.get("VPATH", ())]
    searched += re.findall(r"(?m)^\s*vpath\s+\S+(.*)", script.code)
    folders = [".", *script.as_path(" ".join(searched)).replace(":", " ").split()]
    stems = {}
    for folder in folders:
        prefix = posixpath.normpath(posixpath.join(script.folder, folder, before + "x"))[:-1]
        for path in script.tree.sources_from(prefix):
            output = script.tree.output_path(path)
            if output.startswith(prefix) and output.endswith(after):
                stems[output[len(prefix) : -len(after)]] = path
    if not before:
        for name in re.findall(r"(?<![^\s=:])\.\./[\w./-]+(?=\.(?:cu|o)\b)", script.code):
            path = posixpath.normpath(posixpath.join(script.folder, f"{name}.cu"))
            if path in script.tree.units:
                stems[name] = path
    return {stem: path for stem, path in stems.items() if not re.search(r"[\s:$#]", stem)}


def _keep_default_goal(script: MakeScript, rule: Line) -> None:
    """Unlike an implicit rule, a static one becomes the default goal if it comes first."""
    earlier = (line for line in script.lines if line.kind == "rule" and line.start < rule.start)
    has_goal = any(not re.match(r"\.[A-Za-z]|.*%", line.name) for line in earlier)
    if has_goal or ".DEFAULT_GOAL" in script.code[: rule.start]:
        return
    last = max((line for line in script.lines if rule in (line, line.rule)), key=lambda x: x.end)
    following = re.compile(r"[^\r\n]*").match(script.text, last.whole.end)
    end = following.end() if following else last.whole.end
    script.replace(end, end, "\n.DEFAULT_GOAL :=")
