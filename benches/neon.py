#!/usr/bin/env python3
"""Models the NEON kernel against the scalar one, on CPUs that are not at hand.

It compiles the race that `Kernel::detect` runs: the field work of batch-affine additions on BLS12-381.
QEMU lists the instructions that the last heat of each side executes, and llvm-mca counts their cycles.

It needs the Rust target, and Debian's gcc-aarch64-linux-gnu, qemu-user and llvm-19.
Older LLVMs lack these models.
"""

import itertools
import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "neon"
TARGET = "aarch64-unknown-linux-gnu"
CPUS = ["neoverse-n1", "neoverse-n2", "neoverse-v1", "neoverse-v2", "cortex-a55"]


def run(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def build() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "main.rs").write_text('fn main() { print!("{}", fixbase_arith::Kernel::detect()) }')
    (WORK / "Cargo.toml").write_text(
        'package = { name = "race", edition = "2024" }\n'
        'bin = [{ name = "race", path = "main.rs" }]\n'
        'dependencies.fixbase-arith.path = "../../arith"\n'
        "profile.release.codegen-units = 1\n"
        "[workspace]\n"
    )
    os.environ["RUSTFLAGS"] = (
        "-Clinker=aarch64-linux-gnu-gcc -Crelocation-model=static -Ctarget-feature=+crt-static"
    )
    run(
        "cargo",
        "build",
        "--release",
        "--target",
        TARGET,
        "--target-dir",
        WORK,
        f"--manifest-path={WORK}/Cargo.toml",
    )
    return WORK / TARGET / "release" / "race"


def instructions(program: Path) -> dict[int, str]:
    """By address. llvm-mca follows no jump and charges 100 cycles a call, so all become one branch."""
    listing = run("llvm-objdump-19", "--disassemble", "--no-show-raw-insn", program)
    found = {}
    for address, text in re.findall(r"^ *(\w+): +\t(.*)", listing, re.MULTILINE):
        found[int(address, 16)] = re.sub(r"0x\w+ <.*", "start", re.sub(r"^(blr?|ret)\b.*", "b start", text))
    return found


def heats(program: Path) -> list[list[int]]:
    """The addresses that each heat executes, between its two readings of the clock."""
    log = WORK / "trace"
    run("qemu-aarch64", "-cpu", "neoverse-n1", "-singlestep", "-d", "exec,nochain", "-D", log, program)
    steps = re.findall(r"\[\w+/(\w+)/.*\] ?(.*)", log.read_text())
    log.unlink()
    stretches = itertools.groupby(steps, lambda step: "clock_gettime" in step[1])
    between = [
        [int(address, 16) for address, _ in stretch] for is_clock, stretch in stretches if not is_clock
    ]
    return [heat for heat in between[1:-1] if len(heat) > 10_000]


def cycles(code: list[str], cpu: str) -> int:
    options = [
        "-mtriple=aarch64",
        f"-mcpu={cpu}",
        "-iterations=1",
        "-json",
        "-all-views=false",
        "-summary-view",
    ]
    report = json.loads(run("llvm-mca-19", *options, given="\n".join(["start:", *code])))
    return int(report["CodeRegions"][0]["SummaryView"]["TotalCycles"])


def main() -> None:
    program = build()
    texts = instructions(program)
    scalar, neon = ([texts[address] for address in heat] for heat in heats(program)[-2:])
    print(f"A heat is {len(scalar)} instructions on the scalar kernel, and {len(neon)} on NEON.\n")
    print("| Model | Scalar cycles | NEON cycles | Ratio |\n|---|--:|--:|--:|")
    for cpu in CPUS:
        slow, fast = cycles(scalar, cpu), cycles(neon, cpu)
        print(f"| {cpu} | {slow} | {fast} | {slow / fast:.2f} |")


if __name__ == "__main__":
    main()
