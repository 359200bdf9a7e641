#![no_main]

#[allow(unused)]
#[path = "../../cli/src/ethereum/mod.rs"]
mod ethereum;

use ethereum::{Blobs, Purpose};
use fixbase_formats::{Format, Input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A blob is far longer than a fuzzer's inputs, so some bytes stand for runs of hex.
    let mut file = Vec::new();
    for &byte in bytes {
        match [(b'@', 131_072), (b'$', 65_536), (b'%', 2048), (b'^', 48), (b'&', 32)]
            .iter()
            .find(|run| run.0 == byte)
        {
            Some((_, length)) if file.len() < 1 << 20 => file.resize(file.len() + 2 * length, b'1'),
            _ => file.push(byte),
        }
    }
    let input = Input::from_bytes("input", file);
    if let Ok(sidecars) = ethereum::read(&input, Purpose::Check) {
        let _verdict = ethereum::check_indices(&sidecars);
    }
    for format in [None, Some(Format::Binary), Some(Format::Hex), Some(Format::Json)] {
        let (input, mut blobs) =
            (format.into_iter().fold(input.clone(), Input::with_format), Blobs::default());
        if ethereum::read(&input, Purpose::Commit).and_then(|sidecars| blobs.add(sidecars)).is_ok() {
            assert!(blobs.bytes().iter().all(|blob| blob.iter().step_by(32).all(|&top| top <= 0x73)));
        }
    }
});
