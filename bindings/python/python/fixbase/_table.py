"""The table, and the MSMs on it."""

import contextlib
import operator
import os
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias, Unpack, overload

from . import _native
from ._containers import contents, items
from ._plan import Layout, PlanOptions, Size
from ._points import AsBytes, AsXy, Encoded, Group, Point, Xy, group, is_xy, join_bytes
from ._scalars import Indices, Packed, Scalars, pack, pack_batch, pack_indices, pack_small

if TYPE_CHECKING:
    from typing_extensions import Buffer

Path: TypeAlias = str | os.PathLike[str]
Bases: TypeAlias = "Path | Buffer | Iterable[Point]"


class BuildOptions(PlanOptions, total=False):
    """The options of a plan, what a file is, and which of its points to take."""

    format: str | None
    points: int | None
    basis: str | None
    domain: int | None
    order: str | None
    roots: int | None
    section: str | None


@dataclass(frozen=True, kw_only=True)
class Shard:
    """The place of a table among several that share out one list of bases. `index` counts from zero."""

    index: int
    count: int
    first_base: int
    total_bases: int
    whole_digest: bytes


class Table:
    """Precomputed multiples of a list of bases, ready for any number of MSMs, from any thread."""

    __slots__ = ("_group", "_points", "_table")
    _group: Group
    _points: int
    _table: _native.Table

    def __init__(self, *_: NoReturn) -> None:
        raise TypeError("a table comes from Table.build, Table.generate or Table.open")

    @classmethod
    def build(
        cls, bases: Bases, budget: Size, *, threads: int | None = None, **options: Unpack[BuildOptions]
    ) -> Self:
        """Checks `bases`, and builds in memory the fastest table for them that fits `budget`.

        `bases` is a file's path, a file's contents, a list of points as bytes or (x, y), or "mainnet".
        """
        return cls._wrap(_native.Table.build(_source(bases, options), budget, options, threads))

    @classmethod
    def generate(
        cls,
        bases: Bases,
        path: Path,
        budget: Size,
        *,
        shard: tuple[int, int] | None = None,
        force: bool = False,
        threads: int | None = None,
        **options: Unpack[BuildOptions],
    ) -> Self:
        """As `build`, but streams the table to `path` and maps it, so it may be larger than memory.

        `shard=(index, count)` takes one of `count` slices of the bases, counted from zero.
        `force` is as in `save`.
        """
        return cls._wrap(
            _native.Table.generate(_source(bases, options), path, budget, shard, force, options, threads)
        )

    @classmethod
    def open(
        cls, path: Path, *, mapped: bool = True, scratch: Size | None = None, threads: int | None = None
    ) -> Self:
        """Opens a table file of any curve, and checks it for damage.

        Once a mapped file has been changed in place, calls raise; nobody may do that during one.
        Replacing it is fine. With `mapped=False` it is read into memory.
        """
        return cls._wrap(_native.Table.open(path, mapped, scratch, threads))

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the table to a file. At every moment `path` holds the old file or the new one, whole.

        It replaces only a table or an empty file, or with `force` any but the file of its bases.
        """
        self._table.save(path, force)

    @overload
    def msm(
        self,
        scalars: Scalars,
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        reduce: bool = ...,
        secret: bool = ...,
        encoding: AsBytes = ...,
    ) -> bytes: ...
    @overload
    def msm(
        self,
        scalars: Scalars,
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        reduce: bool = ...,
        secret: bool = ...,
        encoding: AsXy,
    ) -> Xy: ...
    def msm(
        self,
        scalars: Scalars,
        *,
        indices: "Indices | None" = None,
        offset: int = 0,
        reduce: bool = False,
        secret: bool = False,
        encoding: str = "compressed",
    ) -> object:
        """The sum of `scalars[i] * bases[offset + i]`, or of `scalars[i] * bases[indices[i]]`.

        Scalars are integers, an array of integers or booleans, an array with a row of limbs for each (the
        lowest first), or little-endian words of `scalar_bytes` bytes end to end. Rows and words must be below
        the group's order, unless `reduce` is set.

        With `secret`, the time of the sum tells only roughly how many scalars are neither 0 nor 1. Give
        secrets as words or an array: Python's own integers take a time that depends on their size.
        """
        packed = pack(scalars, self._group, reduce, self._bases_left(indices, offset))
        return self._sums([packed], indices, offset, secret, encoding)[0]

    @overload
    def msm_small(
        self,
        values: Scalars,
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        secret: bool = ...,
        encoding: AsBytes = ...,
    ) -> bytes: ...
    @overload
    def msm_small(
        self,
        values: Scalars,
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        secret: bool = ...,
        encoding: AsXy,
    ) -> Xy: ...
    def msm_small(
        self,
        values: Scalars,
        *,
        indices: "Indices | None" = None,
        offset: int = 0,
        secret: bool = False,
        encoding: str = "compressed",
    ) -> object:
        """`msm` with one scalar in each item, so it takes a flat array of uint8 too."""
        return self._sums([pack_small(values, self._group)], indices, offset, secret, encoding)[0]

    @overload
    def msm_batch(
        self,
        batch: Iterable[Scalars],
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        reduce: bool = ...,
        secret: bool = ...,
        encoding: AsBytes = ...,
    ) -> list[bytes]: ...
    @overload
    def msm_batch(
        self,
        batch: Iterable[Scalars],
        *,
        indices: "Indices | None" = ...,
        offset: int = ...,
        reduce: bool = ...,
        secret: bool = ...,
        encoding: AsXy,
    ) -> list[Xy]: ...
    def msm_batch(
        self,
        batch: Iterable[Scalars],
        *,
        indices: "Indices | None" = None,
        offset: int = 0,
        reduce: bool = False,
        secret: bool = False,
        encoding: str = "compressed",
    ) -> object:
        """One `msm` for each list of scalars. They run together, which speeds up small ones most."""
        packed = pack_batch(batch, self._group, reduce, self._bases_left(indices, offset))
        return self._sums(packed, indices, offset, secret, encoding)

    @overload
    def sum_of(self, indices: Indices, *, encoding: AsBytes = ...) -> bytes: ...
    @overload
    def sum_of(self, indices: Indices, *, encoding: AsXy) -> Xy: ...
    def sum_of(self, indices: Indices, *, encoding: str = "compressed") -> object:
        """The plain sum of the bases at `indices`, which may come in any order, and repeat."""
        packed = pack_indices(list(indices) if isinstance(indices, Set) else indices)
        return self._group.split(self._table.sum_of(packed, encoding), encoding)[0]

    @overload
    def multiples(
        self, base: int, scalars: Scalars, *, reduce: bool = ..., encoding: AsBytes = ...
    ) -> list[bytes]: ...
    @overload
    def multiples(self, base: int, scalars: Scalars, *, reduce: bool = ..., encoding: AsXy) -> list[Xy]: ...
    def multiples(
        self, base: int, scalars: Scalars, *, reduce: bool = False, encoding: str = "compressed"
    ) -> object:
        """Each of `scalars` times base number `base`."""
        products = self._table.multiples(base, pack(scalars, self._group, reduce), encoding)
        return self._group.split(products, encoding)

    @property
    def layout(self) -> Layout:
        """What the table stores: its curve, its number of points, its method and its size."""
        return Layout(**self._table.layout())

    @property
    def scalar_bytes(self) -> int:
        """The width of a scalar: 32, or 40 on MNT4-298."""
        return self._group.scalar_bytes

    @property
    def kernel(self) -> str:
        """The arithmetic that calls run on, such as "avx2"."""
        return self._table.kernel()

    @property
    def bases_digest(self) -> bytes:
        """The BLAKE3 digest of the compressed bases, end to end. A file's is what its header says."""
        return self._table.bases_digest()

    @property
    def shard(self) -> Shard | None:
        """Set if the table holds one slice of a longer list of bases."""
        fields = self._table.shard()
        return None if fields is None else Shard(**fields)

    def __repr__(self) -> str:
        layout = self.layout
        return f"<fixbase.Table: {layout.points} points of {layout.curve}, {layout.table_bytes} bytes>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a table cannot be pickled: save it, and open the file in the other process")

    def _bases_left(self, indices: "Indices | None", offset: int) -> int | None:
        """An offset that is no integer is left for the sum to refuse."""
        return (
            self._points - operator.index(offset)
            if indices is None and hasattr(offset, "__index__")
            else None
        )

    def _sums(
        self, batch: list[Packed], indices: "Indices | None", offset: int, secret: bool, encoding: str
    ) -> list[Any]:
        if indices is not None and offset != 0:
            raise ValueError("give indices or offset, and not both")
        places = None if indices is None else pack_indices(indices)
        return self._group.split(self._table.msm_batch(batch, places, offset, secret, encoding), encoding)

    @classmethod
    def _wrap(cls, native: _native.Table) -> Self:
        table = cls.__new__(cls)
        table._table, table._group, table._points = native, group(native.curve()), native.layout()["points"]
        return table


def _source(bases: Bases, options: BuildOptions) -> Path | bytes | Encoded:
    if isinstance(bases, str | os.PathLike | bytes):
        return bases
    with contextlib.suppress(TypeError):
        if (view := memoryview(bases)).format != "O":  # type: ignore[arg-type]
            return contents("bases", view)
    points = list(items("bases", bases, "a path, bytes or a list of points"))
    if points and is_xy(points[0]):
        return group(options.get("curve")).join("base", points)
    return join_bytes("base", points)
