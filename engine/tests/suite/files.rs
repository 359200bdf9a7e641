//! Table files: whole, damaged, foreign, and from each version of the format.
#![allow(unsafe_code)]

use std::fs;
use std::path::{Path, PathBuf};

use fixbase::ark06::{Bls12_377, Bn254, Bn254G2, Grumpkin, Mnt4_298, Pallas, Vesta};
use fixbase::bls12_381::{G1, G2};
use fixbase::extend::hex;
use fixbase::file::{Draft, Replace};
use fixbase::{Builder, ErrorKind, Method, Registry, Table, TableInfo, TableView};

use crate::oracle::{Bases, Oracle, Random, kernels, on_threads};
use crate::ways::{builders, unlimited};

crate::on_every_group!(every_method_survives_a_file, the_bytes_are_the_same_on_any_kernel_and_threads);

fn map<C: Oracle>(path: &Path) -> Result<Table<C>, fixbase::Error> {
    // SAFETY: no test changes a file in place during a call.
    unsafe { Table::map(path) }
}

/// A file's bytes, at a multiple of 8.
fn words_of(path: &Path) -> Vec<u64> {
    bytemuck::pod_collect_to_vec(&fs::read(path).unwrap())
}

pub fn bytes_of<C: Oracle>(table: &Table<C>) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_to(&mut bytes).unwrap();
    bytes
}

/// Checks a sum on the file, opened in each of the four ways.
fn check_file<C: Oracle>(path: &Path, bases: &Bases<C>) {
    let scalars = Random::new(1).scalars::<C>(bases.points.len());
    let expected = bases.sum(&scalars);
    let unaligned = [&[0], &fs::read(path).unwrap()[..]].concat();
    for table in [Table::<C>::load(path), map(path), Table::from_bytes(&unaligned[1..])] {
        let mut table = table.unwrap();
        for kernel in kernels() {
            table = table.with_kernel(kernel).unwrap();
            assert!(table.msm(&scalars).unwrap() == expected, "{table:?}");
        }
    }
    let (file, scalars) = (words_of(path), scalars.iter().map(C::bytes).collect::<Vec<_>>());
    let view = TableView::<C>::new(bytemuck::cast_slice(&file)).unwrap();
    for scratch in [400, 1024, 9000] {
        let sum = view.msm(&scalars, &mut vec![0xff; scratch][1..]).unwrap();
        assert_eq!(sum.as_ref(), C::compressed(&expected), "{view:?} in {scratch} bytes");
    }
}

fn every_method_survives_a_file<C: Oracle>() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), Bases::<C>::random(7));
    let path = folder.path().join("table.fxb");
    let compressed = bases.logs.iter().flat_map(|log| C::compressed(&C::times_generator(log)));
    let digest = blake3::hash(&compressed.collect::<Vec<_>>());
    for builder in builders::<C>(7, 4 << 20) {
        let table = builder.build(&bases.points).unwrap();
        table.save(&path).unwrap();
        assert!(fs::read(&path).unwrap() == bytes_of(&table), "{table:?}");
        let info = TableInfo::read(&path).unwrap();
        assert_eq!((info.layout(), info.bases_digest()), (table.layout(), digest.into()));
        check_file(&path, &bases);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft is left behind");
}

fn the_bytes_are_the_same_on_any_kernel_and_threads<C: Oracle>() {
    let bases = Bases::<C>::random(11);
    for builder in builders::<C>(11, 1 << 20) {
        let builder = builder.clone().layout(*builder.plan(11).unwrap().chosen().layout());
        let expected = bytes_of(&builder.clone().single_threaded().build(&bases.points).unwrap());
        for kernel in kernels() {
            let table = on_threads(3, || builder.clone().kernel(kernel).build(&bases.points).unwrap());
            assert!(bytes_of(&table) == expected, "{table:?}");
        }
    }
}

pub fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/v1").join(name).with_extension("fxb")
}

