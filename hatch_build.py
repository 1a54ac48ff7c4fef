"""Put the mapping tables into the wheel, with the index that makes them quick to load."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MappingsHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from hipify_py.mapping.loading import indexed_documents
        from hipify_py.support import header_names

        folder = Path(self.root, "mappings")
        indexed_documents(folder, header_names())
        if version != "editable":
            build_data["force_include"][str(folder)] = "hipify_py/mappings"
