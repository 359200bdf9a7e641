"""Times a commitment from Python and from Rust, in turn. The argument is the example timed_commitments."""

import random
import statistics
import struct
import subprocess
import sys
import time

import fixbase

BUDGET = 8 << 20
ROUNDS = 300


def compare(program: str, threads: int) -> None:
    kzg = fixbase.Kzg(budget=BUDGET, cache=False, only="commitments", threads=threads)
    kzg.prepare()
    rng, python, rust = random.Random(1), [], []
    command = [program, str(threads), str(BUDGET)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:
        for _ in range(ROUNDS):
            blob = b"".join(rng.getrandbits(254).to_bytes(32) for _ in range(4096))
            peer.stdin.write(blob)
            peer.stdin.flush()
            expected, seconds = struct.unpack("<48sd", peer.stdout.read(56))
            rust.append(seconds)
            start = time.perf_counter()
            commitment = kzg.blob_to_kzg_commitment(blob)
            python.append(time.perf_counter() - start)
            assert commitment == expected
    ratio = statistics.median(ours / theirs for ours, theirs in zip(python, rust, strict=True))
    print(
        f"threads {threads}: Rust {statistics.median(rust) * 1e3:.2f} ms, "
        f"Python {statistics.median(python) * 1e3:.2f} ms, overhead {ratio - 1:+.1%}"
    )


if __name__ == "__main__":
    for threads in (1, 2):
        compare(sys.argv[1], threads)
