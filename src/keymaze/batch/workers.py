"""Worker processes on this machine, for `--jobs`.

`ProcessPoolExecutor` will not do: one death breaks the whole pool, a death in the middle of a
reply hangs it, and a long task cannot be stopped. Here each process has its own pipes and a
thread that waits for it.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Lock, Thread, get_ident
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Workers(ThreadPoolExecutor):
    """An executor whose dead workers are replaced, and whose `shutdown` stops running tasks."""

    def __init__(self, count: int) -> None:
        super().__init__(count, initializer=_leave_ctrl_c_to_the_main_thread)
        self._processes: dict[int, Popen[bytes]] = {}  # by thread
        self._guard = Lock()
        self._stopped = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._call, (fn, args, kwargs))

    def _call(self, task: object) -> Any:
        message = pickle.dumps(task)
        process = self._process()
        assert process.stdin is not None and process.stdout is not None
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(process)
            how = "signal" if process.returncode < 0 else "status"
            raise RuntimeError(f"the worker died with {how} {abs(process.returncode)}") from None
        failed, value = pickle.loads(reply)
        if failed:
            raise RuntimeError(value)
        return value

    def _process(self) -> Popen[bytes]:
        with self._guard:
            if self._stopped:
                raise RuntimeError("the workers were stopped")
            process = self._processes.get(get_ident())
            if process is None or process.returncode is not None:
                command = [sys.executable, "-c", _PROGRAM, *sys.path]
                process = self._processes[get_ident()] = Popen(command, stdin=PIPE, stdout=PIPE)
            return process

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        with self._guard:
            self._stopped = True
            for process in self._processes.values():
                process.kill()
        super().shutdown(cancel_futures=True)
        for process in self._processes.values():
            _end(process)


def _leave_ctrl_c_to_the_main_thread() -> None:
    # A child inherits the mask, so it is deaf to Ctrl-C even while Python starts.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _end(process: Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def serve() -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a task prints must stay out of the replies
    messages: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[messages], daemon=True).start()
    while True:
        try:
            fn, args, kwargs = pickle.loads(messages.get())
            reply = pickle.dumps((False, fn(*args, **kwargs)))
        except Exception as error:
            reply = pickle.dumps((True, f"{type(error).__name__}: {error}"))
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            os._exit(0)


def _listen(messages: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent is gone, and then even a long task must end."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
