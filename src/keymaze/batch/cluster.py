"""A Dask cluster as an `Executor`, for `--scheduler`."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from time import monotonic
from typing import Any

from ..model.extras import missing_extra

_CONNECT_SECONDS = 10.0
_WORKERLESS_SECONDS = 60.0  # time for a worker to be started, or started again
# These would log a traceback for a lost connection, which we tell in one line.
_LOGGERS = "distributed", "distributed.client", "tornado.application"


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        try:
            client.wait_for_workers(1, timeout=_WORKERLESS_SECONDS)
        except TimeoutError:
            raise ConnectionError("the Dask scheduler has no workers") from None
        _check_releases(client)
        self._worker_seen = monotonic()
        workers = client.scheduler_info(n_workers=-1)["workers"].values()
        self.executor: Executor = client.get_executor(pure=False)
        self.threads: int = max(1, sum(worker["nthreads"] for worker in workers))
        # For one level, so that no worker passes its own limit.
        self.max_memory: int | None = min(
            (one["memory_limit"] // one["nthreads"] // 2 for one in workers if one["memory_limit"]),
            default=None,
        )

    def check_alive(self) -> None:
        """Dask's futures would wait for ever for a scheduler or for workers that are gone."""
        if self._client.status != "running":
            raise ConnectionError
        unseen = monotonic() - self._worker_seen
        if unseen > _WORKERLESS_SECONDS / 10 and self._client.nthreads():
            self._worker_seen = monotonic()
        elif unseen > _WORKERLESS_SECONDS:
            raise ConnectionError("the Dask scheduler has no workers left")


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Raises `ConnectionError` if the cluster cannot be used, or is lost on the way."""
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("dask", "--scheduler") from None
    for name in _LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ConnectionError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        yield Cluster(client)
    except Exception:
        if client.status != "running":
            raise ConnectionError(f"the Dask scheduler at {address} was lost") from None
        raise
    finally:
        client.close()


def _check_releases(client: Any) -> None:
    def release() -> str:  # local, so that it travels whole to a worker that lacks keymaze
        try:
            return str(__import__("keymaze").__version__)
        except ImportError:
            return "none"

    for worker, theirs in client.run(release, on_error="ignore").items():
        if theirs != release():
            raise ConnectionError(
                f"every worker needs keymaze {release()}, but {worker} has {theirs}"
            )
