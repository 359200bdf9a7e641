"""Times an MSM on two Dask workers of one thread, and in one process with two threads, in turn."""

import argparse
import random
import statistics
import time
from pathlib import Path

from distributed import Client, LocalCluster
from fixbase import Table
from fixbase.distributed import ShardedTable


def write_bases(path: Path, count: int) -> None:
    """The first multiples of the generator."""
    generator = Table.build("mainnet", "1MiB", basis="monomial", points=1)
    path.write_bytes(b"".join(generator.msm_batch([multiple] for multiple in range(1, count + 1))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the bases and the tables between runs")
    parser.add_argument("--log-points", type=int, default=20)
    parser.add_argument("--bytes-per-base", type=int, default=192, help="the budget")
    parser.add_argument("--rounds", type=int, default=9, help="0 only makes the files")
    args = parser.parse_args()
    points, budget = 1 << args.log_points, args.bytes_per_base << args.log_points

    args.folder.mkdir(parents=True, exist_ok=True)
    bases, path = args.folder / f"bases-{points}.bin", args.folder / f"whole-{points}-{budget}.fxb"
    if not bases.exists():
        write_bases(bases, points)
    whole = Table.open(path, threads=2) if path.exists() else Table.generate(bases, path, budget, threads=2)

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client, ShardedTable(client, bases, args.folder, budget // 2) as sharded:
        print(whole.layout)
        rng, rounds = random.Random(2), []
        for _ in range(args.rounds):
            scalars = rng.randbytes(32 * points)
            start = time.perf_counter()
            expected = whole.msm(scalars)
            middle = time.perf_counter()
            found = sharded.msm(scalars)
            rounds.append((middle - start, time.perf_counter() - middle))
            assert found == expected
            print("one process {:.3f} s, two workers {:.3f} s".format(*rounds[-1]), flush=True)
    if rounds:
        alone, spread = (statistics.median(times) for times in zip(*rounds, strict=True))
        ratio = statistics.median(spread / alone for alone, spread in rounds)
        print(f"medians: one process {alone:.3f} s, two workers {spread:.3f} s, overhead {ratio - 1:+.1%}")


if __name__ == "__main__":
    main()
