#!/usr/bin/env python3
"""Races `fixbase groth16 prove` against the rival, as whole processes in turn.

snarkjs verifies each side's proof. Circuits and keys are made once. It needs Linux, Go and npm.
"""

import argparse
import json
import os
import random
import shutil
import struct
import subprocess
import time
from operator import truediv
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parents[1] / "prover/snarkjs"
MODULES = TOOLS / "node_modules"
SNARKJS = MODULES / ".bin/snarkjs"
# For each circuit: how circom simplifies it, its inputs, and their bits.
CIRCUITS = {
    "sha256": ("--O1", 512, 1),
    "poseidon": ("--O2", 257, 250),
    "mixed": ("--O1", 256, 1),
    "bits": ("--O1", 62000, 1),
}
COPIES = 10

Command = list[str | Path]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def measure(command: Command, cores: int) -> tuple[float, int]:
    """The seconds and the peak bytes of a process."""
    os.sched_setaffinity(0, range(cores))
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], tuple(command), os.environ), 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss << 10


def read_sections(path: str) -> dict[int, bytes]:
    data, at, sections = Path(path).read_bytes(), 12, {}
    while at < len(data):
        number, length = struct.unpack_from("<IQ", data, at)
        sections[number], at = data[at + 12 : at + 12 + length], at + 12 + length
    return sections


def write_sections(path: str, version: int, sections: list[bytes]) -> None:
    body = b"".join(struct.pack("<IQ", number, len(data)) + data for number, data in enumerate(sections, 1))
    Path(path).write_bytes(path[-4:].encode() + struct.pack("<II", version, len(sections)) + body)


def repeat(small: str, large: str) -> None:
    """Writes a circuit that is copies of another, on wires of their own, and its witness."""
    circuit, witness = read_sections(f"{small}.r1cs"), read_sections(f"{small}.wtns")
    (wires,), (rows,) = struct.unpack_from("<I", circuit[1], 36), struct.unpack_from("<I", circuit[1], 60)
    places: list[int] = []
    at = 0
    while at < len(circuit[2]):
        end = at + 4 + 36 * struct.unpack_from("<I", circuit[2], at)[0]
        places.extend(range(at + 4, end, 36))
        at = end
    copies = [bytearray(circuit[2]) for _ in range(COPIES)]
    for place in places:
        (wire,) = struct.unpack_from("<I", circuit[2], place)
        for number, copy in enumerate(copies if wire else []):
            struct.pack_into("<I", copy, place, wire + number * (wires - 1))
    count = struct.pack("<I", 1 + COPIES * (wires - 1))
    header = circuit[1][:36] + count + circuit[1][40:60] + struct.pack("<I", COPIES * rows)
    write_sections(f"{large}.r1cs", 1, [header, b"".join(copies)])
    write_sections(f"{large}.wtns", 2, [witness[1][:36] + count, witness[2] + witness[2][32:] * (COPIES - 1)])


def make(name: str) -> None:
    """Leaves the circuit, its witness and its keys."""
    if Path(f"{name}.json").exists():
        return
    if name in CIRCUITS:
        level, inputs, bits = CIRCUITS[name]
        # This build of circom finds files below its own folder.
        shutil.copytree(MODULES / "circomlib/circuits", "library/circomlib/circuits", dirs_exist_ok=True)
        shutil.copy(HERE / f"{name}.circom", ".")
        run(MODULES / ".bin/circom2", f"{name}.circom", level, "--r1cs", "--wasm", "-l", "library")
        rng = random.Random(0)
        Path("input.json").write_text(json.dumps({"in": [str(rng.getrandbits(bits)) for _ in range(inputs)]}))
        run(SNARKJS, "wtns", "calculate", f"{name}_js/{name}.wasm", "input.json", f"{name}.wtns")
    else:
        small = name.removesuffix(f"-x{COPIES}")
        make(small)
        repeat(small, name)
    run("./rival", "setup", f"{name}.r1cs", f"{name}.zkey")
    run(SNARKJS, "zkey", "export", "verificationkey", f"{name}.zkey", f"{name}.json")


