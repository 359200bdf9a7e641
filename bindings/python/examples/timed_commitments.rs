//! The Rust side of `benches/commitment.py`. Its arguments are the threads and the budget in bytes.
//! For each blob on stdin it writes the commitment, and then the seconds taken as an `f64`.

use std::error::Error;
use std::io::{self, Read, Write};
use std::time::Instant;

use fixbase_kzg::{BYTES_PER_BLOB, Budget, Kzg, Setup, Work};

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| std::env::args().nth(index).ok_or("usage: timed_commitments THREADS BUDGET");
    let (threads, budget) = (argument(1)?.parse()?, Budget::table_bytes(argument(2)?.parse()?));
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let builder = Kzg::builder(&Setup::mainnet(), budget).only(Work::Commitments).prepared();
    let kzg = if threads == 1 { builder.single_threaded() } else { builder }.build()?;

    let (mut blob, mut stdout) = ([0; BYTES_PER_BLOB], io::stdout());
    while io::stdin().read_exact(&mut blob).is_ok() {
        let start = Instant::now();
        let commitment = kzg.blob_to_kzg_commitment(&blob)?;
        let seconds = start.elapsed().as_secs_f64();
        stdout.write_all(&[&commitment[..], &seconds.to_le_bytes()].concat())?;
        stdout.flush()?;
    }
    Ok(())
}
