//! Collects the scalars of a file, and holds each to the group's order.

use fixbase::AnyCurve;
use fixbase::scalars::Integer;

use crate::wiped::{self, Wiped};

/// So many scalars past the bases are still counted, for the error.
const SURPLUS: usize = 1 << 20;

pub(super) struct Sink {
    pub curve: AnyCurve,
    pub bases: usize,
    reduces: bool,
    /// The scalars so far. Those past the bases are not kept.
    pub count: usize,
    /// Little-endian, end to end.
    pub bytes: Wiped,
}

impl Sink {
    pub fn new(curve: AnyCurve, bases: usize, reduces: bool) -> Self {
        Self { curve, bases, reduces, count: 0, bytes: Wiped::default() }
    }

    /// Takes an integer in little-endian bytes, of which there are no more than a scalar has.
    pub fn push(&mut self, little_endian: &[u8]) -> Result<(), String> {
        let (order, mut integer) = (self.curve.scalar_field(), Integer::default());
        bytemuck::bytes_of_mut(&mut integer)[..little_endian.len()].copy_from_slice(little_endian);
        if !self.reduces && !order.is_above(&integer) {
            let (index, curve) = (self.count, self.curve);
            return Err(format!(
                "scalar {index} is not below the order of {curve}; it may be of another curve, or little-endian \
                 where big-endian is read; --reduce takes it modulo the order"
            ));
        }
        self.count += 1;
        if self.count > self.bases {
            return self.keep_counting(self.count);
        }
        let scalar = order.reduce(&integer);
        wiped::append(&mut self.bytes, &bytemuck::bytes_of(&scalar)[..self.curve.scalar_bytes()])
            .map_err(|error| error.to_string())
    }

    /// Stops at a file of `count` scalars or more, if that is far too many.
    pub fn keep_counting(&self, count: usize) -> Result<(), String> {
        if count > self.bases + SURPLUS {
            Err(self.mismatch(format_args!("{count} or more")))
        } else {
            Ok(())
        }
    }

    /// Refuses a file whose length shows that it has too many.
    pub fn expect_room(&self, count: u64) -> Result<(), String> {
        if count > self.bases as u64 { Err(self.mismatch(count)) } else { Ok(()) }
    }

    pub fn mismatch(&self, count: impl std::fmt::Display) -> String {
        format!("there are {count} scalars, more than the {} bases", self.bases)
    }
}
