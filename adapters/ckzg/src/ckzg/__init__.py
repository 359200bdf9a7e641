"""The API of c-kzg's Python package, on fixbase.

As there, a wrong type or length is a ValueError, malformed content is a RuntimeError, and a false proof is
False. A RuntimeError's `__cause__` names the place and the fault.
"""

import operator
import os

from . import _arguments as _check
from ._arguments import BLOB, CELL, COMMITMENT, PROOF, SCALAR
from ._library import Settings, cells_and_proofs, compute, count, failure, library, verify

__all__ = [
    "blob_to_kzg_commitment",
    "compute_blob_kzg_proof",
    "compute_cells",
    "compute_cells_and_kzg_proofs",
    "compute_kzg_proof",
    "load_trusted_setup",
    "recover_cells_and_kzg_proofs",
    "verify_blob_kzg_proof",
    "verify_blob_kzg_proof_batch",
    "verify_cell_kzg_proof_batch",
    "verify_kzg_proof",
]


def load_trusted_setup(path: str, precompute: int, /) -> Settings:
    """Reads c-kzg's setup file. If it has the points of the last one, their tables are used again."""
    _check.expect(isinstance(path, str), "string and int")
    try:
        width = operator.index(precompute)
    except TypeError:
        width = None
    if width is None or not -(2**63) <= width < 2**63:
        raise ValueError("invalid precompute value")
    settings: Settings = library.load_trusted_setup_wrap(os.fsencode(path), count(width))
    if not settings:
        raise failure(f"error {'loading' if os.access(path, os.R_OK) else 'reading'} trusted setup")
    return settings


def blob_to_kzg_commitment(blob: bytes, settings: Settings, /) -> bytes:
    """Commits to a blob."""
    _check.types(bytes, [blob], settings)
    BLOB.check(blob, "blobs")
    return compute("blob_to_kzg_commitment", [COMMITMENT.size], blob, settings)[0]


def compute_kzg_proof(blob: bytes, z: bytes, settings: Settings, /) -> tuple[bytes, bytes]:
    """Opens a blob's polynomial at z, and gives the proof and the value there."""
    _check.types(bytes, [blob, z], settings)
    BLOB.check(blob, "blobs")
    SCALAR.check(z, "z")
    proof, y = compute("compute_kzg_proof", [PROOF.size, SCALAR.size], blob, z, settings)
    return proof, y


def compute_blob_kzg_proof(blob: bytes, commitment: bytes, settings: Settings, /) -> bytes:
    """Proves that a commitment is the blob's."""
    _check.types(bytes, [blob, commitment], settings)
    BLOB.check(blob, "blobs")
    COMMITMENT.check(commitment)
    return compute("compute_blob_kzg_proof", [PROOF.size], blob, commitment, settings)[0]


def verify_kzg_proof(commitment: bytes, z: bytes, y: bytes, proof: bytes, settings: Settings, /) -> bool:
    """Whether the proof shows that the committed polynomial is y at z."""
    _check.types(bytes, [commitment, z, y, proof], settings)
    COMMITMENT.check(commitment)
    SCALAR.check(z, "z")
    SCALAR.check(y, "y")
    PROOF.check(proof)
    return verify("verify_kzg_proof", commitment, z, y, proof, settings)


def verify_blob_kzg_proof(blob: bytes, commitment: bytes, proof: bytes, settings: Settings, /) -> bool:
    """Whether the proof shows that the commitment is the blob's."""
    _check.types(bytes, [blob, commitment, proof], settings)
    BLOB.check(blob)
    COMMITMENT.check(commitment)
    PROOF.check(proof)
    return verify("verify_blob_kzg_proof", blob, commitment, proof, settings)


def verify_blob_kzg_proof_batch(
    blobs: bytes, commitments: bytes, proofs: bytes, settings: Settings, /
) -> bool:
    """Whether every blob's proof holds. Each argument has its items end to end."""
    _check.types(bytes, [blobs, commitments, proofs], settings)
    counts = {BLOB.count_in(blobs), COMMITMENT.count_in(commitments), PROOF.count_in(proofs)}
    _check.expect(len(counts) == 1, "same number of blobs/commitments/proofs")
    return verify("verify_blob_kzg_proof_batch", blobs, commitments, proofs, count(*counts), settings)


def compute_cells(blob: bytes, settings: Settings, /) -> list[bytes]:
    """Extends a blob to its cells."""
    _check.types(bytes, [blob], settings)
    BLOB.check(blob)
    return cells_and_proofs("compute_cells_and_kzg_proofs", blob, settings, proves=False)[0]


def compute_cells_and_kzg_proofs(blob: bytes, settings: Settings, /) -> tuple[list[bytes], list[bytes]]:
    """Extends a blob to its cells, and proves each."""
    _check.types(bytes, [blob], settings)
    BLOB.check(blob)
    return cells_and_proofs("compute_cells_and_kzg_proofs", blob, settings)


def recover_cells_and_kzg_proofs(
    cell_indices: list[int], cells: list[bytes], settings: Settings, /
) -> tuple[list[bytes], list[bytes]]:
    """All cells and proofs from 64 cells or more, whose indices ascend. Verify their proofs first."""
    _check.types(list, [cell_indices, cells], settings)
    _check.expect(len(cell_indices) == len(cells), "same number of cell_indices and cells")
    known = _check.indices(cell_indices, "cell index"), CELL.join(cells), count(len(cells))
    return cells_and_proofs("recover_cells_and_kzg_proofs", *known, settings)


def verify_cell_kzg_proof_batch(
    commitments: list[bytes],
    cell_indices: list[int],
    cells: list[bytes],
    proofs: list[bytes],
    settings: Settings,
    /,
) -> bool:
    """Whether every cell's proof holds. Each list has one item for each cell."""
    _check.types(list, [commitments, cell_indices, cells, proofs], settings)
    _check.expect(len(commitments) == len(cells), "same number of commitments and cells")
    _check.expect(len(cell_indices) == len(cells), "same number of column indices and cells")
    _check.expect(len(proofs) == len(cells), "same number of proofs and cells")
    lists = COMMITMENT.join(commitments), _check.indices(cell_indices, "column index"), CELL.join(cells)
    return verify("verify_cell_kzg_proof_batch", *lists, PROOF.join(proofs), count(len(cells)), settings)
