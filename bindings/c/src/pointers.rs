//! A caller's pointers, and every use of them.
//!
//! Each pointer has come through a function of the headers, since the fields are private. Its caller has
//! promised that it is null, or valid for the whole call and for as many items as the header says.
//! The methods rest on that promise, and refuse what can be seen to break it.

use std::ffi::{CStr, OsStr, c_char};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::str::FromStr;
use std::{iter, slice};

use crate::error::{Error, Result};

/// No array is this large. A count that implies one has overflowed, or was negative.
const TOO_MANY_BYTES: u64 = if usize::BITS < 64 { isize::MAX as u64 } else { 1 << 46 };

/// `const T *`.
#[repr(transparent)]
pub struct In<'a, T>(*const T, PhantomData<&'a T>);

/// `T *`, for results. They are written last, so they may take the place of the input.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// `T *`, for an argument that a result replaces.
#[repr(transparent)]
pub struct InOut<T>(*mut T);

/// An [`Out`] that has been checked, and its length.
pub struct Room<T>(*mut T, usize);

/// An object that C holds for us, and gives back to be freed.
#[repr(transparent)]
pub struct Owned<T>(*mut T);

/// `FILE *`.
#[repr(transparent)]
pub struct Stream(*mut libc::FILE);

/// The length of an array, unless its address or its size is impossible. An empty one may be anywhere.
fn length<T>(name: &str, start: *const T, count: u64) -> Result<usize> {
    let bytes = count.saturating_mul(size_of::<T>() as u64);
    match count {
        0 => Ok(0),
        _ if start.is_null() => Err(Error::argument(name, "it is null")),
        _ if !start.is_aligned() => Err(Error::argument(name, "it is not aligned")),
        _ if bytes >= TOO_MANY_BYTES || start.addr().checked_add(bytes as usize).is_none() => {
            Err(Error::argument(name, format_args!("no memory holds {count} items")))
        }
        _ => Ok(count as usize),
    }
}

impl<'a, T> In<'a, T> {
    pub fn one(&self, name: &str) -> Result<&'a T> {
        Ok(&self.many(name, 1)?[0])
    }

    /// `count` must be the one that the header ties to this pointer.
    pub fn many(&self, name: &str, count: u64) -> Result<&'a [T]> {
        Ok(match length(name, self.0, count)? {
            0 => &[],
            // SAFETY: the caller's promise, and the checks of `length`.
            length => unsafe { slice::from_raw_parts(self.0, length) },
        })
    }

    /// `None` for a null pointer.
    pub fn given(&self) -> Option<&Self> {
        (!self.0.is_null()).then_some(self)
    }
}

impl<'a> In<'a, c_char> {
    pub fn path(&self, name: &str) -> Result<&'a Path> {
        length(name, self.0, 1)?;
        // SAFETY: the caller's promise, which for a string is that it ends.
        Ok(OsStr::from_bytes(unsafe { CStr::from_ptr(self.0) }.to_bytes()).as_ref())
    }

    /// What this is the name of.
    pub fn parse<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<T> {
        self.path(name)?.to_string_lossy().parse().map_err(|error| Error::argument(name, error))
    }
}

impl<T> Out<T> {
    pub fn one(&self, name: &str) -> Result<Room<T>> {
        self.many(name, 1)
    }

    /// `count` must be the one that the header ties to this pointer.
    pub fn many(&self, name: &str, count: u64) -> Result<Room<T>> {
        Ok(Room(self.0, length(name, self.0, count)?))
    }

    /// As [`many`](Self::many), where null means that the result is not wanted.
    pub fn wanted(&self, name: &str, count: u64) -> Result<Option<Room<T>>> {
        (!self.0.is_null()).then(|| self.many(name, count)).transpose()
    }
}

impl<T: Copy> InOut<T> {
    pub fn get(&self, name: &str) -> Result<T> {
        In(self.0.cast_const(), PhantomData).one(name).copied()
    }

    pub fn set(&self, name: &str, value: T) -> Result {
        Out(self.0).one(name).map(|room| room.set(value))
    }
}

impl<T> Room<T> {
    pub fn set(&self, value: T) {
        assert_eq!(self.1, 1);
        // SAFETY: there is room for one. What was there is not read, and so need not be initialised.
        unsafe { self.0.write(value) }
    }

    /// Copies `runs` in, end to end. They must fill the room exactly.
    pub fn fill<'a>(&self, runs: impl IntoIterator<Item = &'a Vec<T>>)
    where
        T: Copy + 'a,
    {
        let mut filled = 0;
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            assert!(run.len() <= self.1 - filled);
            // SAFETY: the run fits, and a `Vec` of ours cannot overlap the caller's memory.
            unsafe { self.0.add(filled).copy_from_nonoverlapping(run.as_ptr(), run.len()) };
            filled += run.len();
        }
        assert_eq!(filled, self.1);
    }
}

impl<T> Owned<T> {
    pub const NULL: Self = Self(std::ptr::null_mut());

    pub fn new(object: T) -> Self {
        Self(Box::into_raw(object.into()))
    }

    pub fn get(&self) -> Option<&T> {
        // SAFETY: the caller's promise that this is null, or came from `new` and has not been freed.
        unsafe { self.0.as_ref() }
    }

    pub fn free(self) {
        if !self.0.is_null() {
            // SAFETY: as in `get`; and the caller has promised that no other call is using it.
            drop(unsafe { Box::from_raw(self.0) });
        }
    }
}

impl Stream {
    /// The bytes up to the end or to an error.
    pub fn bytes(&self, name: &str) -> Result<impl Iterator<Item = u8>> {
        length(name, self.0.cast::<u8>(), 1)?;
        // SAFETY: the caller's promise, which for a stream is that it is open.
        Ok(iter::from_fn(|| u8::try_from(unsafe { libc::fgetc(self.0) }).ok()))
    }
}
