"""What `fixbase.distributed` runs on a Dask worker."""

import contextlib
import hashlib
import os
import pickle
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from distributed import get_worker

from . import _native
from ._plan import Size
from ._scalars import Packed
from ._table import BuildOptions, Path, Table


@dataclass(frozen=True)
class Recipe:
    """All that a worker needs to open or generate any shard of one table."""

    bases: Path
    folder: Path
    budget: Size
    options: BuildOptions
    threads: int | None
    shards: int
    digest: bytes

    def table(self, index: int) -> Table:
        """Maps a shard's file, which is generated first if it is missing, damaged or another's."""
        path, threads = self._path(index), _threads(self.threads)
        with contextlib.suppress(FileNotFoundError, ValueError):
            table = Table.open(path, scratch=self.options.get("scratch"), threads=threads)
            if self._is_shard(table, index):
                return table
        os.makedirs(self.folder, exist_ok=True)
        # The name holds a digest of this recipe, so whatever is there is ours, however badly damaged.
        shard = (index, self.shards)
        table = Table.generate(
            self.bases, path, self.budget, shard=shard, force=True, threads=threads, **self.options
        )
        if not self._is_shard(table, index):
            os.remove(path)
            raise ValueError(f"{self.bases}: on {get_worker().address} these are not the bases of this table")
        return table

    def _is_shard(self, table: Table, index: int) -> bool:
        shard = table.shard
        return shard is not None and (shard.whole_digest, shard.index, shard.count) == (
            self.digest,
            index,
            self.shards,
        )

    def _path(self, index: int) -> str:
        """Tables of other bases, budgets or options have other names, so they can share a folder."""
        options = sorted((name, str(value)) for name, value in self.options.items() if value is not None)
        name = hashlib.sha256(repr((self.digest, str(self.budget), options)).encode()).hexdigest()[:16]
        return os.path.join(self.folder, f"shard-{name}-{index + 1}-of-{self.shards}.fxb")


class Resident:
    """A shard as the result of a task, which Dask keeps on a worker and computes again if it is lost.

    If Dask moves or spills it, only its recipe travels, and the table is opened on next use.
    """

    def __init__(self, recipe: Recipe, index: int, table_bytes: int, table: Table | None = None) -> None:
        self._recipe, self._index, self._table_bytes, self._table = recipe, index, table_bytes, table
        self._opening = threading.Lock()

    def table(self) -> Table:
        with self._opening:
            if self._table is None:
                self._table = self._recipe.table(self._index)
            return self._table

    def __sizeof__(self) -> int:
        """Lets the scheduler count the table when it looks for the worker with the most room."""
        return self._table_bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return Resident, (self._recipe, self._index, self._table_bytes)


class Slices:
    """One shard's part of each list of scalars in a batch."""

    def __init__(self, batch: Sequence[tuple[str, bytes | memoryview]]) -> None:
        self.batch = [(kind, memoryview(data)) for kind, data in batch]

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """Dask sends a `PickleBuffer` beside its message, uncopied: four times as fast as `bytes` in it."""
        wrap = pickle.PickleBuffer if int(protocol) >= 5 else bytes
        return Slices, ([(kind, wrap(data)) for kind, data in self.batch],)


def identify(
    bases: Path, budget: Size, options: BuildOptions, threads: int | None
) -> tuple[str, int, bytes, list[str]]:
    return _native.identify(bases, budget, options, _threads(threads))


def open_shard(recipe: Recipe, index: int) -> Resident:
    table = recipe.table(index)
    return Resident(recipe, index, table.layout.table_bytes, table)


def partial_sums(shard: Resident, slices: Slices) -> list[bytes]:
    batch: list[Any] = [Packed(kind, data.tobytes()) for kind, data in slices.batch]
    return shard.table().msm_batch(batch)


def _threads(threads: int | None) -> int:
    return get_worker().state.nthreads if threads is None else threads
