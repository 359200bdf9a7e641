"""Prints what is Python's own in ckzg: its names, types and setups. Usage: transcript.py SETUP.txt

It must print the same on c-kzg and on fixbase.
"""

import hashlib
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ckzg


class HexBytes(bytes):
    """eth-account passes a subclass."""


def call(name: str, *arguments: object) -> None:
    try:
        print(name, hashlib.sha256(repr(getattr(ckzg, name)(*arguments)).encode()).hexdigest()[:16])
    except (ValueError, RuntimeError) as error:
        print(name, repr(error))


def setups(path: str) -> None:
    for arguments in [
        (Path(path), 0),
        (path, "0"),
        (path, 2**63),
        (path, -1),
        (path, 16),
        (f"{path}.gone", 0),
    ]:
        call("load_trusted_setup", *arguments)
    # A setup is remembered by its content, so a path that has loaded may then fail.
    with TemporaryDirectory() as folder:
        copy, text = Path(folder, "setup.txt"), Path(path).read_text()
        copy.write_text(text)
        ckzg.load_trusted_setup(str(copy), 0)
        times = copy.stat()
        copy.write_text(text[:8] + "f" * 8 + text[16:])
        os.utime(copy, ns=(times.st_atime_ns, times.st_mtime_ns))
        call("load_trusted_setup", str(copy), 0)
        call("load_trusted_setup", folder, 0)


def types(settings: object) -> None:
    blob, point, scalar, cell = bytes(range(64)) * 2048, b"\xc0" + bytes(47), bytes(32), bytes(2048)
    calls: dict[str, list[object]] = {
        "blob_to_kzg_commitment": [HexBytes(blob)],
        "compute_kzg_proof": [blob, scalar],
        "compute_blob_kzg_proof": [blob, point],
        "verify_kzg_proof": [point, scalar, scalar, point],
        "verify_blob_kzg_proof": [blob, point, point],
        "verify_blob_kzg_proof_batch": [blob, point, point],
        "compute_cells": [blob],
        "compute_cells_and_kzg_proofs": [blob],
        "recover_cells_and_kzg_proofs": [[0], [cell]],
        "verify_cell_kzg_proof_batch": [[point], [0], [cell], [point]],
    }
    wrong: list[object] = [None, bytearray(48), "0x", (0,), [], [-1], [2**64], [1.0], [bytearray(48)], [b""]]
    for name, inputs in calls.items():
        arguments = [*inputs, settings]
        call(name, *arguments)
        for place in range(len(arguments)):
            for value in wrong:
                call(name, *arguments[:place], value, *arguments[place + 1 :])


def main() -> None:
    settings = ckzg.load_trusted_setup(sys.argv[1], 0)
    print(getattr(ckzg, "__all__", [name for name in dir(ckzg) if not name.startswith("_")]))
    setups(sys.argv[1])
    types(settings)
    sys.stdout.flush()
    if child := os.fork():
        print("the child ended with", os.waitpid(child, 0)[1])
    else:
        call("blob_to_kzg_commitment", bytes(range(32)) * 4096, ckzg.load_trusted_setup(sys.argv[1], 0))


if __name__ == "__main__":
    main()
