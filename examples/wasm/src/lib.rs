//! The exports that `fixbase.js` drives. It writes a call's arguments, makes the call, and reads its results.

mod calls;

use std::cell::RefCell;
use std::mem::take;

use fixbase_kzg::Kzg;

use crate::calls::List;

thread_local! {
    static KZG: RefCell<Option<Kzg>> = const { RefCell::new(None) };
    static ARGUMENTS: RefCell<Vec<List>> = const { RefCell::new(Vec::new()) };
    static RESULTS: RefCell<List> = const { RefCell::new(Vec::new()) };
}

/// Starts an argument. The first is the name of the call.
#[unsafe(no_mangle)]
extern "C" fn argument() {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push(Vec::new()));
}

/// Adds `length` bytes to the last argument, for the host to fill.
#[unsafe(no_mangle)]
extern "C" fn item(length: usize) -> *mut u8 {
    let mut item = vec![0; length];
    let start = item.as_mut_ptr();
    ARGUMENTS.with_borrow_mut(|arguments| arguments.last_mut().expect("an argument").push(item));
    start
}

/// Gives the number of results, or −1 if the one result is the message of an error.
#[unsafe(no_mangle)]
extern "C" fn call() -> isize {
    let arguments = ARGUMENTS.with_borrow_mut(take);
    let outcome = KZG.with_borrow_mut(|kzg| calls::run(kzg, &arguments));
    let count = outcome.as_ref().map_or(-1, |results| results.len() as isize);
    RESULTS.set(outcome.unwrap_or_else(|error| vec![error.to_string().into()]));
    count
}

#[unsafe(no_mangle)]
extern "C" fn result_start(index: usize) -> *const u8 {
    RESULTS.with_borrow(|results| results[index].as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn result_length(index: usize) -> usize {
    RESULTS.with_borrow(|results| results[index].len())
}
