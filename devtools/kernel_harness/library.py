"""The launchers in this process, on PyTorch's tensors."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import torch

from devtools.kernel_harness.arguments import STRUCTS


class Library:
    def __init__(self, path: Path) -> None:
        library = ctypes.CDLL(str(path))
        self._call = library.call_launcher
        self._call.argtypes = [c_char_p, c_void_p, c_size_t, c_void_p, POINTER(c_char_p)]
        self._workspace_bytes = library.launcher_workspace_bytes
        self._workspace_bytes.argtypes = [c_char_p, c_void_p, c_size_t]
        self._workspace_bytes.restype = c_size_t

    def prepare(self, launcher: str, **fields: Any) -> Callable[[], None]:
        """A function that queues the call on PyTorch's current stream, with a workspace."""

        def pack() -> tuple[bytes, Any, int]:
            values = {k: v.data_ptr() if torch.is_tensor(v) else v for k, v in fields.items()}
            args = STRUCTS[launcher](**values)
            return launcher.encode(), byref(args), ctypes.sizeof(args)

        if size := self._workspace_bytes(*pack()):
            workspace = torch.empty(size, dtype=torch.uint8, device="cuda")
            fields.update(workspace=workspace, workspace_bytes=size)
        packed, message = pack(), c_char_p()

        def launch(keep_alive: object = fields) -> None:
            if self._call(*packed, torch.cuda.current_stream().cuda_stream, byref(message)):
                raise RuntimeError((message.value or b"").decode())

        return launch
