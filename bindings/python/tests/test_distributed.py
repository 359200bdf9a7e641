import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster
from fixbase.distributed import ShardedTable


@pytest.fixture(scope="module")
def cluster():
    # The scheduler answers health checks over HTTP even with no dashboard.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=scheduler,
    ) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster) as client:
        client.wait_for_workers(2, timeout=120)
        yield client


@pytest.fixture
def bases_file(bases, tmp_path):
    path = tmp_path / "bases.bin"
    path.write_bytes(b"".join(bases.encoded))
    return path


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "shards"


@pytest.fixture
def scalars(rng):
    return [rng.getrandbits(256) for _ in range(101)]


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def files(folder):
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.glob("*.fxb")}


@pytest.mark.parametrize("shards", [None, 1, 7])
def test_sums_are_right(shards, client, bases, bases_file, folder, scalars):
    with ShardedTable(client, bases_file, folder, "64KiB", shards=shards) as table:
        assert (table.points, len(files(folder))) == (101, shards or 2)
        assert table.msm(scalars) == bases.sum(scalars)
        batch = [scalars[:50], [], np.arange(51), np.arange(-50, 50, dtype=np.int8), np.ones(77, bool), [-1]]
        assert table.msm_batch(batch) == [bases.sum(scalars) for scalars in batch]
        assert table.msm([]) == bases.sum([])
        assert table.msm([2, -1], encoding="xy") == (0, 0)
        with pytest.raises(ValueError, match="102 scalars, but only 101 bases"):
            table.msm([*scalars, 1])
        words = bytes(32 * 100) + b"\xff" * 32
        with pytest.raises(ValueError, match="scalar 100 is not below the order"):
            table.msm(words)
        assert table.msm(words, reduce=True) == bases.sum([0] * 100 + [2**256 - 1])
    with pytest.raises(ValueError, match="closed"):
        table.msm(scalars)
    wait_until(lambda: not any(client.has_what().values()))


@pytest.mark.parametrize(("shards", "length"), [(2, 101), (2, 50), (3, 101)])
def test_a_shard_stays_on_one_worker_under_many_callers(
    shards, length, client, bases, bases_file, folder, scalars
):
    """With 50 scalars or 3 shards one worker falls behind, and the other looks for tasks to steal."""

    def watch():
        """Slows this worker's sums, and notes the shards that they use."""
        from fixbase import Table

        def msm_batch(table, batch, real=Table.msm_batch):
            msm_batch.used.add(table.shard.index)
            time.sleep(0.1)
            return real(table, batch)

        msm_batch.used, msm_batch.real, Table.msm_batch = set(), Table.msm_batch, msm_batch

    def stop_watching():
        from fixbase import Table

        used, Table.msm_batch = Table.msm_batch.used, Table.msm_batch.real
        return used

    with ShardedTable(client, bases_file, folder, 0, shards=shards) as table, ThreadPoolExecutor(12) as pool:
        client.run(watch)
        try:
            sums = set(pool.map(table.msm, [scalars[:length]] * 24))
        finally:
            used = client.run(stop_watching)
    assert sums == {bases.sum(scalars[:length])}
    first, second = (used[worker] for worker in sorted(used))
    assert (first, second) == ({0, 2} if shards == 3 else {0}, {1} if length > 50 else set())


def test_files_are_used_again_unless_they_are_wrong(client, bases, bases_file, folder, scalars):
    ShardedTable(client, bases_file, folder, 0, shards=3).close()
    before = files(folder)
    first, second, third = sorted(folder.glob("*.fxb"))
    second.write_bytes(first.read_bytes())
    third.write_bytes(b"damaged")
    with ShardedTable(client, bases_file, folder, 0, shards=3) as table:
        assert table.msm(scalars) == bases.sum(scalars)
    assert files(folder)[first.name] == before[first.name]

    bases_file.write_bytes(b"".join(reversed(bases.encoded)))
    with ShardedTable(client, bases_file, folder, 0, shards=3) as table:
        assert table.msm(scalars) == bases.sum(scalars[::-1])


def test_a_shard_that_dask_moves_is_opened_there(client, bases, bases_file, folder, scalars):
    with ShardedTable(client, bases_file, folder, 0, shards=1) as table:
        [shard] = table._shards
        [other] = set(client.nthreads()) - set(client.who_has([shard])[shard.key])
        copy = client.submit(lambda shard: shard.table().msm(scalars), shard, workers=[other])
        assert copy.result() == bases.sum(scalars)


def test_a_lost_shard_is_never_built_from_other_bases(client, bases, bases_file, folder, scalars):
    with ShardedTable(client, bases_file, folder, 0) as table:
        shutil.rmtree(folder)
        bases_file.write_bytes(b"".join(reversed(bases.encoded)))
        client.restart_workers([min(client.nthreads())])
        with pytest.raises(ValueError, match="not the bases of this table"):
            table.msm(scalars)
    assert not files(folder)


def test_the_readers_notes_and_format_reach_across(client, bases, bases_file, folder):
    bases_file.write_text("\n".join(["Some points", *(base.hex() for base in bases.encoded)]))
    with pytest.warns(RuntimeWarning, match="skipped `Some points`"):
        ShardedTable(client, bases_file, folder, 0).close()
    with pytest.raises(ValueError, match="line 1"):
        ShardedTable(client, bases_file, folder, 0, format="hex")


def test_errors_come_back_from_the_workers(client, bases_file, folder):
    with pytest.raises(FileNotFoundError, match="absent"):
        ShardedTable(client, folder / "absent", folder, 0)
    with pytest.raises(ValueError, match="too small"):
        ShardedTable(client, bases_file, folder, 100)
    with pytest.raises(ValueError, match="1 to 101 shards"):
        ShardedTable(client, bases_file, folder, 0, shards=102)
    with pytest.raises(TypeError, match="widow"):
        ShardedTable(client, bases_file, folder, 0, widow=3)


@pytest.mark.parametrize("disk", ["kept", "lost"])
def test_a_worker_dies_during_a_run(disk, client, bases, bases_file, folder, scalars):
    def stall(entered):
        """Makes this worker's next partial sum hang once it has started."""
        from fixbase import Table

        Table.msm_batch = lambda *_: (entered.touch(), time.sleep(600))
        return os.getpid()

    with ThreadPoolExecutor(1) as background, ShardedTable(client, bases_file, folder, "64KiB") as table:
        before, entered, victim = files(folder), folder / "entered", min(client.nthreads())
        process = client.run(stall, entered, workers=[victim])[victim]
        run = background.submit(table.msm, scalars)
        wait_until(entered.exists)
        if disk == "lost":
            for name in before:
                (folder / name).unlink()
        os.kill(process, signal.SIGKILL)

        assert run.result(timeout=120) == bases.sum(scalars)
        assert victim not in client.nthreads()
        assert files(folder) == before if disk == "kept" else len(files(folder)) == 1
        assert table.msm(scalars[::-1]) == bases.sum(scalars[::-1])