/// A golden file opens, and `builder` still writes its very bytes.
fn check_golden<C: Oracle>(name: &str, builder: Builder<C>) {
    let bases = Bases::<C>::new([5, 0, -77].map(C::int).to_vec());
    check_file(&golden(name), &bases);
    assert!(bytes_of(&builder.build(&bases.points).unwrap()) == fs::read(golden(name)).unwrap(), "{name}");
}

fn shaped<C: Oracle>(method: Method, window: u32, rows: u32, glv: bool) -> Builder<C> {
    unlimited::<C>().method(method).window(window).rows(rows).glv(glv).edwards(false)
}

#[test]
fn the_golden_files_of_version_1_open() {
    check_golden::<G1>("g1-bare", shaped(Method::Bare, 4, 1, true));
    check_golden::<G1>("g1-bgmw", shaped(Method::Bgmw, 5, 4, false));
    check_golden::<G1>("g1-lfg", shaped(Method::Lfg, 6, 2, true));
    check_golden::<G1>("g1-lookup", shaped(Method::Lookup, 3, 2, true));
    check_golden::<G1>("g1-pairs", shaped(Method::Pairs, 8, 32, false).chunks(1));
    check_golden::<G2>("g2-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Bls12_377>("bls12-377-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Bls12_377>("bls12-377-edwards", shaped(Method::Bgmw, 5, 2, false).edwards(true));
    check_golden::<Bn254>("bn254-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Bn254G2>("bn254-g2-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Grumpkin>("grumpkin-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Mnt4_298>("mnt4-298-bgmw", shaped(Method::Bgmw, 5, 2, false));
    check_golden::<Pallas>("pallas-bgmw", shaped(Method::Bgmw, 5, 2, true));
    check_golden::<Vesta>("vesta-bgmw", shaped(Method::Bgmw, 5, 2, true));
}

#[test]
fn the_golden_files_of_version_2_open_and_are_as_the_manual_says() {
    let logs = (0..70).map(|base| {
        G1::int([(0, 5), (3, -77), (65, 9)].iter().find(|kept| kept.0 == base).map_or(0, |kept| kept.1))
    });
    let bases = Bases::<G1>::new(logs.collect());
    let golden = |name| golden("").with_file_name("v2").join(name);
    for (name, builder) in [
        ("g1-bgmw.fxb", shaped::<G1>(Method::Bgmw, 5, 2, true)),
        ("g1-subsets.fxb", shaped(Method::Subsets, 2, 1, false)),
    ] {
        check_file(&golden(name), &bases);
        assert!(
            bytes_of(&builder.build(&bases.points).unwrap()) == fs::read(golden(name)).unwrap(),
            "{name}"
        );
    }
    let file = fs::read(golden("g1-subsets.fxb")).unwrap();
    assert_eq!(file[8..16], [2, 0, 0, 0, 115, 0, 0, 0]);
    assert_eq!((file[32], file[40], file[41], &file[123..131]), (70, 5, 2, &67_u64.to_le_bytes()[..]));
    let entries = [5, -77, -72, 9]
        .map(|log| G1::affine(&G1::times_generator(&G1::int(log))))
        .map(|entry| [entry.x.l, entry.y.l]);
    assert_eq!(
        file[4096..],
        *bytemuck::cast_slice::<_, u8>(
            &[entries.as_flattened().as_flattened(), &[0b1001, 0, 0b10, 2]].concat()
        )
    );
}

#[test]
fn the_golden_files_of_version_3_open_and_are_as_the_manual_says() {
    check_golden::<G1>("../v3/g1-cosets", shaped(Method::Cosets, 16, 15, false));
    check_golden::<Bn254>("../v3/bn254-cosets", shaped(Method::Cosets, 14, 17, false));
    let file = fs::read(golden("../v3/g1-cosets")).unwrap();
    assert_eq!((file[8], file[12], &file[40..44]), (3, 115, &[6, 16, 15, 0][..]));
    // The first two rows take two extra bits each, so the second starts at bit 18.
    let factors = [1, 1 + (1 << 17), 1 - (2 << 17), 1 - (1 << 17), 1 << 18];
    let entries = factors.map(|factor| G1::affine(&G1::times_generator(&G1::int(5 * factor))));
    let words = entries.map(|entry| [entry.x.l, entry.y.l]);
    assert!(file[4096..].starts_with(bytemuck::cast_slice(words.as_flattened())));
}

/// `engine/tests/outside` declares these curves, and sums on their tables.
#[test]
fn the_header_of_a_custom_curve_is_read_with_no_type_and_is_as_the_manual_says() {
    let (path, wide) = (golden("../v3/secp256k1-bgmw"), golden("../v3/wide-cosets"));
    let (file, info) = (fs::read(&path).unwrap(), TableInfo::read_checked(&path).unwrap());
    assert_eq!(info.layout().to_string(), "bgmw, window 5, 2 rows, GLV");
    assert_eq!(TableInfo::read_checked(wide).unwrap().layout().to_string(), "cosets, window 16, 23 rows");
    assert_eq!(info.to_header(), file[..4096]);
    assert_eq!(file[8..16], *bytemuck::bytes_of(&[3_u32, 115 + 336]));
    let prime = hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
    assert_eq!(file[131..][..3 * 48], *bytemuck::bytes_of(&[prime, hex("0"), hex("7")]));
    assert_eq!(refusal(&file).0, ErrorKind::Foreign);

    let forged = |place: usize, flipped: u8| {
        let mut file = file.clone();
        file[place] ^= flipped;
        let digest = blake3::hash(&file[..467]);
        file[467..499].copy_from_slice(digest.as_bytes());
        TableInfo::from_header(&file, file.len() as u64).map_err(|error| error.kind())
    };
    assert_eq!(forged(16, 2), Ok(info), "the name is only a label");
    // An earlier version, names that cannot be shown, and each constant at both ends.
    let constants = (131..467).step_by(48).flat_map(|start| [(start, 1), (start, 2), (start + 47, 0x80)]);
    for (place, flipped) in [(8, 1), (16, 0x60), (17, 0x80)].into_iter().chain(constants) {
        assert_eq!(forged(place, flipped), Err(ErrorKind::Format), "{flipped:#x} at {place}");
    }
}

#[test]
fn a_file_is_laid_out_as_the_manual_says() {
    let file = fs::read(golden("g1-bgmw")).unwrap();
    assert_eq!(&file[..32], b"\x89FIXBASE\x01\0\0\0\x6b\0\0\0bls12-381-g1\0\0\0\0");
    assert_eq!(file[32..50], [3, 0, 0, 0, 0, 0, 0, 0, 1, 5, 4, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(file[50..58], (3 * 4 * 96_u64).to_le_bytes());
    assert_eq!(file[90..122], *blake3::hash(&file[4096..]).as_bytes());
    assert_eq!(file[123..155], *blake3::hash(&file[..123]).as_bytes());
    // Row 1 of base 2 is 2^stride times −77·G, and the stride is 5·⌈51/4⌉ bits.
    let entry = G1::affine(&G1::times_generator(&G1::int(-77 << 65)));
    assert_eq!(file[4096 + 9 * 96..][..96], *bytemuck::cast_slice::<_, u8>(&[entry.x.l, entry.y.l]));
}

/// How a file with these bytes is refused. Every way of opening it must agree.
fn refusal(bytes: &[u8]) -> (ErrorKind, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.fxb");
    fs::write(&path, bytes).unwrap();
    let (error, words) = (Table::<G1>::load(&path).unwrap_err(), words_of(&path));
    assert_eq!(map::<G1>(&path).unwrap_err().to_string(), error.to_string());
    let in_memory = TableView::<G1>::new(&bytemuck::cast_slice(&words)[..bytes.len()]).unwrap_err();
    assert_eq!(format!("{}: {in_memory}", path.display()), error.to_string());
    assert_eq!(Table::<G1>::from_bytes(bytes).unwrap_err().to_string(), in_memory.to_string());
    (error.kind(), in_memory.to_string())
}

#[test]
fn any_flipped_bit_is_refused() {
    let file = fs::read(golden("g1-bgmw")).unwrap();
    for place in (0..160).chain((160..file.len()).step_by(97)).chain([4095, 4096, file.len() - 1]) {
        let mut damaged = file.clone();
        damaged[place] ^= 1 << (place % 8);
        assert_eq!(refusal(&damaged).0, ErrorKind::Format, "byte {place}");
    }
}

#[test]
fn a_file_of_the_wrong_length_is_refused() {
    let file = fs::read(golden("g1-bgmw")).unwrap();
    for length in [8, 15, 100, 4095, 4096, file.len() - 96, file.len() - 1] {
        assert!(refusal(&file[..length]).1.contains("cut short"), "{length} bytes");
    }
    assert!(refusal(&[&file[..], &[0]].concat()).1.contains("too long"));
    assert_eq!(refusal(b"").1, "this is not a fixbase table");
    assert_eq!(refusal(&[b'4'; 5000]).1, "this is not a fixbase table");
}

#[test]
fn a_header_with_a_valid_digest_must_still_make_sense() {
    let forged = |place: usize, bytes: &[u8]| {
        let mut file = fs::read(golden("g1-bgmw")).unwrap();
        file[place..][..bytes.len()].copy_from_slice(bytes);
        let digest = blake3::hash(&file[..123]);
        file[123..155].copy_from_slice(digest.as_bytes());
        refusal(&file)
    };
    let later = "the table has format version 4, which needs a later release of fixbase";
    assert_eq!(forged(8, &[4]), (ErrorKind::Foreign, later.into()));
    assert_eq!(forged(16, b"secp256k1\0\0\0").0, ErrorKind::Foreign);
    let nonsense: [(usize, &[u8]); 14] = [
        (8, &[3]),
        (40, &[7]),
        (8, &[2]),
        (40, &[6]),
        (8, &[0]),
        (32, if usize::BITS == 64 { &[0xff; 8] } else { &[0xff; 4] }),
        (40, &[5]),
        (41, &[0]),
        (41, &[25]),
        (42, &[0, 0]),
        (44, &[1]),
        (48, &[2]),
        (49, &[1]),
        (122, &[1]),
    ];
    for (place, bytes) in nonsense {
        assert_eq!(forged(place, bytes).0, ErrorKind::Format, "{bytes:?} at {place}");
    }
}

#[test]
fn a_table_of_another_curve_is_refused_by_name() {
    let expected = (ErrorKind::Foreign, "the table is for bls12-381-g2, not bls12-381-g1".into());
    assert_eq!(refusal(&fs::read(golden("g2-bgmw")).unwrap()), expected);
    assert!(refusal(&fs::read(golden("bls12-377-bgmw")).unwrap()).1.contains("bls12-377"));
}

#[test]
fn what_is_no_file_is_an_error_with_its_path() {
    let (folder, table) = (tempfile::tempdir().unwrap(), Table::<G1>::load(golden("g1-bare")).unwrap());
    for path in [folder.path().to_owned(), folder.path().join("absent/table.fxb")] {
        for error in [Table::<G1>::load(&path).unwrap_err(), table.save(&path).unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Io);
            assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_mapped_table_outlives_the_replacement_of_its_file() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), Bases::<G1>::random(50));
    let (path, scalars) = (folder.path().join("table.fxb"), Random::new(2).scalars::<G1>(50));
    shaped::<G1>(Method::Bgmw, 8, 32, false).build(&bases.points).unwrap().save(&path).unwrap();
    let mapped = map::<G1>(&path).unwrap();
    Table::<G1>::load(golden("g1-bare")).unwrap().save(&path).unwrap();
    assert_eq!(mapped.msm(&scalars).unwrap(), bases.sum(&scalars));
    assert_eq!(map::<G1>(&path).unwrap().points(), 3);
}

#[test]
#[cfg(unix)]
fn a_mapped_table_whose_file_changes_in_place_gives_errors() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), Bases::<G1>::random(60));
    let (path, scalars) = (folder.path().join("table.fxb"), Random::new(2).scalars::<G1>(30));
    let [own, other] = [0, 30].map(|first| {
        bytes_of(&shaped::<G1>(Method::Bgmw, 8, 4, false).build(&bases.points[first..][..30]).unwrap())
    });
    let poked = [&own[..own.len() - 96], &other[own.len() - 96..]].concat();
    let (then, later) = (std::time::UNIX_EPOCH, std::time::UNIX_EPOCH + std::time::Duration::from_secs(1));
    let write = |bytes: &[u8], time| {
        fs::write(&path, bytes).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    };
    // The time alone tells of the first, the header alone of the second, and the size of the others.
    for (bytes, time) in [(&poked[..], later), (&other, then), (&own[..5000], then), (&[], then)] {
        write(&own, then);
        let (table, loaded, mut registry) =
            (map::<G1>(&path).unwrap(), Table::<G1>::load(&path).unwrap(), Registry::new());
        registry.insert(map::<G1>(&path).unwrap());
        assert_eq!(table.msm(&scalars).unwrap(), bases.sum(&scalars));
        write(bytes, time);
        for error in [
            table.msm(&scalars).err(),
            table.msm_split(&scalars, 4).err(),
            table.sum_of(&[29]).err(),
            table.multiples(29, &scalars).err(),
            table.bases(0..30).err(),
            table.save(folder.path().join("copy.fxb")).err(),
            fixbase::msm_many(&[(&loaded, &scalars[..]), (&table, &scalars[..])]).err(),
            registry.msm(&bases.points[..30], &scalars).err(),
        ] {
            let error = error.expect("the file has changed").to_string();
            assert!(
                error.starts_with(path.to_str().unwrap()) && error.contains("changed in place"),
                "{error}"
            );
        }
        assert!(table.write_to(Vec::new()).is_err());
        registry.insert(table);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn only_a_table_or_an_empty_file_is_replaced_unasked() {
    let (folder, table) = (tempfile::tempdir().unwrap(), Table::<G1>::load(golden("g1-bare")).unwrap());
    let (path, whole) = (folder.path().join("circuit.zkey"), bytes_of(&table));
    for old in [&[][..], &whole[..100], &fs::read(golden("bn254-bgmw")).unwrap()] {
        fs::write(&path, old).unwrap();
        table.save(&path).unwrap();
        assert!(fs::read(&path).unwrap() == whole);
    }
    for old in [&b"\n"[..], &whole[..7], &whole[1..], &[0; 5000]] {
        fs::write(&path, old).unwrap();
        let error = table.save(&path).unwrap_err();
        assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::AlreadyExists, "{error}");
        assert!(fs::read(&path).unwrap() == old);
        table.save_replacing(&path, Replace::Anything).unwrap();
        assert!(fs::read(&path).unwrap() == whole);
    }

    let draft = Draft::create(&path, Replace::Table).unwrap();
    fs::write(&path, "came meanwhile").unwrap();
    assert!(draft.publish().is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "came meanwhile");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft is left behind");
}

#[test]
fn a_view_refuses_what_it_cannot_sum() {
    let file = words_of(&golden("g1-bgmw"));
    let view = TableView::<G1>::new(bytemuck::cast_slice(&file)).unwrap();
    assert_eq!(view.msm(&[[1; 32]; 4], &mut [0; 1024]).unwrap_err().kind(), ErrorKind::Length);
    assert_eq!(view.msm(&[[1; 32]; 3], &mut [0; 191]).unwrap_err().kind(), ErrorKind::Budget);

    let mut shifted = vec![0_u64; file.len() + 1];
    let shifted = &mut bytemuck::cast_slice_mut::<_, u8>(&mut shifted)[1..][..8 * file.len()];
    shifted.copy_from_slice(bytemuck::cast_slice(&file));
    assert!(TableView::<G1>::new(shifted).unwrap_err().to_string().contains("multiple of 8"));
}
