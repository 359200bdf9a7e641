import array
import ctypes
import pickle
import warnings

import fixbase
import numpy as np
import pandas as pd
import pytest
from fixbase import Table
from oracle import BN254, G1, G2, Bases, bls, bn


@pytest.fixture(scope="module")
def table(bases):
    return Table.build(bases.encoded, "256KiB")


@pytest.mark.parametrize("group", [G1, G2, BN254], ids=lambda group: group.name)
@pytest.mark.parametrize("threads", [1, 3])
def test_sums_are_right_in_memory_and_from_a_file(group, threads, rng, tmp_path):
    bases, path = Bases(group, 9), tmp_path / "table.fxb"
    batch = [[rng.getrandbits(256) for _ in range(count)] for count in (9, 0, 4)]
    expected = [bases.sum(scalars) for scalars in batch]
    encoding = "arkworks" if group is BN254 else None
    built = Table.build(bases.encoded, "64KiB", curve=group.name, threads=threads, format=encoding)
    built.save(path)
    generated = Table.generate(
        bases.encoded, tmp_path / "streamed.fxb", "64KiB", curve=group.name, format=encoding
    )
    for table in (built, generated, Table.open(path, threads=threads), Table.open(str(path), mapped=False)):
        assert table.msm(batch[0]) == expected[0]
        assert table.msm_batch(batch) == table.msm_batch(batch, secret=True) == expected
        assert table.msm(batch[0], secret=True) == expected[0]
        assert table.msm_small([1, 0, 7], secret=True) == bases.sum([1, 0, 7])
        assert (table.layout, table.bases_digest, table.shard) == (built.layout, built.bases_digest, None)


def test_scalars_have_forty_bytes_on_mnt4():
    def times(point, scalar):
        return Table.build([point], 0, curve="mnt4-298").msm([scalar])

    # The curve is y^2 = x^3 + 2x + b, of prime order, so any x that has a y will do.
    for x in range(2, 50):
        try:
            table = Table.build([x.to_bytes(38, "little")], 0, curve="mnt4-298")
            break
        except ValueError:
            continue
    assert table.scalar_bytes == 40
    assert table.msm([1 << 319]) == times(table.msm([1 << 160]), 1 << 159) != table.msm([])


def words(scalars):
    return b"".join(scalar.to_bytes(32, "little") for scalar in scalars)


def limbs(scalars, dtype):
    return np.frombuffer(words(scalars), dtype).reshape(len(scalars), -1)


FORMS = {
    "tuple": (256, tuple),
    "iterator": (256, iter),
    "bytes": (254, words),
    "bytearray": (254, lambda scalars: bytearray(words(scalars))),
    "memoryview at an odd address": (254, lambda scalars: memoryview(b"\0" + words(scalars))[1:]),
    "objects": (256, lambda scalars: np.array(scalars, object)),
    "rows of bytes": (254, lambda scalars: limbs(scalars, np.uint8)),
    "rows of limbs": (254, lambda scalars: limbs(scalars, np.uint64)),
    "big-endian limbs": (254, lambda scalars: limbs(scalars, np.uint32).astype(">u4")),
    "Fortran order": (254, lambda scalars: np.asfortranarray(limbs(scalars, np.uint64))),
    "short rows": (128, lambda scalars: limbs(scalars, np.uint64)[:, :2]),
    "uint64": (64, lambda scalars: np.array(scalars, np.uint64)),
    "int64": (63, np.array),
    "big-endian int16": (15, lambda scalars: np.array(scalars, ">i2")),
    "strided": (32, lambda scalars: np.repeat(np.array(scalars, np.uint32), 2)[::2]),
    "column of uint8": (8, lambda scalars: np.array(scalars, np.uint8).reshape(-1, 1)),
    "bool": (1, lambda scalars: np.array(scalars, bool)),
    "column of bool": (1, lambda scalars: np.array(scalars, bool).reshape(-1, 1)),
    "bool from other bytes": (1, lambda scalars: (np.array(scalars, np.uint8) * 255).view(bool)),
    "nothing masked": (63, lambda scalars: np.ma.array(scalars, mask=False)),
    "Series": (63, lambda scalars: pd.Series(scalars, index=range(len(scalars), 0, -1))),
    "NumPy's integers in a list": (63, lambda scalars: list(np.array(scalars))),
    "array": (16, lambda scalars: array.array("H", scalars)),
    "ctypes": (64, lambda scalars: (ctypes.c_uint64 * len(scalars))(*scalars)),
}


