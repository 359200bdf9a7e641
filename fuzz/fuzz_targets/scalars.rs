#![no_main]

mod inputs;

use fixbase_formats::{parse_count, parse_size};
use fixbase_tablegen::{Input, ScalarReader, read_scalars_any};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes) {
        assert!(parse_count(text).ok().is_none_or(|count| parse_size(text).unwrap() == count as u64));
    }
    let (curve, count) = (Default::default(), 1 + bytes.len() % 4);
    let read = |input: Input| read_scalars_any(curve, &input, 64);
    let reduce = |input: Input| {
        ScalarReader::exactly(curve, count).reduced().read(&input).map(|scalars| scalars.to_vec())
    };
    let whole =
        inputs::inputs(bytes).flat_map(reduce).inspect(|scalars| assert_eq!(scalars.len(), 32 * count));
    for scalars in inputs::inputs(bytes).flat_map(read).chain(whole) {
        let hex = |scalar: &[u8]| scalar.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>();
        let text: String = scalars.chunks(32).map(|scalar| format!("0x{}\n", hex(scalar))).collect();
        assert_eq!(read(Input::from_bytes("hex", text.into_bytes())).unwrap(), scalars);
    }
});
