"""Times each replacement and its stock library in turn, compares their results, and tells their memory."""

import argparse
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from inputs import scalars, split
from runner import Input, Runner

# The milliseconds that a round took, and its outcome.
Round = Callable[[], tuple[float, str]]

# Each c-kzg binding runs at its best, with its tables.
PRECOMPUTE = 8


def race(title: str, sides: dict[str, Round], seconds: float, least_rounds: int = 3) -> str:
    """Prints the best times, and the median of the rounds' ratios to the first side. Gives the outcome."""
    times: dict[str, list[float]] = {name: [] for name in sides}
    stock, *ours = times
    end, outcomes = time.monotonic() + seconds, set()
    while len(times[stock]) < least_rounds or time.monotonic() < end:
        for name, run in sides.items():
            milliseconds, outcome = run()
            times[name].append(milliseconds)
            outcomes.add(outcome)
    assert len(outcomes) == 1, f"{title}: the results differ"
    assert not outcome.startswith(("error", "false")), f"{title}: {outcome}"
    row = [f"{stock} {min(times[stock]):.1f} ms"]
    for name in ours:
        ratio = statistics.median(a / b for a, b in zip(times[stock], times[name], strict=True))
        row.append(f"{name} {min(times[name]):.1f} ms ({ratio:.2f}x)")
    print(f"{title}: {', '.join(row)}", flush=True)
    return outcome


def calls(programs: list[Path], seconds: float) -> None:
    runners = [Runner(program) for program in programs]

    def race_call(call: str, *inputs: Input, seconds: float = seconds, least_rounds: int = 3) -> str:
        sides: dict[str, Round] = {runner.name: partial(runner.ask, call, *inputs) for runner in runners}
        return race(call, sides, seconds, least_rounds)

    race_call("load", PRECOMPUTE, seconds=0, least_rounds=1)
    blob = scalars(Random(0), 4096)
    commitment = bytes.fromhex(race_call("blob_to_kzg_commitment", blob)[2:])
    proofs = split(bytes.fromhex(race_call("compute_cells_and_kzg_proofs", blob)[2:])[-128 * 48 :], 48)
    cells = split(bytes.fromhex(runners[0].ask("compute_cells", blob)[1][2:]), 2048)
    race_call("verify_cell_kzg_proof_batch", [commitment] * 128, range(128), cells, proofs)
    print(
        "resident:", ", ".join(f"{runner.name} {runner.resident_mebibytes():.0f} MiB" for runner in runners)
    )
    for runner in runners:
        runner.check_library()
        runner.close()


def cached_start(programs: list[Path]) -> None:
    def start(program: Path) -> tuple[float, str]:
        runner = Runner(program, FIXBASE_CACHE=cache)
        answer = runner.ask("load", PRECOMPUTE)
        runner.close()
        return answer

    with TemporaryDirectory() as cache:
        start(programs[-1])
        race("load, from the cache", {program.name: partial(start, program) for program in programs}, 0, 1)


def whole(programs: list[Path]) -> None:
    """Programs that are timed from their start to their end."""
    peaks = {}

    def run(program: Path) -> tuple[float, str]:
        start = time.perf_counter()
        with subprocess.Popen(program, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, f"{program.name} has failed"
        peaks[program.name] = f"{program.name} {usage.ru_maxrss / 1024:.0f} MiB"
        return (time.perf_counter() - start) * 1e3, output

    race("the whole program", {program.name: partial(run, program) for program in programs}, 0, 2)
    print("resident at most:", ", ".join(peaks.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where `build` has put the programs")
    parser.add_argument("clients", nargs="+", choices=["geth", "python", "java", "node", "sign"])
    parser.add_argument("--cores", type=int, default=1, help="for every side")
    parser.add_argument("--seconds", type=float, default=4, help="for each call")
    arguments = parser.parse_args()

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-arguments.cores :])
    for client in arguments.clients:
        print(f"\n{client}, on {len(os.sched_getaffinity(0))} of the cores")
        sides = [arguments.folder / f"{client}-{side}" for side in ["stock", "ours", "purego"]]
        programs = [program.resolve() for program in sides if program.exists()]
        assert len(programs) > 1, f"{client} has not been built"
        if client == "sign":
            whole(programs)
        else:
            calls(programs, arguments.seconds)
        if client == "geth":
            cached_start(programs)


if __name__ == "__main__":
    main()