@pytest.mark.parametrize("form", FORMS)
def test_scalars_in_any_form(form, table, bases, rng):
    bits, convert = FORMS[form]
    scalars = [(1 << bits) - 1, 0, *(rng.getrandbits(bits) for _ in range(62))]
    assert table.msm(convert(scalars)) == bases.sum(scalars)


@pytest.mark.parametrize("form", [form for form, (bits, _) in FORMS.items() if bits == 254])
@pytest.mark.parametrize("large", [bls.curve_order, 2**256 - 1])
def test_words_above_the_order_are_reduced_only_when_asked(form, large, table, bases):
    scalars = [bls.curve_order - 1, large]
    given = FORMS[form][1](scalars)
    for call, expected in [
        (lambda **how: table.msm(given, **how), bases.sum(scalars)),
        (lambda **how: table.msm(given, indices=[0, 1], **how), bases.sum(scalars)),
        (lambda **how: table.msm_batch([[1], given], **how)[1], bases.sum(scalars)),
        (lambda **how: table.multiples(0, given, **how)[1], bases.sum([large])),
    ]:
        with pytest.raises(ValueError, match="scalar 1 is not below the order"):
            call()
        assert call(reduce=True) == expected


@pytest.mark.parametrize(
    ("shape", "dtype", "points"),
    [((1, 2), "u8", 2), ((1, 3), "u4", 101), ((1, 4), "u8", 4), ((1, 32), "u1", 32), ((2, 3), "u8", 3)],
)
def test_a_row_of_scalars_is_not_taken_for_limbs(shape, dtype, points, table, bases):
    array, offset = np.ones(shape, dtype), 101 - points
    for call in (table.msm, lambda array, offset: table.msm_batch([array], offset=offset)):
        with pytest.raises(ValueError, match=f"could be {shape[1]} scalars"):
            call(array, offset=offset)
    as_limbs = [int.from_bytes(row.tobytes(), "little") for row in array]
    assert table.msm(array, indices=range(shape[0])) == bases.sum(as_limbs)
    assert table.msm(array, offset=101 - shape[0]) == bases.sum([0] * (101 - shape[0]) + as_limbs)


def test_no_scalars_sum_to_the_identity(table, bases):
    assert table.msm_batch([[], b"", np.zeros(0, int), np.zeros((0, 4), np.uint64)]) == [bases.sum([])] * 4
    assert table.msm_batch([]) == []


def test_a_batch_may_be_one_array(table, bases):
    batch = np.arange(12).reshape(3, 4)
    assert table.msm_batch(batch) == [bases.sum(row) for row in batch]


