"""The child's side: answer questions from standard input until it closes."""

import faulthandler
import pickle
import sys
from contextlib import suppress

from hipify_py.semantics.clang.facts import Facts, Question

_MEMORY_LIMIT = 4 << 30  # A macro that doubles itself must not take the machine with it.


def serve() -> None:
    _limit_resources()
    with suppress(Exception):  # Load while the parent is still busy; `_answer` reports failure.
        from hipify_py.semantics.clang.parsing import index

        index()
    while True:
        try:
            question = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # This watchdog needs neither signals nor the interpreter's lock.
        faulthandler.dump_traceback_later(question.seconds, exit=True)
        facts = _answer(question)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(facts, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _answer(question: Question) -> Facts:
    try:
        from hipify_py.semantics.clang.reading import answer

        return answer(question)
    except Exception as error:
        return Facts.failed(f"libclang failed ({type(error).__name__}: {error})")


def _limit_resources() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT))
