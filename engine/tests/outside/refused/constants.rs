//! Declarations with one mistake each.

use fixbase::Group;
use fixbase::extend::{Constants, Custom, Declare, hex};

/// y² = x³ + 3 over the integers modulo 7 has 13 points.
const GOOD: Constants = Constants {
    prime: hex("7"),
    a: hex("0"),
    b: hex("3"),
    generator: [hex("1"), hex("2")],
    order: hex("d"),
    cofactor: hex("1"),
};

macro_rules! declare {
    ($name:literal, $bytes:literal, $constants:expr) => {{
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Mine {}

        impl Declare for Mine {
            type CoordinateBytes = [u8; $bytes];
            type ScalarBytes = [u8; 32];

            const NAME: &str = $name;
            const CONSTANTS: Constants = $constants;
        }
        println!("{}", Custom::<Mine>::NAME);
    }};
}

fn main() {
    declare!("good", 32, GOOD);
    declare!("composite", 32, Constants { order: hex("9"), ..GOOD });
    declare!("off-curve", 32, Constants { b: hex("4"), ..GOOD });
    declare!("too-wide", 40, GOOD);
    declare!("a name with spaces", 32, GOOD);
}
