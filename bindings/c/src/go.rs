//! The functions of `ckzg_go.h`.

use std::ffi::c_int;

use fixbase_kzg::{Bytes48, Cell};
use fixbase_replacement::ckzg::{self, G1_POINTS, G2_POINTS};
use fixbase_replacement::{Loading, Stray, Tables, Threads};

use crate::ckzg::{Handle, load, loaded, recover, ret};
use crate::kzg::{Extension, known_cells};
use crate::pointers::{In, Out};

/// go-eth-kzg has no such parameter. With 8, twice the memory makes cell proofs a tenth quicker, and
/// a start from the cache half as quick.
const PRECOMPUTE: u64 = 7;

const G1_BYTES: usize = G1_POINTS * 48;
const SETUP_BYTES: usize = 2 * G1_BYTES + G2_POINTS * 96;

#[unsafe(no_mangle)]
extern "C" fn fixbase_go_load(out: Out<Handle>, points: In<[u8; SETUP_BYTES]>, threads: usize) -> c_int {
    load(out, || {
        let threads: Threads = Threads::from_env().map_or_else(|| Threads::new(threads), Ok)?;
        let loading = Loading {
            library: "go-eth-kzg",
            budget: ckzg::budget(PRECOMPUTE),
            threads,
            tables: Tables::Prepared,
        };
        let Some(points) = points.given() else { return Ok(loading.mainnet()?) };
        let (g1, g2) = points.one("points")?.split_at(2 * G1_BYTES);
        Ok(loading.points(&g1[..G1_BYTES], &g1[G1_BYTES..], g2)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_go_limit(out: Out<Handle>, s: In<Handle>, threads: usize) -> c_int {
    load(out, || Ok(loaded(&s)?.on_at_most(threads)?))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_go_recover(
    cells: Out<Cell>,
    proofs: Out<Bytes48>,
    cell_indices: In<u64>,
    known: In<Cell>,
    count: u64,
    s: In<Handle>,
) -> c_int {
    ret(|| {
        let extension = Extension::new(&cells, &proofs, 1)?;
        recover(extension, known_cells(&cell_indices, &known, count)?, &s, Stray::Truncated)
    })
}