def race(name: str, options: argparse.Namespace) -> None:
    def ours(key: str, threads: int, *flags: str) -> tuple[Command, int]:
        prove = [options.fixbase, "groth16", "prove", "--kernel", options.kernel, "--threads", str(threads)]
        return [*prove, *flags, f"{name}.{key}"], threads

    sides: dict[str, tuple[Command, int]] = {"rival": (["./rival", "prove", f"{name}.zkey"], 1)}
    if options.prepare:
        files: Command = [f"{name}.zkey", "--r1cs", f"{name}.r1cs", "-o", f"{name}.fxpk"]
        seconds, peak = measure([options.fixbase, "groth16", "prepare", *files, "--budget", "512MiB"], 2)
        print(f"{name}: preparing takes {seconds:.1f} s and {peak >> 20} MiB on two threads")
    for key in filter(lambda key: Path(f"{name}.{key}").exists(), ["zkey", "fxpk"]):
        print(f"{name}.{key} has {Path(f'{name}.{key}').stat().st_size / 2**20:.0f} MiB")
        sides[key] = ours(key, 1)
        sides[f"{key}, public witness"] = ours(key, 1, "--public-witness")
        sides[f"{key}, two threads"] = ours(key, 2)
    if options.snarkjs:
        sides["snarkjs"] = [SNARKJS, "groth16", "prove", f"{name}.zkey"], 1

    best: dict[str, tuple[float, int]] = {}
    for _ in range(options.rounds):
        for side, (command, cores) in sides.items():
            result = measure([*command, f"{name}.wtns", f"{side}.proof", f"{side}.public"], cores)
            best[side] = min(best.get(side, result), result)
    for side, (seconds, peak) in best.items():
        run(SNARKJS, "groth16", "verify", f"{name}.json", f"{side}.public", f"{side}.proof")
        assert json.loads(Path(f"{side}.public").read_text()) == json.loads(Path("rival.public").read_text())
        gain = best["rival"][0] / seconds
        print(f"{name:12} {side:22} {seconds * 1e3:7.0f} ms {gain:5.2f}x {peak >> 20:5} MiB")


def compare_witnesses(options: argparse.Namespace) -> None:
    """Prints the times of proofs on constant bits, over those on random ones."""
    header, values = read_sections("bits.wtns").values()
    for name, bit in [("zeros", 0), ("ones", 1)]:
        constant = bit.to_bytes(32, "little") * (len(values) // 32 - 1)
        write_sections(f"{name}.wtns", 2, [header, values[:32] + constant])
    for key in Path().glob("bits.[zf]???"):
        for flags in [[], ["--public-witness"]]:
            prove = [options.fixbase, "groth16", "prove", "--kernel", options.kernel, *flags, key]
            times: dict[str, list[float]] = {"zeros": [], "ones": [], "bits": []}
            for _ in range(4 * options.rounds):
                for name, seconds in times.items():
                    seconds.append(measure([*prove, f"{name}.wtns", "any.proof", "any.public"], 1)[0])
            ratios = {name: median(map(truediv, seconds, times["bits"])) for name, seconds in times.items()}
            print(key, *flags, f"zeros {ratios['zeros']:.3f}, ones {ratios['ones']:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuits", nargs="*", default=list(CIRCUITS), help=f"or NAME-x{COPIES}, for copies")
    parser.add_argument("--fixbase", type=os.path.abspath, default="target/release/fixbase")
    parser.add_argument("--folder", type=Path, default="target/groth16", help="the work folder")
    parser.add_argument("--kernel", default="auto")
    parser.add_argument("--rounds", type=int, default=7, help="each side's best counts")
    parser.add_argument("--prepare", action="store_true", help="with the .r1cs and 512 MiB, first")
    parser.add_argument("--snarkjs", action="store_true", help="time snarkjs's prover too")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(options.folder)
    if not MODULES.exists():
        run("npm", "install", "--prefix", TOOLS)
    run("go", "build", "-C", HERE / "rival", "-o", Path("rival").resolve())
    for name in options.circuits:
        make(name)
        if options.rounds:
            race(name, options)
            if name == "bits":
                compare_witnesses(options)


if __name__ == "__main__":
    main()
