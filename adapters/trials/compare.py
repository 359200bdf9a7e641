"""Holds runners to the stock library's results and errors. Usage: compare.py STOCK OURS...

They get seeded and malformed input, and the official cases if FIXBASE_VECTORS names them.
"""

import os
import sys
from collections import Counter
from pathlib import Path
from random import Random

import yaml
from inputs import damaged, scalars, split
from runner import Input, Runner, encoded

Value = bytes | list[bytes] | list[int]

DAMAGES_OF_A_CALL = 24
CALL_VERBS = "blob_to_", "compute_", "recover_", "verify_"


class Comparison:
    def __init__(self, runners: list[Runner]) -> None:
        self.runners = runners
        self.outcomes: Counter[str] = Counter()

    def ask(self, call: str, *inputs: Input) -> str:
        for runner in self.runners:
            runner.send(call, *inputs)
        expected, *others = (runner.receive()[1] for runner in self.runners)
        for runner, found in zip(self.runners[1:], others, strict=True):
            request = [encoded(value)[:200] for value in inputs]
            assert found == expected, f"{runner.name}, {call} {request}: {found[:200]}, not {expected[:200]}"
        self.outcomes["results" if expected.startswith("0x") else expected.split()[0]] += 1
        return expected


def seeded(comparison: Comparison, random: Random) -> None:
    def trial(call: str, *inputs: Value, damages: int = DAMAGES_OF_A_CALL) -> bytes:
        """Makes a good call, and then the same with one or two faults. Two show the order of the checks."""
        outcome = comparison.ask(call, *inputs)
        assert outcome == "true" or outcome.startswith("0x"), f"{call}: {outcome}"
        for _ in range(damages):
            changed = list(inputs)
            for place in random.choices(range(len(inputs)), k=random.choice([1, 1, 2])):
                changed[place] = damaged(random, changed[place])
            comparison.ask(call, *changed)
        return bytes.fromhex(outcome[2:]) if outcome != "true" else b""

    blob, z = scalars(random, 4096), scalars(random, 1)
    commitment = trial("blob_to_kzg_commitment", blob, damages=6)
    opening, y = split(trial("compute_kzg_proof", blob, z, damages=8), 48)
    proof = trial("compute_blob_kzg_proof", blob, commitment)
    trial("verify_kzg_proof", commitment, z, y, opening, damages=100)
    trial("verify_blob_kzg_proof", blob, commitment, proof)
    trial("verify_blob_kzg_proof_batch", [blob] * 2, [commitment] * 2, [proof] * 2)
    trial("verify_blob_kzg_proof_batch", [], [], [], damages=0)

    cells = split(trial("compute_cells", blob, damages=6), 2048)
    proofs = split(trial("compute_cells_and_kzg_proofs", blob, damages=2)[128 * 2048 :], 48)
    for count in [0, 5]:
        indices = random.choices(range(128), k=count)
        lists = [commitment] * count, indices, [cells[at] for at in indices], [proofs[at] for at in indices]
        trial("verify_cell_kzg_proof_batch", *lists, damages=20 * count)
    indices = sorted(random.sample(range(128), 70))
    known = [cells[at] for at in indices]
    trial("recover_cells_and_kzg_proofs", indices, known, damages=8)
    # These belong to no one blob.
    trial("recover_cells_and_kzg_proofs", indices, known[::-1], damages=0)


def flattened(output: str | list[str] | list[list[str]]) -> str:
    return output[2:] if isinstance(output, str) else "".join(map(flattened, output))


def official(comparison: Comparison, folder: Path) -> int:
    paths = [path for path in sorted(folder.rglob("data.yaml")) if "_challenge" not in str(path)]
    assert paths, f"{folder} holds no cases"
    for path in paths:
        case = yaml.load(path.read_text(), yaml.CSafeLoader)
        call = next(name for name in path.relative_to(folder).parts if name.startswith(CALL_VERBS))
        # A case lists its inputs in the order of its call's arguments.
        outcome = comparison.ask(call, *case["input"].values())
        match case["output"]:
            case None:
                assert outcome.startswith("error"), path
            case bool(verdict):
                assert outcome == str(verdict).lower(), path
            case output:
                assert outcome == f"0x{flattened(output)}", path
    return len(paths)


def main() -> None:
    runners = [Runner(Path(program)) for program in sys.argv[1:]]
    comparison = Comparison(runners)
    assert comparison.ask("load", 0) == "true"
    for runner in runners:
        runner.check_library()
    seeded(comparison, Random(int(os.environ.get("SEED", 1))))
    print(f"{', '.join(runner.name for runner in runners)} agree on {dict(comparison.outcomes)}")

    if folder := os.environ.get("FIXBASE_VECTORS"):
        # The cases have their own results, so the stock library need not run them.
        print(f"{official(Comparison(runners[1:]), Path(folder))} official cases passed")
    else:
        print("skipped: the official cases, which need FIXBASE_VECTORS")
    for runner in runners:
        runner.close()


if __name__ == "__main__":
    main()
