"""What import-linter's contracts in pyproject.toml cannot say about the package's layout."""

import graphlib
import pkgutil

import grimp

from hipify_py.translate import rules
from hipify_py.translate.phases import PHASES


def children(package):
    path = pkgutil.resolve_name(package).__path__
    return [f"{package}.{module.name}" for module in pkgutil.iter_modules(path)]


def test_each_module_among_the_rules_is_one_rule():
    modules = [module for area in children(rules.__name__) for module in children(area)]
    assert sorted(rule.__module__ for phase in PHASES for rule in phase.rules) == sorted(modules)


def test_no_modules_import_each_other_in_a_circle():
    """The contract compares siblings, and so misses a package that its own module imports."""
    graph = grimp.build_graph("hipify_py", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(graphlib.TopologicalSorter(imports).static_order()) == graph.modules
