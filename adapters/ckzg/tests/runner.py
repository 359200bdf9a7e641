"""Makes the calls of ckzg for adapters/trials."""

import sys
import time

import ckzg


def decoded(word: str) -> object:
    if word.startswith("["):
        return [decoded(item) for item in word[1:-1].split(",") if item]
    return bytes.fromhex(word[2:]) if word.startswith("0x") else int(word)


def joined(value: object) -> bytes:
    if isinstance(value, list | tuple):
        return b"".join(map(joined, value))
    assert isinstance(value, bytes)
    return value


def main() -> None:
    settings = None
    for line in sys.stdin:
        name, *words = line.split()
        arguments = [decoded(word) for word in words]
        if name == "verify_blob_kzg_proof_batch":
            arguments = [joined(items) for items in arguments]
        start = time.perf_counter_ns()
        try:
            if name == "load":
                settings, result = ckzg.load_trusted_setup(sys.argv[1], int(words[0])), True
            else:
                result = getattr(ckzg, name)(*arguments, settings)
        except (ValueError, RuntimeError) as error:
            print(0, f"error {error!r}", flush=True)
            continue
        elapsed = time.perf_counter_ns() - start
        print(
            elapsed,
            str(result).lower() if isinstance(result, bool) else f"0x{joined(result).hex()}",
            flush=True,
        )


if __name__ == "__main__":
    main()
