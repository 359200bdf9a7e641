//! Bytes that may be a secret's, and so are wiped when they are freed.

use std::io;

use zeroize::Zeroizing;

pub(crate) type Wiped = Zeroizing<Vec<u8>>;

/// Appends `bytes`. A `Vec` that grew by itself would leave a copy behind.
pub(crate) fn append(buffer: &mut Wiped, bytes: &[u8]) -> io::Result<()> {
    if buffer.capacity() - buffer.len() < bytes.len() {
        let mut larger = Wiped::default();
        larger.try_reserve_exact((buffer.len() + bytes.len()).next_power_of_two())?;
        larger.extend_from_slice(buffer);
        *buffer = larger;
    }
    buffer.extend_from_slice(bytes);
    Ok(())
}
