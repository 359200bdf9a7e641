"""Seeded input, well formed and not."""

from random import Random
from typing import Any

ORDER = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001

# The identity, and points of order 3, outside the subgroup, off the curve, too large and with wrong flags.
ODD_POINTS = [
    (flags << 376 | x).to_bytes(48, "big")
    for flags, x in [
        (0xC0, 0),
        (0x80, 0),
        (0x80, 4),
        (0x80, 1),
        (0x9F, 2**376 - 1),
        (0, 4),
        (0x40, 0),
        (0xC0, 1),
        (0xE0, 0),
    ]
]


def scalars(random: Random, count: int) -> bytes:
    return b"".join(random.randrange(ORDER).to_bytes(32, "big") for _ in range(count))


def split(joined: bytes, size: int) -> list[bytes]:
    return [joined[start : start + size] for start in range(0, len(joined), size)]


def damaged_bytes(random: Random, value: bytes) -> bytes:
    """A point or some scalars, of the wrong length, malformed, or merely other."""
    if random.random() < 0.2:
        return random.choice([b"", value[:-1], value + b"\0"])
    if len(value) == 48:
        return random.choice([*ODD_POINTS, bytes([value[0] ^ 0x20]) + value[1:]])
    start = 32 * random.randrange(len(value) // 32 + 1) % max(len(value), 1)
    scalar = random.choice([0, ORDER - 1, ORDER, ORDER + 1, 2**256 - 1])
    return value[:start] + scalar.to_bytes(32, "big") + value[start + 32 :]


def damaged(random: Random, value: bytes | list[bytes] | list[int]) -> bytes | list[bytes] | list[int]:
    if isinstance(value, bytes):
        return damaged_bytes(random, value)
    if not value or random.random() < 0.2:
        return value[: random.randrange(len(value) + 1)]
    copy: list[Any] = list(value)
    place = random.randrange(len(copy))
    is_index = isinstance(copy[place], int)
    copy[place] = random.choice([0, 127, 128, 2**53]) if is_index else damaged_bytes(random, copy[place])
    return copy
