//! A prepared key, as `docs/format.md` specifies it: the container of a `.zkey`, with tables in its sections.

use std::ops::Range;

use bytemuck::Pod;
use fixbase::file::HEADER_BYTES;
use fixbase::{AnyCurve, AnyTable, Kernel, TableInfo};
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;

use super::points::{self, codec};
use super::sections::{Circuit, Opened};
use super::zkey;
use crate::math::{Basis, Curve, Matrix, Queries, Query};

pub const FORMAT: &str = "fxpk";
pub const VERSION: u32 = 1;

/// The sections of the terms and the factors of A, and of B.
pub const MATRICES: [[u32; 2]; 2] = [[11, 12], [13, 14]];
/// The section of the rows that a quotient by derivatives keeps. Without it, H is the `.zkey`'s.
pub const KEPT_ROWS: u32 = 15;
/// The bare table of a query has this much higher a section than its own, which is the `.zkey`'s.
pub const BARE: u32 = 20;

/// The same for the query's weighted sums.
pub const WEIGHTED: u32 = 30;

/// Opens the table in a part of the key's file.
pub type OpenTable<'a> = &'a dyn Fn(Curve, Range<u64>) -> Result<AnyTable>;

/// Where a table's header stands in a section that starts at `start`.
pub fn aligned(start: u64) -> u64 {
    start.next_multiple_of(HEADER_BYTES as u64)
}

pub fn read(input: &Input, open_table: OpenTable) -> Result<(Circuit, Queries)> {
    let (key, verifier) = Opened::new(input, FORMAT, VERSION)?;
    let Opened { file, header, curve } = &key;
    let damaged = |section: u32| {
        input.refuse(format_args!("the key is damaged: section {section} does not fit its header"))
    };
    let has = |section: u32| file.sections.contains_key(&section);

    let kept = has(KEPT_ROWS).then(|| list::<u8>(&key, KEPT_ROWS)).transpose()?;
    let (c_points, h_points, basis) = match kept {
        Some(kept) if kept.len() != header.domain as usize => return Err(damaged(KEPT_ROWS)),
        Some(kept) => {
            let kept = Vec::from_iter(kept.into_iter().map(|byte| byte != 0));
            (
                header.variables,
                kept.iter().filter(|&&is_kept| is_kept).count() as u32,
                Basis::Derivatives(kept),
            )
        }
        None => (header.variables - header.public - 1, header.domain, Basis::Coset),
    };
    let table = |section: u32, group: AnyCurve, points: u32| {
        let Range { start, end } = file.section(section)?;
        let table = open_table(*curve, aligned(start).min(end)..end)
            .map_err(|error| Error::input(format_args!("{}, section {section}", input.name()), error))?;
        (table.curve() == group && table.points() == points as usize)
            .then_some(table)
            .ok_or_else(|| damaged(section))
    };
    let weighted = |section: u32, group: AnyCurve, count: u32| -> Result<AnyTable> {
        let sums = codec(group).decode(Kernel::Scalar, &list(&key, section + WEIGHTED)?);
        let place = format!("section {}", section + WEIGHTED);
        let sums = sums.map_err(|(index, _)| points::damaged(input, &place, group, index))?;
        Ok(table(section, group, count)?.with_weighted_sums(&sums)?)
    };
    let query = |section: u32, group: AnyCurve, points: u32| -> Result<Query> {
        let bare = has(section + BARE).then(|| table(section + BARE, group, points)).transpose()?;
        Ok(Query { table: weighted(section, group, points)?, bare })
    };
    let ([a, b, c, h], g1) = (zkey::SECTIONS, curve.g1());
    let (a, b) = (query(a, g1, header.variables)?, query(b, curve.g2(), header.variables)?);
    let queries =
        Queries { curve: *curve, verifier, a, b, c: query(c, g1, c_points)?, h: weighted(h, g1, h_points)? };

    let [a, b] = MATRICES.map(|[terms, factors]| {
        let matrix = Matrix::checked(
            *curve,
            list(&key, terms)?,
            list(&key, factors)?,
            [header.domain, header.variables],
        );
        matrix.ok_or_else(|| damaged(terms))
    });
    Ok((Circuit { matrices: [a?, b?], quotient: key.quotient(basis)? }, queries))
}

/// Copies the table in a part of a file into memory.
pub fn load_table(input: &Input, curve: Curve, Range { start, end }: Range<u64>) -> Result<AnyTable> {
    let mut header = vec![0; HEADER_BYTES.min((end - start) as usize)];
    input.read_at(start, &mut header)?;
    let layout = *TableInfo::from_header(&header, end - start)?.layout();
    let start = start + HEADER_BYTES as u64;
    let presence = if layout.identities() == 0 { 0 } else { 16 * layout.points().div_ceil(64) };
    AnyTable::from_entries(layout, |body| {
        input.read_at(start, body)?;
        points::check_range(input, start, curve, &body[..body.len() - presence])
    })
}

/// All the values of a section.
pub fn list<T: Pod>(Opened { file, .. }: &Opened, section: u32) -> Result<Vec<T>> {
    let Range { start, end } = file.section(section)?;
    let count = u32::try_from((end - start) / size_of::<T>() as u64).unwrap_or(u32::MAX);
    let start = file.values(section, count, size_of::<T>())?;
    let mut values = bytemuck::zeroed_vec(count as usize);
    file.input.read_at(start, bytemuck::cast_slice_mut(&mut values)).map(|()| values)
}
