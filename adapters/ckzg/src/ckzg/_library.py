"""The calls of ckzg.h. Their arguments must have been checked."""

import ctypes
import os
from pathlib import Path

_CELLS, _CELL_BYTES, _PROOF_BYTES = 128, 2048, 48

# As in c-kzg, a call holds the interpreter's lock, so no thread can fork in the middle of one.
library = ctypes.PyDLL(str(Path(__file__).with_name("libfixbase.so")))

count = ctypes.c_uint64


class Settings(ctypes.c_void_p):
    """A loaded setup."""

    # The module's names may be gone before the last object is.
    _free = library.free_trusted_setup_wrap

    def __del__(self) -> None:
        self._free(self)


library.load_trusted_setup_wrap.restype = Settings
library.fixbase_error.restype = ctypes.c_char_p


def failure(message: str) -> RuntimeError:
    """c-kzg's error, with the library's own as its cause."""
    error = RuntimeError(message)
    error.__cause__ = ValueError(os.fsdecode(library.fixbase_error()))
    return error


def compute(function: str, sizes: list[int], *inputs: object, name: str = "") -> list[bytes]:
    """The results of these sizes. One of size zero is not wanted."""
    results = [ctypes.create_string_buffer(size) for size in sizes]
    if getattr(library, function)(*(result or None for result in results), *inputs):
        raise failure(f"{name or function} failed")
    return [result.raw for result in results]


def verify(function: str, *inputs: object) -> bool:
    return compute(function, [1], *inputs) == [b"\1"]


def cells_and_proofs(function: str, *inputs: object, proves: bool = True) -> tuple[list[bytes], list[bytes]]:
    sizes = [_CELLS * _CELL_BYTES, _CELLS * _PROOF_BYTES if proves else 0]
    cells, proofs = compute(function, sizes, *inputs, name=function if proves else "compute_cells")
    return _split(cells, _CELL_BYTES), _split(proofs, _PROOF_BYTES)


def _split(joined: bytes, size: int) -> list[bytes]:
    return [joined[start : start + size] for start in range(0, len(joined), size)]
