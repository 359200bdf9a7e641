//! Seeded inputs, hard inputs, and the instances that tests share.

use std::fmt::Debug;
use std::sync::LazyLock;

use fastrand::Rng;
use fixbase_kzg::{BYTES_PER_BLOB, Blob, Budget, Bytes32, Bytes48, Cell, ErrorKind, Kzg, Result, Setup};

pub const MODULUS: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
pub const GENERATOR: &str =
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";

pub const NO_TABLE: Budget = Budget::table_bytes(0);
pub const IDENTITY: Bytes48 = point(0xc0, 0);

/// On the curve, with x = 4, and of an order that is not r.
pub const OUTSIDE_SUBGROUP: Bytes48 = point(0x80, 4);

/// Outside the subgroup in two ways (the second is (0, 2), of order 3), off the curve, with no
/// compression flag, an identity with stray bits, a signed identity, and x above the modulus.
pub const BAD_POINTS: [Bytes48; 7] = [
    OUTSIDE_SUBGROUP,
    point(0x80, 0),
    point(0x80, 1),
    point(0, 4),
    point(0xc0, 1),
    point(0xe0, 0),
    point(0x9f, 4),
];

const fn point(first: u8, last: u8) -> Bytes48 {
    let mut bytes = [0; 48];
    (bytes[0], bytes[47]) = (first, last);
    bytes
}

pub static KZG: LazyLock<Kzg> =
    LazyLock::new(|| Kzg::new(&Setup::mainnet(), Budget::table_bytes(16 << 20)).unwrap());

/// A random blob, with all that [`KZG`] computes from it.
pub struct Proved {
    pub blob: Box<Blob>,
    pub commitment: Bytes48,
    pub proof: Bytes48,
    pub cells: Vec<Cell>,
    pub cell_proofs: Vec<Bytes48>,
}

impl Proved {
    pub fn new(kzg: &Kzg, blob: Box<Blob>) -> Self {
        let commitment = kzg.blob_to_kzg_commitment(&blob).unwrap();
        let proof = kzg.compute_blob_kzg_proof(&blob, &commitment).unwrap();
        let (cells, cell_proofs) = kzg.compute_cells_and_kzg_proofs(&blob).unwrap();
        Self { blob, commitment, proof, cells, cell_proofs }
    }

    /// Asserts that `kzg` computes the same from the blob.
    pub fn assert_repeated_by(&self, kzg: &Kzg) {
        let other = Self::new(kzg, self.blob.clone());
        assert_eq!((other.commitment, other.proof), (self.commitment, self.proof));
        assert!(other.cells == self.cells && other.cell_proofs == self.cell_proofs);
    }
}

/// Two random blobs; then a zero, a constant and a nearly empty one, whose results hold identities.
pub static PROVED: LazyLock<Vec<Proved>> = LazyLock::new(|| {
    let mut sparse = constant_blob(scalar(0));
    sparse[BYTES_PER_BLOB - 1] = 1;
    let blobs =
        [random_blob(1), random_blob(2), constant_blob(scalar(0)), constant_blob(minus_one()), sparse];
    blobs.into_iter().map(|blob| Proved::new(&KZG, blob)).collect()
});

pub fn unhex<const N: usize>(text: &str) -> [u8; N] {
    hex::decode(text.trim_start_matches("0x")).unwrap().try_into().unwrap()
}

pub fn scalar(value: u8) -> Bytes32 {
    std::array::from_fn(|index| if index == 31 { value } else { 0 })
}

pub fn minus_one() -> Bytes32 {
    let mut bytes = unhex(MODULUS);
    bytes[31] = 0;
    bytes
}

/// r, 2^255 and 2^256 − 1.
pub fn bad_scalars() -> [Bytes32; 3] {
    [unhex(MODULUS), std::array::from_fn(|index| if index == 0 { 0x80 } else { 0 }), [0xff; 32]]
}

pub fn random_scalar(rng: &mut Rng) -> Bytes32 {
    std::array::from_fn(|index| if index == 0 { rng.u8(..0x73) } else { rng.u8(..) })
}

pub fn random_blob(seed: u64) -> Box<Blob> {
    let mut rng = Rng::with_seed(seed);
    (0..4096).flat_map(|_| random_scalar(&mut rng)).collect::<Vec<_>>().try_into().unwrap()
}

pub fn constant_blob(scalar: Bytes32) -> Box<Blob> {
    scalar.repeat(4096).try_into().unwrap()
}

/// The specification's form of a check, in which a false proof is no error.
pub fn verdict(check: Result<()>) -> Result<bool> {
    match check {
        Err(error) if error.kind() == ErrorKind::FalseProof => Ok(false),
        check => check.map(|()| true),
    }
}

/// Asserts an error of this kind, whose message holds every one of `parts`.
#[track_caller]
pub fn assert_error<T: Debug>(result: Result<T>, kind: ErrorKind, parts: &[&str]) {
    let error = result.unwrap_err();
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{parts:?} are not all in: {error}");
    assert_eq!(error.kind(), kind, "{error}");
}

#[track_caller]
pub fn refused<T: Debug>(result: Result<T>, message: &str) {
    assert_error(result, ErrorKind::Input, &[message]);
}
