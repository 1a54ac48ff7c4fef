"""What runs when a build calls one of the stand-in's programs.

Loading the translator takes longer than translating a file, so `server.py` does the thinking.
Commands still run from here, with the build's own files, limits and process group. This file is
run as a script, and imports only what is built in.
"""

import _socket
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal  # The module around it takes as long to load as all the rest.

SERVER = "HIPIFY_PY_SERVER"
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)


def obey(order: "tuple[Any, ...]") -> "tuple[int, bytes]":
    """Gives a command's status, and its output if that was asked for."""
    match order:
        case ("write", descriptor, data):
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        case ("run", words, environment, captures):
            return _run(words, environment, captures)
        case ("become", words, environment):
            become(words, environment)
        case ("exit", status):
            os._exit(status)  # Nothing is buffered, and tidying up would take a tenth of the time.
    return 0, b""


def become(words: "list[str]", environment: "dict[str, str]") -> None:
    for number in IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvpe(words[0], words, environment)
    except OSError as error:
        sys.exit(_cannot_run(words[0], error))


def is_same_user(connection: _socket.socket) -> bool:
    """The socket has a name and no file, and so no permissions."""
    credentials = connection.getsockopt(_socket.SOL_SOCKET, _socket.SO_PEERCRED, 12)
    return int.from_bytes(credentials[4:8], sys.byteorder) == os.geteuid()


def _run(words: "list[str]", environment: "dict[str, str]", captures: bool) -> "tuple[int, bytes]":
    reading, writing = os.pipe()
    actions = [(os.POSIX_SPAWN_DUP2, writing, descriptor) for descriptor in (1, 2) if captures]
    with open(reading, "rb") as pipe:
        try:
            child = os.posix_spawnp(
                words[0], words, environment, file_actions=actions, setsigdef=IGNORED_BY_PYTHON
            )
        except OSError as error:
            return _cannot_run(words[0], error), b""
        finally:
            os.close(writing)
        output = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status if status >= 0 else 128 - status, output


def _cannot_run(program: str, error: OSError) -> int:
    print(f"hipify-py: error: {program}: cannot be run: {error.strerror}", file=sys.stderr)
    return 127 if isinstance(error, FileNotFoundError) else 126  # As a shell does.


def _main(module_path: str, module: str, *words: str) -> None:
    """`module` has the function that the server would call."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    request = (words, os.getcwd(), dict(os.environ))
    if _follows_server(request):
        sys.exit("hipify-py: error: the process that translates for this build has ended")
    sys.path[:] = module_path.split(os.pathsep)  # The build goes on without `exec`.
    sys.exit(__import__(module, fromlist=["answer"]).answer(request, obey))


def _follows_server(request: "tuple[Any, ...]") -> bool:
    """Its last order ends this process. Otherwise, gives whether there was any."""
    connection, has_begun = _socket.socket(_socket.AF_UNIX), False
    if connection.connect_ex("\0" + os.environ.get(SERVER, "")) or not is_same_user(connection):
        return False
    with open(connection.fileno(), "rb", closefd=False) as orders:
        try:
            connection.sendall(marshal.dumps(request))
            while orders.peek(1):
                has_begun = True
                connection.sendall(marshal.dumps(obey(marshal.load(orders))))
        except ConnectionError:
            return has_begun
    return has_begun


if __name__ == "__main__":
    _main(*sys.argv[1:])
