#![no_main]

mod inputs;

use fixbase_formats::{read_sidecars};
use fixbase_formats::read_blobs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A blob is far longer than a fuzzer's inputs, so two bytes stand for long runs of hex.
    let (mut file, mut runs) = (Vec::new(), 0);
    for &byte in bytes {
        match byte {
            b'@' | b'$' if runs < 4 => {
                file.resize(file.len() + if byte == b'@' { 262_144 } else { 131_072 }, b'1');
                runs += 1;
            }
            _ => file.push(byte),
        }
    }
    for sidecars in inputs::inputs(&file).flat_map(|input| read_sidecars(&input)) {
        assert!(!sidecars.is_empty());
    }
    for blobs in inputs::inputs(&file).flat_map(|input| read_blobs(&input)) {
        assert!(!blobs.is_empty());
        assert!(blobs.iter().all(|blob| blob.bytes().iter().step_by(32).all(|&top| top <= 0x73)));
    }
});
