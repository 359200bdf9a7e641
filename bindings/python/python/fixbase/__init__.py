"""Fixed-base multi-scalar multiplication (MSM), the KZG calls of Ethereum, and Groth16 proofs.

The time of a call depends on its input. That of `Table.msm(..., secret=True)` or of a Groth16 proof tells
only a coarse level. Nothing here guards against someone who shares the CPU's caches.
"""

from . import _native
from ._errors import ColumnsError, FalseProofError
from ._native import Groth16Key, Kzg, versioned_hash
from ._plan import Candidate, Layout, Plan, plan
from ._points import sum_points
from ._table import Shard, Table

__all__ = [
    "Candidate",
    "ColumnsError",
    "FalseProofError",
    "Groth16Key",
    "Kzg",
    "Layout",
    "Plan",
    "Shard",
    "Table",
    "plan",
    "sum_points",
    "versioned_hash",
]
__version__: str = _native.VERSION
