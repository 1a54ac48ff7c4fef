"""The process in which libclang runs, so that a crash or a hang costs one answer.

It is started on first use and then kept, one for each process that asks. A plain subprocess
works the same inside pool workers, beside threads, and where there is no `fork`.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from hipify_py.semantics.clang.facts import Facts, Question

# The stand-in for the top package spares the child the imports of the public API.
_BOOT = """\
import sys
sys.path[:] = sys.argv[2:]
sys.modules["hipify_py"] = package = type(sys)("hipify_py")
package.__path__ = [sys.argv[1]]
from hipify_py.semantics.clang.worker import serve
serve()
"""
# All else is dropped: clang reads CPATH and its like even under -nostdinc.
_KEPT_VARIABLES = (
    "SYSTEMROOT",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONPYCACHEPREFIX",
)
_SETTINGS = {"LIBCLANG_NOTHREADS": "1"}  # A thread for each parse costs a fifth of the time.


class _Child:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self.stop()
            package = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
            # The working folder is the user's, and must not supply modules.
            folders = [folder for folder in sys.path if os.path.isabs(folder)]
            folders.sort(key=lambda folder: folder == os.getcwd())
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, package, *folders],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
                | _SETTINGS,
            )
        return self._process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()
            process.wait()

    def ask(self, question: Question) -> Facts:
        with self._lock:
            try:
                process = self.start()
            except OSError as error:
                return Facts.failed(f"libclang's process could not start ({error.strerror})")
            assert process.stdin and process.stdout
            began = time.monotonic()
            try:
                pickle.dump(question, process.stdin)
                process.stdin.flush()
                facts: Facts = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                late = time.monotonic() - began >= question.seconds
                reason = f"took more than {question.seconds:g} seconds" if late else "crashed"
                facts = Facts.failed(f"libclang {reason}")
            except BaseException:
                self.stop()  # Its answer would otherwise go to the next question.
                raise
            if facts.failure:
                self.stop()
            return facts


_children: dict[int, _Child] = {}  # By process id: a forked worker must not use its parent's.


def _own_child() -> _Child:
    if os.getpid() not in _children:
        _children.setdefault(os.getpid(), _Child())
        atexit.register(lambda: _own_child().stop())
    return _children[os.getpid()]


def start() -> None:
    with suppress(OSError):  # `ask` tries again, and reports it.
        _own_child().start()


def ask(question: Question) -> Facts:
    return _own_child().ask(question)


def ask_ahead(question: Question) -> Callable[[], Facts]:
    """Ask now, and go on with other work. The function returned waits for the answer."""
    child, answers = _own_child(), []
    thread = threading.Thread(target=lambda: answers.append(child.ask(question)), daemon=True)
    thread.start()

    def wait() -> Facts:
        thread.join()
        return answers[0] if answers else Facts.failed("libclang gave no answer")

    return wait
