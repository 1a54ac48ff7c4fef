"""A process beside the build that keeps the translator loaded, and ends with the build.

It holds nothing that a compile needs: without it, `client.py` does the same work by itself.
"""

import gc
import marshal
import os
import secrets
import select
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from hipify_py.toolchain.stand_in.client import is_same_user

Request = tuple[tuple[str, ...], str, dict[str, str]]  # Words, working folder and environment.
Obey = Callable[[tuple[Any, ...]], tuple[int, bytes]]
Answer = Callable[[Request, Obey], int]

_SECONDS_BETWEEN_LOOKS = 0.25


def start_server(load: Callable[[], Answer]) -> str:
    """Gives the name of its socket. It serves for as long as the calling process lives."""
    name, owner = f"hipify-py-{secrets.token_hex(16)}", os.getpid()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"\0{name}")
        listener.listen(socket.SOMAXCONN)
        # Forked twice, or the command that takes this process over would have a strange child.
        if child := os.fork():
            os.waitpid(child, 0)
            return name
        try:
            os.setsid()
            if not os.fork():
                _keep_only(listener)
                _serve(listener, owner, load)
        finally:
            os._exit(0)


def _keep_only(kept: socket.socket) -> None:
    """Whoever reads the build's output waits for every process that holds it open."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    os.closerange(3, kept.fileno())
    os.closerange(kept.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
    os.chdir("/")


def _serve(listener: socket.socket, owner: int, load: Callable[[], Answer]) -> None:
    """Each compile has a worker to itself. The last to finish is the next to start, being warm."""
    answer: Answer | None = None
    workers: list[socket.socket] = []
    idle: list[socket.socket] = []
    watched = select.poll()
    watched.register(listener, select.POLLIN)
    while _is_alive(owner):
        ready = {descriptor for descriptor, _ in watched.poll(_SECONDS_BETWEEN_LOOKS * 1000)}
        for worker in [each for each in workers if each.fileno() in ready]:
            idle = [each for each in idle if each is not worker]
            if worker.recv(1):
                idle.append(worker)
            else:
                watched.unregister(worker)
                workers.remove(worker)
                worker.close()
                os.wait()
        if listener.fileno() in ready:
            answer = answer or load()
            if not idle:
                workers.append(_start_worker(answer, [listener, *workers]))
                watched.register(workers[-1], select.POLLIN)
                idle.append(workers[-1])
            with listener.accept()[0] as connection, suppress(OSError):
                if is_same_user(connection):
                    socket.send_fds(idle.pop(), [b"."], [connection.fileno()])


def _is_alive(process: int) -> bool:
    """One that has ended is listed until its parent has waited for it."""
    try:
        with open(f"/proc/{process}/stat", "rb") as status:
            return status.read().rpartition(b")")[2].split()[0] != b"Z"
    except OSError:
        return False


def _start_worker(answer: Answer, inherited: list[socket.socket]) -> socket.socket:
    ours, theirs = socket.socketpair()
    if not os.fork():
        for each in (ours, *inherited):
            each.close()
        _work(theirs, answer)
    theirs.close()
    return ours


def _work(server: socket.socket, answer: Answer) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # Looking for garbage among the server's objects would copy their pages.
    try:
        while descriptors := socket.recv_fds(server, 1, 1)[1]:
            with socket.socket(fileno=descriptors[0]) as connection, suppress(ClientGone):
                connection.set_inheritable(False)
                _talk(connection, answer)
            server.send(b".")
    finally:
        os._exit(0)


class ClientGone(BaseException):
    """It has become another program, or was stopped."""


def _talk(connection: socket.socket, answer: Answer) -> None:
    with connection.makefile("rb") as replies:

        def exchange(order: tuple[Any, ...] | None) -> Any:
            try:
                if order:
                    connection.sendall(marshal.dumps(order))
                return marshal.load(replies)
            except (OSError, EOFError) as error:
                raise ClientGone from error

        exchange(("exit", answer(exchange(None), exchange)))
