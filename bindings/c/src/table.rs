//! The tables and MSMs of `fixbase.h`.

use std::ffi::{c_char, c_int};
use std::fmt::Display;
use std::path::Path;

use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Encoding};
use fixbase_replacement::Threads;

use crate::error::{Error, Result, Status, guard};
use crate::options::Options;
use crate::pointers::{In, Out, Owned};

/// `fixbase_table`.
struct Table {
    table: AnyTable,
    threads: Threads,
}

/// `fixbase_layout`.
#[repr(C)]
struct Layout {
    points: u64,
    table_bytes: u64,
    curve: [u8; 32],
    description: [u8; 128],
}

impl From<&fixbase::Layout> for Layout {
    fn from(layout: &fixbase::Layout) -> Self {
        let (points, table_bytes) = (layout.points() as u64, layout.table_bytes());
        Self { points, table_bytes, curve: string(layout.curve()), description: string(layout) }
    }
}

/// As much of `text` as leaves room for a zero at the end.
fn string<const N: usize>(text: impl Display) -> [u8; N] {
    let mut array = [0; N];
    array[..N - 1].iter_mut().zip(text.to_string().bytes()).for_each(|(place, byte)| *place = byte);
    array
}

/// A `fixbase_encoding`. C may pass any integer for one.
fn read_encoding(number: c_int) -> Result<Encoding> {
    match number {
        0 => Ok(Encoding::Compressed),
        1 => Ok(Encoding::Uncompressed),
        2 => Ok(Encoding::Coordinates),
        _ => Err(Error::argument("encoding", format_args!("{number} is no fixbase_encoding"))),
    }
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_curve_sizes(
    point_bytes: Out<usize>,
    scalar_bytes: Out<usize>,
    curve: In<c_char>,
    encoding: c_int,
) -> Status {
    guard(|| {
        let (points, scalars) = (point_bytes.one("point_bytes")?, scalar_bytes.one("scalar_bytes")?);
        let curve: AnyCurve = curve.parse("curve")?;
        points.set(curve.point_bytes(read_encoding(encoding)?));
        scalars.set(curve.scalar_bytes());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_plan<'a>(
    layout: Out<Layout>,
    curve: In<c_char>,
    points: usize,
    options: In<'a, Options<'a>>,
) -> Status {
    guard(|| {
        let plan = Options::read(&options)?.table_builder(curve.parse("curve")?)?.plan(points)?;
        layout.one("layout")?.set(plan.chosen().layout().into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_build<'a>(
    table: Out<Owned<Table>>,
    curve: In<c_char>,
    encoding: c_int,
    bases: In<u8>,
    bases_bytes: usize,
    options: In<'a, Options<'a>>,
) -> Status {
    make(table, options, |options, threads| {
        let (curve, bases) = (curve.parse("curve")?, bases.many("bases", bases_bytes as u64)?);
        let builder = options.table_builder(curve)?;
        let bases = AnyPoints::decode(curve, read_encoding(encoding)?, bases)?;
        threads.run(|| Ok(builder.build_any(&bases)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_load<'a>(
    table: Out<Owned<Table>>,
    path: In<c_char>,
    options: In<'a, Options<'a>>,
) -> Status {
    open(table, path, options, |path| AnyTable::load(path))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_map<'a>(
    table: Out<Owned<Table>>,
    path: In<c_char>,
    options: In<'a, Options<'a>>,
) -> Status {
    // SAFETY: the header asks of the caller what `map` does.
    open(table, path, options, |path| unsafe { AnyTable::map(path) })
}

fn open<'a>(
    table: Out<Owned<Table>>,
    path: In<c_char>,
    options: In<'a, Options<'a>>,
    read: fn(&Path) -> std::result::Result<AnyTable, fixbase::Error>,
) -> Status {
    make(table, options, |options, _| {
        let table = read(path.path("path")?)?;
        let builder = options.table_builder(table.curve())?;
        Ok(table.with_settings_of(&builder)?)
    })
}

/// Hands a table to C, or null if there is an error.
fn make<'a>(
    table: Out<Owned<Table>>,
    options: In<'a, Options<'a>>,
    source: impl FnOnce(&Options, &Threads) -> Result<AnyTable>,
) -> Status {
    guard(|| {
        let handle = table.one("table")?;
        handle.set(Owned::NULL);
        let options = Options::read(&options)?;
        let threads = options.start_threads()?;
        handle.set(Owned::new(Table { table: source(options, &threads)?, threads }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_save(table: In<Table>, path: In<c_char>) -> Status {
    guard(|| Ok(table.one("table")?.table.save(path.path("path")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_layout(layout: Out<Layout>, table: In<Table>) -> Status {
    guard(|| {
        layout.one("layout")?.set(table.one("table")?.table.layout().into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_table_free(table: Owned<Table>) {
    table.free();
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_msm(
    sum: Out<u8>,
    sum_bytes: usize,
    encoding: c_int,
    table: In<Table>,
    first_base: usize,
    byte_order: c_int,
    scalars: In<u8>,
    scalars_bytes: usize,
) -> Status {
    guard(|| {
        let scalars = read_scalars(byte_order, &scalars, scalars_bytes)?.at(first_base);
        table.one("table")?.msm(&sum, sum_bytes, encoding, scalars)
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_msm_secret(
    sum: Out<u8>,
    sum_bytes: usize,
    encoding: c_int,
    table: In<Table>,
    first_base: usize,
    byte_order: c_int,
    scalars: In<u8>,
    scalars_bytes: usize,
) -> Status {
    guard(|| {
        let scalars = read_scalars(byte_order, &scalars, scalars_bytes)?.at(first_base);
        table.one("table")?.msm(&sum, sum_bytes, encoding, scalars.secret())
    })
}

/// Scalars in a `fixbase_byte_order`.
fn read_scalars<'a>(byte_order: c_int, scalars: &In<'a, u8>, scalars_bytes: usize) -> Result<AnyScalars<'a>> {
    let bytes = scalars.many("scalars", scalars_bytes as u64)?;
    match byte_order {
        0 => Ok(AnyScalars::little_endian(bytes)),
        1 => Ok(AnyScalars::big_endian(bytes)),
        16 => Ok(AnyScalars::little_endian(bytes).reduced()),
        17 => Ok(AnyScalars::big_endian(bytes).reduced()),
        _ => Err(Error::argument("byte_order", format_args!("{byte_order} is no fixbase_byte_order"))),
    }
}

impl Table {
    fn msm(&self, sum: &Out<u8>, sum_bytes: usize, encoding: c_int, scalars: AnyScalars) -> Result {
        let (Self { table, threads }, encoding) = (self, read_encoding(encoding)?);
        let width = table.curve().point_bytes(encoding);
        if sum_bytes < width {
            return Err(Error::argument(
                "sum_bytes",
                format_args!("{sum_bytes}, but this point takes {width}"),
            ));
        }
        let sum = sum.many("sum", width as u64)?;
        let point = threads.run(|| table.msm_any(scalars).map_err(Error::from))?;
        sum.fill([&point.encode(encoding)]);
        Ok(())
    }
}
