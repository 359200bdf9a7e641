"""What the manual shows."""

import importlib.metadata
import pathlib
import re

import fixbase
import pytest
from fixbase import Kzg, Table

ROOT = pathlib.Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["docs/python.md", "docs/distributed.md"])
def test_the_examples_run(page, run_python):
    examples = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    assert run_python("\n".join(examples))


def test_the_options_keep_their_names_and_values(tmp_path):
    layout = dict(curve="bls12-381-g1", method="bgmw", window=8, rows=4, chunks=0, glv=False, edwards=False)
    planning = dict(layout, scratch="1MiB", scalar_bits=255, batch_size=1)
    reading = dict(planning, points=2, basis="lagrange", domain=4)
    for made in (
        fixbase.plan(2, "1MiB", **planning).chosen,
        Table.build("mainnet", "1MiB", **reading),
        Table.generate("mainnet", tmp_path / "table.fxb", "1MiB", **reading),
    ):
        assert {name: getattr(made.layout, name) for name in layout} == layout
    for curve in ("bls12-381-g1", "bls12-381-g2", "bls12-377", "bn254", "mnt4-298"):
        assert fixbase.plan(2, 0, curve=curve).chosen.layout.curve == curve
    for work in ("commitments", "cell_proofs"):
        assert Kzg(only=work).table_bytes == 0


def test_the_wheel_has_its_version_its_extra_and_its_licences():
    wheel = importlib.metadata.distribution("fixbase")
    assert wheel.version == fixbase.__version__
    assert "distributed" in wheel.metadata.get_all("Provides-Extra")
    assert "Apache License" in wheel.read_text("licenses/LICENSE-APACHE")
    assert "Permission is hereby granted" in wheel.read_text("licenses/LICENSE-MIT")
