//! Memory does not grow with the input. There is one test, since the heap is the whole process's.

#[path = "../../engine/tests/heap/mod.rs"]
mod heap;

use std::fs::File;
use std::io::Write;

use ark_ec::AffineRepr;
use ark_serialize::CanonicalSerialize;
use fixbase::{Budget, Method, Table, bls12_381::G1};
use fixbase_tablegen::{Bases, Generation, Input, Selection, Verification, read_scalars_any};

#[test]
fn memory_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    let [list, table] = ["bases", "table"].map(|name| folder.path().join(name));
    let read = || Bases::<G1>::read(&Input::open(&list)?, Selection::default());
    let mut point = Vec::new();
    ark_bls12_381::G1Affine::generator().serialize_uncompressed(&mut point).unwrap();

    // A block is 2048 bases for each thread.
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    let [few, many] = [1 << 13, 1 << 15].map(|n| {
        std::fs::write(&list, point.repeat(n)).unwrap();
        let builder = Table::builder(Budget::table_bytes(0)).method(Method::Bare);
        let generating =
            heap::peak_of(|| Generation::new(builder, &read().unwrap()).write(&table).unwrap()).1;
        let table = Table::<G1>::load(&table).unwrap();
        generating.max(heap::peak_of(|| Verification::new(&table).bases(&read().unwrap()).run().unwrap()).1)
    });
    assert!(many < few + (1 << 20), "{few} bytes for 2^13 bases, and {many} for 2^15");

    let headers: [&[u8]; 5] = [
        b"",
        b"ptau\x01\0\0\0\x01\0\0\0\x02\0\0\0\xff\xff\xff\xff\xff",
        &[0xff; 8],
        b"4000000000\n65\n",
        b"{\"a\":",
    ];
    for header in headers {
        let mut file = File::create(&list).unwrap();
        file.write_all(header).and_then(|()| file.set_len(1 << 30)).unwrap();
        let input = Input::open(&list).unwrap();
        let all_refuse = || read().is_err() && read_scalars_any(Default::default(), &input, 4096).is_err();
        let (refused, peak) = heap::peak_of(all_refuse);
        assert!(refused && peak < 1 << 20, "{header:?}: {peak} bytes");
    }
}
