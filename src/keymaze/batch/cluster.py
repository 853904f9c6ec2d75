"""A Dask cluster as an `Executor`, for `--scheduler`."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from ..model.extras import missing_extra

_CONNECT_SECONDS = 10


class Cluster(Struct, frozen=True):
    executor: Executor
    threads: int
    max_memory: int | None  # for one level, so that no worker passes its own limit


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Raises `ConnectionError` if the cluster cannot be used, or is lost on the way."""
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("dask", "--scheduler") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ConnectionError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        yield _cluster(client)
    except Exception:
        if client.status != "running":
            raise ConnectionError(f"the Dask scheduler at {address} was lost") from None
        raise
    finally:
        client.close()


def _cluster(client: Any) -> Cluster:
    try:
        client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
    except TimeoutError:
        raise ConnectionError("the Dask scheduler has no workers; start one") from None

    def version() -> str:  # local, so that it travels whole to a worker that lacks keymaze
        try:
            return str(__import__("keymaze").__version__)
        except ImportError:
            return "none"

    for worker, theirs in client.run(version, on_error="ignore").items():
        if theirs != version():
            raise ConnectionError(
                f"every worker needs keymaze {version()}, but {worker} has {theirs}"
            )
    workers = client.scheduler_info(n_workers=-1)["workers"].values()
    shares = [w["memory_limit"] // w["nthreads"] // 2 for w in workers if w["memory_limit"]]
    threads = sum(worker["nthreads"] for worker in workers)
    return Cluster(client.get_executor(pure=False), max(threads, 1), min(shares, default=None))
