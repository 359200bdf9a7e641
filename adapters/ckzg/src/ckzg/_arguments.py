"""The checks of types and lengths, with c-kzg's errors."""

import struct
from typing import NamedTuple

from ._library import Settings


def expect(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(f"expected {what}")


def types(kind: type, values: list[object], settings: object) -> None:
    names = ", ".join([kind.__name__] * len(values))
    are_right = isinstance(settings, Settings) and all(isinstance(value, kind) for value in values)
    expect(are_right, f"{names}{',' if len(values) > 1 else ' and'} trusted setup")


def indices(values: list[int], name: str) -> bytes:
    for value in values:
        expect(isinstance(value, int), f"{name} to be an integer")
        if not 0 <= value < 2**64:
            raise ValueError(f"failed to convert {name} to uint64_t")
    return struct.pack(f"{len(values)}Q", *values)


class Item(NamedTuple):
    name: str
    size: int

    def check(self, value: bytes, name: str = "") -> None:
        expect(len(value) == self.size, f"{name or self.name} to be BYTES_PER_{self.name.upper()} bytes")

    def count_in(self, joined: bytes) -> int:
        whole, rest = divmod(len(joined), self.size)
        expect(rest == 0, f"{self.name}s to be a multiple of BYTES_PER_{self.name.upper()} bytes")
        return whole

    def join(self, values: list[bytes]) -> bytes:
        for value in values:
            expect(isinstance(value, bytes), f"{self.name} to be bytes")
            self.check(value)
        return b"".join(values)


BLOB = Item("blob", 131072)
CELL = Item("cell", 2048)
COMMITMENT = Item("commitment", 48)
PROOF = Item("proof", 48)
SCALAR = Item("field_element", 32)
