"""Proofs from a loaded key, judged by py_ecc."""

import json
import os
import pathlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from fixbase import Groth16Key
from py_ecc import optimized_bn128 as bn

FIXTURES = pathlib.Path(__file__).parents[3] / "fixtures/groth16"
ZKEY, WITNESS, PREPARED = (
    FIXTURES / name for name in ("circuit.zkey", "witness.wtns", "v1/derivatives.fxpk")
)


def verifies(proof, public):
    key = json.loads((FIXTURES / "verification_key.json").read_text())

    def g1(point):
        return tuple(bn.FQ(int(part)) for part in point)

    def g2(point):
        return tuple(bn.FQ2([int(part) for part in pair]) for pair in point)

    inputs = g1(key["IC"][0])
    for point, value in zip(key["IC"][1:], public, strict=True):
        inputs = bn.add(inputs, bn.multiply(g1(point), int(value)))
    product = bn.FQ12.one()
    for first, second in [
        (bn.neg(g1(proof["pi_a"])), proof["pi_b"]),
        (g1(key["vk_alpha_1"]), key["vk_beta_2"]),
        (inputs, key["vk_gamma_2"]),
        (g1(proof["pi_c"]), key["vk_delta_2"]),
    ]:
        product *= bn.pairing(g2(second), first, final_exponentiate=False)
    return bn.final_exponentiate(product) == bn.FQ12.one()


@pytest.mark.parametrize("path", [ZKEY, PREPARED], ids=lambda path: path.name)
def test_a_proof_verifies(path):
    key = Groth16Key(path)
    assert (key.curve, key.variables, key.public_values) == ("bn254", 12, 1)
    proof, public = key.prove(WITNESS)
    assert (public, proof["protocol"], proof["curve"]) == (["33"], "groth16", "bn128")
    assert verifies(proof, public)
    assert not verifies(proof, ["34"])


def test_keys_and_witnesses_are_paths_or_bytes_and_each_proof_is_fresh():
    keys = [
        Groth16Key(ZKEY.read_bytes(), threads=1),
        Groth16Key(memoryview(PREPARED.read_bytes()), public_witness=True),
        Groth16Key(str(PREPARED), mapped=False, threads=3),
    ]
    witnesses = [str(WITNESS), WITNESS.read_bytes(), bytearray(WITNESS.read_bytes())]
    with ThreadPoolExecutor(4) as pool:
        results = [result for key in keys for result in pool.map(key.prove, witnesses)]
    assert all(public == ["33"] for _, public in results)
    assert len({proof["pi_a"][0] for proof, _ in results}) == 9


def test_bad_input_is_refused(tmp_path):
    key, false = Groth16Key(ZKEY), bytearray(WITNESS.read_bytes())
    false[-32] ^= 1
    for call, error, words in [
        (lambda: key.prove(false), ValueError, "witness: the proof does not verify"),
        (lambda: key.prove(false[:-5]), ValueError, "witness"),
        (lambda: key.prove([1, 33]), TypeError, "witness: expected bytes"),
        (lambda: key.prove(tmp_path / "missing"), FileNotFoundError, "missing"),
        (lambda: Groth16Key(tmp_path / "missing"), FileNotFoundError, "missing"),
        (lambda: Groth16Key(WITNESS), ValueError, "neither a .zkey"),
        (lambda: Groth16Key(ZKEY, threads=0), ValueError, "threads"),
    ]:
        with pytest.raises(error, match=words):
            call()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs named pipes")
@pytest.mark.parametrize("threads", [1, 2])
def test_other_threads_run_during_a_proof(threads, tmp_path, run_python):
    """The proof waits for a witness that only another Python thread can write."""
    os.mkfifo(tmp_path / "pipe")
    script = f"""
        import fixbase, pathlib, threading
        key, witness = fixbase.Groth16Key({str(ZKEY)!r}, threads={threads}), pathlib.Path({str(WITNESS)!r})
        threading.Timer(0.2, pathlib.Path("pipe").write_bytes, [witness.read_bytes()]).start()
        print(key.prove("pipe")[1])
    """
    assert run_python(script) == "['33']"