@pytest.mark.parametrize(
    ("scalars", "kind", "message"),
    [
        ([1] * 102, ValueError, "102 scalars, but only 101 bases"),
        ([1, -1 << 256], ValueError, "scalar 1 .* more than 256 bits"),
        ([1 << 256], ValueError, "scalar 0 .* more than 256 bits"),
        ([1, 2.0], TypeError, "scalar 1: .* not float"),
        (np.ones(3), TypeError, "array of integers"),
        (bytes(33), ValueError, "33 bytes"),
        (np.ones(32, np.uint8), ValueError, "reshape"),
        (np.ones((2, 5), np.uint64), ValueError, "these have 40"),
        (np.ones((2, 0), np.uint64), ValueError, "these have 0"),
        (np.ones((2, 4), np.int64), TypeError, "unsigned"),
        (np.ones((2, 2, 4), np.uint64), ValueError, "dimensions"),
        (np.ones((1, 2), bool), TypeError, "row of booleans"),
        (np.ma.array([4, 5, 6], mask=[0, 1, 0]), ValueError, "item 1 is masked"),
        (memoryview(np.ma.array([4, 5], mask=[0, 1])), ValueError, "item 1 is masked"),
        (np.ma.masked_equal(np.eye(4, dtype=np.uint64), 1), ValueError, "item 0 is masked"),
        (np.ma.array([4, 5], object, mask=[0, 1]), ValueError, "item 1 is masked"),
        ([4, np.ma.array(5, mask=True)], ValueError, "scalar 1: .* masked"),
        (pd.DataFrame([4, 5, 6]), TypeError, "DataFrame has labels"),
        (pd.Series([4, None], dtype="Int64"), TypeError, "scalar 1: .* not NAType"),
        ({4: 5}, TypeError, "not dict"),
        ({1, 2}, TypeError, "not set"),
        ("12", TypeError, "not str"),
        (7, TypeError, "not int"),
    ],
)
def test_bad_scalars_are_named(scalars, kind, message, table):
    with pytest.raises(kind, match=message):
        table.msm(scalars)


def test_labels_and_masks_are_refused_in_a_batch_and_in_bases(bases, table):
    labelled = {(1, 2): [4, 5], (1, 3): [6, 7]}
    with pytest.raises(TypeError, match=r"batch: .* not dict"):
        table.msm_batch(labelled)
    with pytest.raises(TypeError, match="batch: a DataFrame has labels"):
        table.msm_batch(pd.DataFrame(labelled))
    with pytest.raises(ValueError, match="masked"):
        table.msm_batch(np.ma.masked_equal([[4, 5], [6, 7]], 7))
    with pytest.raises(TypeError, match="bases: a DataFrame has labels"):
        Table.build(pd.DataFrame({bases.encoded[0]: bases.encoded[1:3]}), 0)
    rows = np.ma.array(np.frombuffer(b"".join(bases.encoded[:2]), np.uint8).reshape(2, 48))
    rows[1] = np.ma.masked
    for form in (rows, list(rows)):
        with pytest.raises(ValueError, match="masked"):
            Table.build(form, 0)


def test_bases_in_any_form(bases, table, tmp_path):
    raw, text = b"".join(bases.encoded), tmp_path / "bases.txt"
    text.write_text("\n".join(base.hex() for base in bases.encoded))
    for form in (raw, bytearray(raw), np.frombuffer(raw, np.uint8).reshape(-1, 48), text, str(text)):
        assert Table.build(form, 0).bases_digest == table.bases_digest
    assert Table.build(text, 0, points=3).layout.points == 3
    assert Table.build("mainnet", 0, basis="monomial", points=1).msm([3]) == bases.encoded[0]
    assert Table.build([bases.sum([])], 0).msm([5]) == bases.sum([])


def test_a_section_of_a_key_and_its_order():
    g1, g2 = Bases(G1, 8), Bases(G2, 1)

    def vec(points):
        return len(points).to_bytes(8, "little") + b"".join(points)

    a, h = g1.encoded[:4], g1.encoded[4:]
    start = a[0] + g2.encoded[0] * 3 + vec(a[:1]) + a[0] * 2
    key = start + vec(a) * 2 + vec(g2.encoded * 4) + vec(h) + vec(a[1:])
    assert Table.build(key, 0, section="a").msm([5, 6, 7, 8]) == g1.sum([5, 6, 7, 8])
    assert Table.build(key, 0, section="h", order="bit-reversed").msm([0, 1]) == h[2]
    with pytest.raises(ValueError, match=r"has the sections a \(4 points\)"):
        Table.build(key, 0)


