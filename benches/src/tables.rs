//! Our side of a race.

use fixbase::{Budget, Builder, Curve, Kernel, Table};

use crate::peers::{Inputs, Peer};

/// A builder for bases that are known to be in the subgroup.
pub fn builder<C: Curve>(kernel: Kernel, table_bytes: u64) -> Builder<C> {
    Table::builder(Budget::table_bytes(table_bytes)).kernel(kernel).trust_bases()
}

/// A job that runs `table` on fresh scalars.
pub fn job<'a, C: Peer>(table: &'a Table<C>, inputs: &'a Inputs<C>) -> impl FnMut(usize) -> C::Point + 'a {
    |counter| table.msm(inputs.scalars(counter)).unwrap()
}
