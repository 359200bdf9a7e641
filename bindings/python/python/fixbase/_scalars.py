"""Brings scalars and indices of any form to the engine's. Machine integers keep their width."""

import array
import mmap
import operator
from collections.abc import Iterable, Iterator, Set
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex, TypeAlias

from ._containers import items, refuse_masked
from ._points import Group

if TYPE_CHECKING:
    from typing_extensions import Buffer

Scalars: TypeAlias = "Iterable[SupportsIndex] | Buffer"
Indices: TypeAlias = "Iterable[SupportsIndex] | Buffer"

_RAW = (bytes, bytearray, memoryview, mmap.mmap)
_SIGNED = frozenset("bhilqn")
_UNSIGNED = frozenset("BHILQN?")
_TRUTH = bytes([0] + [1] * 255)


class Packed(NamedTuple):
    """Little-endian items end to end. Nobody can change them while a call reads them."""

    kind: str
    """NumPy's name of their type, or for the group's full width "words" or "words to reduce"."""
    data: bytes

    def item_bytes(self, group: Group) -> int:
        if self.kind.startswith("words"):
            return group.scalar_bytes
        return 1 if self.kind == "bool" else int(self.kind.partition("int")[2]) // 8


def pack_batch(
    batch: "Iterable[Scalars | Packed]", group: Group, reduce: bool, bases: int | None
) -> list[Packed]:
    """`pack` for each list of scalars."""
    # A set of lists has an order, in which a caller can pair them with their sums.
    lists = batch if isinstance(batch, Set) else items("batch", batch, "lists of scalars")
    return [
        scalars if isinstance(scalars, Packed) else pack(scalars, group, reduce, bases) for scalars in lists
    ]


def pack(scalars: Scalars, group: Group, reduce: bool = False, bases: int | None = None) -> Packed:
    """Scalars in any form but a flat array of uint8. `bases` is set where fewer scalars than that will do."""
    view, width, kind = (
        _view("scalars", scalars),
        group.scalar_bytes,
        "words to reduce" if reduce else "words",
    )
    if view is None:
        return _from_integers(scalars, group)
    with view:
        if not (isinstance(scalars, _RAW) and view.ndim == 1 and view.format in ("B", "c")):
            return _from_array(view, width, kind, bases)
        if view.nbytes % width:
            raise ValueError(f"scalars: {view.nbytes} bytes are not a whole number of {width}-byte scalars")
        return Packed(kind, scalars if type(scalars) is bytes else view.tobytes())


def pack_small(values: Scalars, group: Group) -> Packed:
    """One scalar in each item, even if that is a byte."""
    view = _view("scalars", values)
    return _from_integers(values, group) if view is None else _from_flat("scalars", view)


def pack_indices(indices: Indices) -> Packed:
    """The indices of some bases. Booleans are refused, since they may be meant as a mask."""
    mask = TypeError("indices: expected integers, not booleans; a mask goes to msm, as the scalars")
    view = _view("indices", indices)
    if view is not None:
        if view.format.endswith("?"):
            raise mask
        if isinstance(indices, bytes | bytearray):
            raise TypeError(f"indices: expected integers, not {type(indices).__name__}")
        return _from_flat("indices", view)
    given, packed = list(items("indices", indices, "integers in order, or an array")), array.array("q")
    if bool in map(type, given):
        raise mask
    try:
        packed.extend(_integers("indices: item", given))
    except OverflowError:
        raise ValueError(f"indices: item {len(packed)} is negative or too large") from None
    return Packed("int64", packed.tobytes())


def _view(name: str, values: object) -> memoryview | None:
    """The buffer of `values`, unless they are Python's objects."""
    try:
        view = memoryview(values)  # type: ignore[arg-type]
    except TypeError:
        return None
    refuse_masked(name, view)
    return None if view.format == "O" else view


def _integers(noun: str, values: Iterable[SupportsIndex]) -> Iterator[int]:
    for place, value in enumerate(values):
        if type(value) is not int:
            refuse_masked(f"{noun} {place}", value)
        try:
            yield operator.index(value)
        except TypeError:
            raise TypeError(f"{noun} {place}: expected an integer, not {type(value).__name__}") from None


def _from_integers(scalars: object, group: Group) -> Packed:
    words: list[bytes] = []
    width = group.scalar_bytes
    for scalar in _integers("scalar", items("scalars", scalars, "integers in order, or a buffer")):
        if scalar.bit_length() > 8 * width:
            raise ValueError(
                f"scalar {len(words)} has more than {8 * width} bits; reduce it modulo the group's order"
            )
        words.append((scalar % group.order if scalar < 0 else scalar).to_bytes(width, "little"))
    return Packed("words to reduce", b"".join(words))


def _code(name: str, view: memoryview) -> str:
    """The `struct` module's letter for the items."""
    order, code = view.format[:-1], view.format[-1:]
    if code not in _SIGNED | _UNSIGNED or order not in ("", "@", "=", "<", ">", "!"):
        raise TypeError(
            f"{name}: expected an array of integers, and its items have the format {view.format!r}"
        )
    return code


def _little_endian(view: memoryview) -> bytes:
    """The engine builds only where native order is little-endian."""
    data, item = view.tobytes(), view.itemsize
    if not view.format.startswith((">", "!")):
        return data
    swapped = bytearray(len(data))
    for byte in range(item):
        swapped[byte::item] = data[item - 1 - byte :: item]
    return bytes(swapped)


def _from_flat(name: str, view: memoryview) -> Packed:
    with view:
        if view.ndim != 1:
            raise ValueError(f"{name}: expected an array of 1 dimension, and this one has {view.ndim}")
        return _from_items(name, view)


def _from_items(name: str, view: memoryview) -> Packed:
    code = _code(name, view)
    if code == "?":
        return Packed("bool", view.tobytes().translate(_TRUTH))
    return Packed(f"{'int' if code in _SIGNED else 'uint'}{8 * view.itemsize}", _little_endian(view))


def _from_array(view: memoryview, width: int, kind: str, bases: int | None) -> Packed:
    """An array has a scalar in each item, or in each row of limbs."""
    code = _code("scalars", view)
    if view.ndim not in (1, 2):
        raise ValueError(f"scalars: an array has 1 or 2 dimensions, and this one has {view.ndim}")
    if view.ndim == 1 and code == "B":
        raise ValueError(
            "scalars: a flat array of uint8 could be small scalars or the bytes of whole ones; "
            f"call msm_small, or reshape it to (-1, 1) or to (-1, {width})"
        )
    if view.nbytes == len(view) * view.itemsize:
        return _from_items("scalars", view)
    if code in _SIGNED:
        raise TypeError("scalars: a row holds the limbs of one scalar, which must be unsigned")
    row = view.nbytes // len(view)
    if code == "?" and row > 1:
        raise TypeError("scalars: a row of booleans could be many scalars or the bits of one; use integers")
    if not 0 < row <= width:
        raise ValueError(f"scalars: a row holds one scalar of 1 to {width} bytes, and these have {row}")
    rows, limbs = len(view), row // view.itemsize
    if bases is not None and rows < bases and (limbs == bases or (rows == 1 and row < width)):
        raise ValueError(
            f"scalars: each row of this array could be {limbs} scalars, or the limbs of one; "
            "pass the row itself or call msm_batch for the first, and give indices for the second"
        )

    data = _little_endian(view)
    if row == width:
        return Packed(kind, data)
    words = bytearray(len(view) * width)
    for byte in range(row):
        words[byte::width] = data[byte::row]
    return Packed(kind, bytes(words))
