"""Threads, forks and signals."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fixbase import Kzg, Table


@pytest.mark.parametrize("threads", [1, 2])
def test_calls_release_the_interpreter_lock(threads, bases):
    table, kzg = Table.build(bases.encoded, 0, threads=threads), Kzg(budget=0, threads=threads)
    kzg.prepare("commitments")

    def lets_others_run(call):
        go, ran = threading.Event(), threading.Event()
        other = threading.Thread(target=lambda: (go.wait(), ran.set()))
        other.start()
        go.set()
        released = any(call() and ran.is_set() for _ in range(200))
        other.join()
        return released

    # Python itself will not switch threads now.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        assert not lets_others_run(lambda: sum(range(10_000)))
        assert lets_others_run(lambda: table.msm(b"\x37" * 32 * 101))
        assert lets_others_run(lambda: kzg.blob_to_kzg_commitment(b"\x07" * 131072))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("threads", [1, 2])
def test_threads_share_one_object_from_its_first_call(threads):
    kzg, table = Kzg(budget=0, cache=False, threads=threads), Table.build("mainnet", 0, threads=threads)
    blobs = [bytes([byte]) * 131072 for byte in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kzg.blob_to_kzg_commitment, blobs)) == list(pool.map(table.msm, blobs))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_uses_its_parents_objects(run_python):
    script = """
        import fixbase, os, signal
        blob = bytes([7]) * 131072
        table, kzg = fixbase.Table.build("mainnet", 0, threads=2), fixbase.Kzg(budget=0, threads=2)
        expected = table.msm(blob)
        if os.fork() == 0:
            signal.alarm(120)
            os._exit(0 if table.msm(blob) == kzg.blob_to_kzg_commitment(blob) == expected else 1)
        print(os.wait()[1], table.msm(blob) == expected)
    """
    assert run_python(script) == "0 True"


@pytest.mark.skipif(os.name != "posix", reason="needs SIGINT")
def test_ctrl_c_stops_generation_and_keeps_the_old_file(run_python, bases, tmp_path):
    (tmp_path / "bases").write_bytes(b"".join(bases.encoded) * 5000)
    (tmp_path / "table.fxb").write_bytes(b"old")
    script = """
        import fixbase, os, signal, threading, time

        def interrupt_once_there_is_a_draft():
            while len(os.listdir()) == 2:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt_once_there_is_a_draft, daemon=True).start()
        try:
            fixbase.Table.generate("bases", "table.fxb", 0, force=True, threads=1)
        except KeyboardInterrupt:
            while len(os.listdir()) > 2:
                time.sleep(0.01)
            print(open("table.fxb").read())
    """
    assert run_python(script) == "old"


def test_only_the_extra_needs_dask(run_python):
    script = """
        import sys
        sys.modules["dask"] = sys.modules["distributed"] = sys.modules["numpy"] = None
        import fixbase
        try:
            import fixbase.distributed
        except ImportError as error:
            print(*error.__notes__)
    """
    assert "fixbase[distributed]" in run_python(script)
