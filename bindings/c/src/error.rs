//! How a call ends: with a status, a message that its thread keeps, and never a panic.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Result<T = ()> = std::result::Result<T, Error>;

/// `fixbase_status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Status {
    Ok,
    BadArgument,
    BadInput,
    FalseProof,
    NoRoom,
    BadFile,
    BadSetup,
    Internal,
}

pub struct Error {
    status: Status,
    message: String,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Turns a panic into an error.
pub fn catch(call: impl FnOnce() -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error::new(Status::Internal, format_args!("a fault in fixbase: {}", text.unwrap_or("a panic"))))
    })
}

/// The body of every exported function that gives a status.
pub fn guard(call: impl FnOnce() -> Result) -> Status {
    let Err(Error { status, message }) = catch(call) else { return Status::Ok };
    // A thread that is ending may have lost its message already.
    let _ =
        MESSAGE.try_with(|last| last.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default()));
    status
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_error() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

impl Error {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn argument(name: &str, cause: impl Display) -> Self {
        Self::new(Status::BadArgument, format_args!("{name}: {cause}"))
    }
}

impl From<fixbase::Error> for Error {
    fn from(error: fixbase::Error) -> Self {
        use fixbase::ErrorKind::*;
        let status = match error.kind() {
            Base | Scalar | Length => Status::BadInput,
            Budget => Status::NoRoom,
            Format | Foreign | Io => Status::BadFile,
            _ => Status::BadArgument,
        };
        Self::new(status, error)
    }
}

impl From<fixbase_kzg::Error> for Error {
    fn from(error: fixbase_kzg::Error) -> Self {
        use fixbase_kzg::ErrorKind::*;
        let status = match error.kind() {
            FalseProof => Status::FalseProof,
            Setup => Status::BadSetup,
            Table => Status::NoRoom,
            _ => Status::BadInput,
        };
        Self::new(status, error)
    }
}

impl From<fixbase_prover::Error> for Error {
    fn from(error: fixbase_prover::Error) -> Self {
        Self::new(Status::BadInput, error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let message = || MESSAGE.with_borrow(|last| last.to_str().unwrap().to_owned());
        assert_eq!(guard(|| panic!("plain")), Status::Internal);
        assert_eq!(message(), "a fault in fixbase: plain");
        assert_eq!(guard(|| panic!("{}", message().replace(' ', "\0"))), Status::Internal);
        assert!(message().ends_with("fixbase:\\0plain"));
    }
}
