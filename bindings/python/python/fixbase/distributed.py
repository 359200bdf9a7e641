"""MSMs on a table that is spread over the workers of a Dask cluster."""

import itertools
import os
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import Any, Self, Unpack, overload

try:
    import dask.config
    from distributed import Client, Future, as_completed, stealing
except ModuleNotFoundError as error:
    error.add_note("fixbase.distributed needs Dask: install fixbase with its extra, fixbase[distributed]")
    raise

from . import _native, _worker
from ._plan import Size
from ._points import AsBytes, AsXy, Xy, group, sum_points
from ._scalars import Scalars, pack_batch
from ._table import BuildOptions, Path

__all__ = ["ShardedTable"]

# Dask's configuration is global, and two threads that set it at once would restore the wrong value.
_configuring = threading.Lock()


class ShardedTable:
    """One list of bases as shards, each mapped by a worker. A lost shard is opened or built elsewhere."""

    def __init__(
        self,
        client: Client,
        bases: Path,
        folder: Path,
        budget: Size,
        *,
        shards: int | None = None,
        threads: int | None = None,
        **options: Unpack[BuildOptions],
    ) -> None:
        """Returns once every shard has been found in `folder` or generated there.

        `bases` and `folder` are paths on the workers. `budget` is that of each shard. By default there
        is a shard for each worker, and its MSMs use as many threads as that worker has.
        """
        if not isinstance(bases, str | os.PathLike):
            raise TypeError(f"bases: expected a path that the workers can read, not {type(bases).__name__}")
        workers = sorted(client.nthreads())
        if not workers:
            raise RuntimeError("the cluster has no workers yet; call client.wait_for_workers first")
        self._client = client
        client.run_on_scheduler(_forbid_stealing)
        identity = self._submit(_worker.identify, bases, budget, options, threads)
        curve, self._points, digest, notes = identity.result()
        self._group = group(curve)
        for note in notes:
            warnings.warn(note, RuntimeWarning, stacklevel=2)

        count = min(len(workers), self._points) if shards is None else shards
        if not 1 <= count <= self._points:
            raise ValueError(f"shards: {self._points} bases fill 1 to {self._points} shards, and not {count}")
        recipe = _worker.Recipe(bases, folder, budget, options, threads, count, digest)
        self._shards = [
            self._submit(_worker.open_shard, recipe, index, workers=[worker], allow_other_workers=True)
            for index, worker in zip(range(count), itertools.cycle(workers))
        ]
        try:
            for shard in as_completed(self._shards, loop=client.loop):
                if shard.status != "finished":
                    shard.result()
        except BaseException:
            self.close()
            raise

    @property
    def points(self) -> int:
        """The number of bases in all."""
        return int(self._points)

    @overload
    def msm(self, scalars: Scalars, *, reduce: bool = ..., encoding: AsBytes = ...) -> bytes: ...
    @overload
    def msm(self, scalars: Scalars, *, reduce: bool = ..., encoding: AsXy) -> Xy: ...
    def msm(self, scalars: Scalars, *, reduce: bool = False, encoding: str = "compressed") -> object:
        """As `Table.msm`. Each shard is sent its own slice of the scalars."""
        return self._sums([scalars], reduce, encoding)[0]

    @overload
    def msm_batch(
        self, batch: Iterable[Scalars], *, reduce: bool = ..., encoding: AsBytes = ...
    ) -> list[bytes]: ...
    @overload
    def msm_batch(self, batch: Iterable[Scalars], *, reduce: bool = ..., encoding: AsXy) -> list[Xy]: ...
    def msm_batch(
        self, batch: Iterable[Scalars], *, reduce: bool = False, encoding: str = "compressed"
    ) -> object:
        """As `Table.msm_batch`, with one task for each shard."""
        return self._sums(batch, reduce, encoding)

    def _sums(self, batch: Iterable[Scalars], reduce: bool, encoding: Any) -> list[Any]:  # noqa: ANN401
        shards = self._shards
        if not shards:
            raise ValueError("this table is closed")
        lists = pack_batch(batch, self._group, reduce, self._points)
        for scalars in lists:
            _native.check_scalars(self._group.name, self._points, scalars)
        packed = [(scalars, scalars.item_bytes(self._group)) for scalars in lists]
        longest = max((len(scalars.data) // width for scalars, width in packed), default=0)

        # The same slices of the bases as `Table.generate` takes.
        edges = [self._points * index // len(shards) for index in range(len(shards) + 1)]
        tasks: list[Future[Any]] = []
        try:
            # Scalars go inside their task, so the scheduler can run it again. Scattered data dies with
            # its worker. Dask warns of large tasks, which here are meant.
            with _configuring, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
                for shard, (start, end) in zip(shards, itertools.pairwise(edges), strict=True):
                    if start < longest:
                        slices = _worker.Slices(
                            [
                                (kind, memoryview(data)[start * width : end * width])
                                for (kind, data), width in packed
                            ]
                        )
                        tasks.append(self._submit(_worker.partial_sums, shard, slices))
            sums = self._client.gather(tasks)
        finally:
            for task in tasks:
                task.release()
        return [
            sum_points([partial[msm] for partial in sums], curve=self._group.name, encoding=encoding)
            for msm in range(len(packed))
        ]

    def close(self) -> None:
        """Lets the workers unmap the shards. Their files stay."""
        shards, self._shards = self._shards, []
        for shard in shards:
            shard.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _submit(self, task: Callable[..., object], *arguments: object, **placement: object) -> "Future[Any]":
        # Dask ignores where a task's data is once its group, which a tuple's first item names, has more
        # tasks than twice the cluster's threads. So each task is a group of its own.
        key = (f"{_prefix(task)}-{uuid.uuid4().hex}", 0)
        return self._client.submit(task, *arguments, key=key, pure=False, **placement)


def _prefix(task: Callable[..., object]) -> str:
    return f"fixbase_{task.__name__}"


def _forbid_stealing() -> None:
    """Runs on the scheduler. An idle worker that took a busy one's task would build its shard too.

    Dask lets no worker steal a task of these prefixes. Binding a task to its worker would do that as
    well, but the task could then not follow a lost shard to another.
    """
    stealing.fast_tasks.update([_prefix(_worker.open_shard), _prefix(_worker.partial_sums)])
