"""A runner is a program that makes one library's calls for us, in that library's language.

A request is a line: `load PRECOMPUTE`, or the specification's name for a call and its inputs. An input is
0x and hex, a decimal, or a list of those as `[a,b]`. The answer is a line with the nanoseconds that the call
took, and then `true`, `false`, 0x and all its results end to end, or `error` and the library's own words.
"""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

Input = bytes | int | str | Sequence[bytes] | Sequence[int] | Sequence[str]


def encoded(value: Input) -> str:
    if isinstance(value, bytes):
        return f"0x{value.hex()}"
    return str(value) if isinstance(value, int | str) else f"[{','.join(map(encoded, value))}]"


class Runner:
    def __init__(self, program: Path, **variables: str) -> None:
        self.name = program.name
        self.log = TemporaryFile("w+")  # noqa: SIM115
        variables = {**os.environ, "FIXBASE_REPORT": "1", **variables}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            program, stdin=pipe, stdout=pipe, stderr=self.log, env=variables, text=True
        )

    def send(self, call: str, *inputs: Input) -> None:
        print(call, *map(encoded, inputs), file=self.process.stdin, flush=True)

    def receive(self) -> tuple[float, str]:
        """The milliseconds that the call took, and its outcome."""
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert line, f"{self.name} has ended: {self.errors()}"
        nanoseconds, outcome = line.rstrip("\n").split(" ", 1)
        return int(nanoseconds) / 1e6, outcome

    def ask(self, call: str, *inputs: Input) -> tuple[float, str]:
        self.send(call, *inputs)
        return self.receive()

    def errors(self) -> str:
        self.log.seek(0)
        return self.log.read()

    def check_library(self) -> None:
        """Once a setup is loaded, fixbase has reported itself, unless this is the stock library."""
        is_ours = any(line.startswith("fixbase") for line in self.errors().splitlines())
        assert is_ours != self.name.endswith("-stock"), f"{self.name} runs the wrong library"

    def resident_mebibytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.process.communicate()
        assert self.process.returncode == 0, f"{self.name} has failed: {self.errors()}"
