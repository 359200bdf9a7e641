//! A prime of 384 bits.

use fixbase::ark06::Any;
use fixbase::{Budget, Table};

fn main() {
    println!("{:?}", Table::<Any<ark_secp384r1::Config>>::build(&[], Budget::table_bytes(0)));
}
