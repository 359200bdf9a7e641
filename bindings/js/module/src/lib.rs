//! The exports that `src/instance.ts` drives. It writes a call's name and arguments, makes the call, and reads
//! the result. Each of those is a string of bytes.
//!
//! An instance of the module holds one object, so the host's collector frees a table with its instance.
#![allow(unsafe_code, reason = "for the names of exports alone")]

mod arguments;

mod kzg;
mod table;

use std::cell::RefCell;

use fixbase::AnyTable;

use crate::arguments::Result;
use crate::kzg::Blobs;

enum Object {
    Kzg(Blobs),
    Table(AnyTable),
}

thread_local! {
    static OBJECT: RefCell<Option<Object>> = const { RefCell::new(None) };
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static RESULT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for argument `index`, and drops any later ones. It gives null if the memory cannot grow.
#[unsafe(no_mangle)]
extern "C" fn fixbase_argument(index: usize, length: usize) -> *mut u8 {
    let mut bytes = Vec::new();
    if bytes.try_reserve_exact(length).is_err() {
        return std::ptr::null_mut();
    }
    bytes.resize(length, 0);
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.truncate(index);
        arguments.push(bytes);
        arguments[index].as_mut_ptr()
    })
}

/// Whether the call succeeded. If not, its result is the error's message.
#[unsafe(no_mangle)]
extern "C" fn fixbase_call() -> bool {
    let arguments = ARGUMENTS.take();
    let outcome = OBJECT.with_borrow_mut(|object| run(object, &arguments));
    let succeeded = outcome.is_ok();
    RESULT.set(outcome.unwrap_or_else(|error| error.to_string().into()));
    succeeded
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_result_start() -> *const u8 {
    RESULT.with_borrow(|result| result.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_result_length() -> usize {
    RESULT.with_borrow(Vec::len)
}

/// The first call makes the object, and later ones go to it.
fn run(object: &mut Option<Object>, arguments: &[Vec<u8>]) -> Result<Vec<u8>> {
    let (name, arguments) = arguments.split_first().ok_or("a call needs a name")?;
    let name = str::from_utf8(name)?;
    *object = Some(match (&mut *object, name, arguments) {
        (Some(Object::Kzg(blobs)), ..) => return blobs.call(name, arguments),
        (Some(Object::Table(table)), ..) => return table::call(table, name, arguments),
        (None, "load_kzg", [table_bytes]) => Object::Kzg(Blobs::new(arguments::budget(table_bytes)?)?),
        (None, "open_table", [file]) => Object::Table(AnyTable::from_bytes(file)?),
        (None, "build_table", [curve, encoding, bases, table_bytes]) => {
            Object::Table(table::build(curve, encoding, bases, table_bytes)?)
        }
        _ => return Err(arguments::unknown(name)),
    });
    Ok(Vec::new())
}