def test_the_values_of_x_on_any_roots_commit_to_the_secret():
    secret = Table.build("mainnet", 0, basis="monomial", points=2).msm([0, 1])
    for roots in (5, 7):
        values = [pow(roots, (bls.curve_order - 1) // 8 * i, bls.curve_order) for i in range(8)]
        assert Table.build("mainnet", 0, domain=8, order="natural", roots=roots).msm(values) == secret


def test_a_skipped_title_is_a_warning(bases):
    with pytest.warns(RuntimeWarning, match="line 1: skipped `Some points`"):
        assert Table.build(f"Some points\n{bases.encoded[0].hex()}".encode(), 0).layout.points == 1


def test_a_warning_that_is_an_error_comes_before_the_file(bases, tmp_path):
    with warnings.catch_warnings(action="error"), pytest.raises(RuntimeWarning):
        Table.generate(f"Some points\n{bases.encoded[0].hex()}".encode(), tmp_path / "table.fxb", 0)
    assert not list(tmp_path.iterdir())


def test_a_format_says_what_the_bases_are(bases, tmp_path):
    text = "\n".join(base.hex() for base in bases.encoded[:2]).encode()
    assert Table.build(text, 0, format="hex").msm([4, 5]) == bases.sum([4, 5])
    with pytest.raises(ValueError, match="line 1"):
        Table.generate(b"Some points\n" + text, tmp_path / "table.fxb", 0, format="hex")
    with pytest.raises(ValueError, match="the formats are"):
        Table.build(text, 0, format="yaml")
    with pytest.raises(ValueError, match="format: the mainnet setup is built in"):
        Table.build("mainnet", 0, format="hex")


def test_the_encoding_of_bn254_must_be_named():
    bases, scalars = Bases(BN254, 8), range(1, 9)
    with pytest.raises(ValueError, match="--format arkworks or --format halo2"):
        Table.build(bases.encoded, 0, curve="bn254")
    assert Table.build(bases.encoded, 0, curve="bn254", format="arkworks").msm(scalars) == bases.sum(scalars)
    points = [bn.normalize(bn.multiply(bn.G1, 3 << index)) for index in range(8)]
    by_parity = [(int(x) | int(y) % 2 << 255).to_bytes(32, "little") for x, y in points]
    assert Table.build(by_parity, 0, curve="bn254", format="halo2").msm(scalars) == bases.sum(scalars)


def test_a_setup_that_is_already_in_blob_order_is_refused():
    order, tau = bls.curve_order, 1234567
    roots = [pow(7, (order - 1) // 4 * index, order) for index in range(4)]
    logarithms = [root * (tau**4 - 1) * pow(4 * (tau - root), -1, order) % order for root in roots]
    lagrange = [G1.compress(bls.multiply(bls.G1, logarithm)) for logarithm in logarithms]
    in_blob_order = [lagrange[index] for index in (0, 2, 1, 3)]
    g2 = [G2.compress(bls.multiply(bls.G2, power)) for power in (1, tau)]

    def setup(g1):
        return "\n".join(["4", "2", *(point.hex() for point in g1 + g2)]).encode()

    assert Table.build(setup(lagrange), 0).msm([0, 1]) == in_blob_order[1]
    with pytest.raises(ValueError, match="order"):
        Table.build(setup(in_blob_order), 0)


@pytest.mark.parametrize("name", ["bases.bin", "symbolic", "hard"])
def test_a_table_never_replaces_its_bases(name, bases, tmp_path):
    path, contents = tmp_path / "bases.bin", b"".join(bases.encoded)
    path.write_bytes(contents)
    (tmp_path / "symbolic").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    for write in (
        lambda target: Table.generate(path, target, 0),
        lambda target: Table.generate(path, target, 0, shard=(0, 2), points=4),
        Table.build(path, 0).save,
        Table.generate(path, tmp_path / "table.fxb", 0).save,
    ):
        with pytest.raises(ValueError, match="bases"):
            write(tmp_path / name)
        assert (tmp_path / name).read_bytes() == contents
        write(tmp_path / "other.fxb")


def test_a_file_that_is_no_table_is_replaced_only_by_force(bases, table, tmp_path):
    path = tmp_path / "circuit.zkey"
    for write in (
        lambda **how: table.save(path, **how),
        lambda **how: Table.generate(bases.encoded, path, 0, **how),
        lambda **how: Table.generate(bases.encoded, path, 0, shard=(0, 2), **how),
    ):
        path.write_bytes(b"zkey")
        with pytest.raises(FileExistsError, match=r"circuit\.zkey: this file is not a table"):
            write()
        assert path.read_bytes() == b"zkey"
        write(force=True)
        write()
        assert Table.open(path).msm([1]) == bases.encoded[0]


def test_a_mapped_file_may_be_replaced_but_not_changed(bases, tmp_path):
    path, other = tmp_path / "table.fxb", tmp_path / "other.fxb"
    replaced = Table.generate(bases.encoded[:50], path, 0)
    changed = Table.generate(bases.encoded[:50], path, 0)
    Table.generate(bases.encoded[50:100], other, 0)
    path.write_bytes(other.read_bytes())
    assert replaced.msm([1, 2]) == bases.sum([1, 2])
    for call in (lambda: changed.msm([1, 2]), lambda: changed.sum_of([1]), lambda: changed.save(other)):
        with pytest.raises(ValueError, match=r"table\.fxb: .* changed in place"):
            call()


def test_bad_bases_are_named(bases, tmp_path):
    outside_subgroup = (4 | 1 << 383).to_bytes(48)
    with pytest.raises(ValueError, match=r"points\[2\].*subgroup"):
        Table.build([*bases.encoded[:2], outside_subgroup], 0)
    with pytest.raises(ValueError, match="base 1 has 47 bytes"):
        Table.build([bases.encoded[0], bytes(47)], 0)
    with pytest.raises(TypeError, match="base 0: expected bytes, not str"):
        Table.build([bases.encoded[0].hex()], 0)
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        Table.build(tmp_path / "absent.txt", 0)


def test_bad_files_are_named(table, tmp_path):
    path = tmp_path / "table.fxb"
    with pytest.raises(FileNotFoundError, match=r"table\.fxb"):
        Table.open(path)
    with pytest.raises(FileNotFoundError):
        table.save(tmp_path / "absent" / "table.fxb")
    table.save(path)
    path.write_bytes(path.read_bytes()[:-8] + bytes(8))
    with pytest.raises(ValueError, match=r"table\.fxb: the table is damaged"):
        Table.open(path)
    with pytest.raises(TypeError, match="save it"):
        pickle.dumps(table)


def test_a_shard_holds_its_slice(bases, table, tmp_path):
    shard = Table.generate(bases.encoded, tmp_path / "shard.fxb", 0, shard=(1, 3))
    place = fixbase.Shard(index=1, count=3, first_base=33, total_bases=101, whole_digest=table.bases_digest)
    assert (shard.shard, shard.layout.points) == (place, 34)
    assert shard.msm([7]) == bases.sum([0] * 33 + [7])


def test_the_plan_is_what_is_built(table, bases):
    plan = fixbase.plan(101, "256KiB")
    assert plan == fixbase.plan(101, 256 << 10, window=None)
    assert plan.chosen.layout == table.layout
    assert all(other.layout.table_bytes <= 256 << 10 for other in (plan.chosen, *plan.runners_up))
    forced = Table.build(bases.encoded, "1MB", method="bgmw", window=8, rows=4, glv=False).layout
    assert (forced.method, forced.window, forced.rows, forced.glv) == ("bgmw", 8, 4, False)


@pytest.mark.parametrize(
    ("budget", "options", "kind", "message"),
    [
        ("64 XB", {}, ValueError, "budget: `64 XB`"),
        (-1, {}, ValueError, "budget: .* negative"),
        (1.5, {}, TypeError, "budget: "),
        (100, {}, ValueError, "too small"),
        (0, {"scratch": 1}, ValueError, "scratch budget"),
        (0, {"curve": "p256"}, ValueError, "p256.*the choices are"),
        (0, {"method": "fast"}, ValueError, "the choices are"),
        (0, {"window": "8"}, TypeError, "window: "),
        (0, {"widow": 8}, TypeError, "unexpected keyword argument 'widow'"),
        (0, {"threads": 0}, ValueError, "threads: "),
    ],
)
def test_bad_options_are_named(budget, options, kind, message, bases):
    with pytest.raises(kind, match=message):
        Table.build(bases.encoded, budget, **options)
