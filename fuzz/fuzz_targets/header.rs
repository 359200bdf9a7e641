#![no_main]

use fixbase::TableInfo;
use fixbase::file::HEADER_BYTES;

/// Where `table_bytes` is among the fields, and their two lengths: without a shard, and with one.
const TABLE_BYTES: usize = 34;
const LENGTHS: [usize; 2] = [107, 163];
/// What each version adds to those lengths.
const VERSIONS: [(u32, usize); 2] = [(1, 0), (2, 8)];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TableInfo::from_header(bytes, bytes.len() as u64);

    // No fuzzer guesses a digest, so the input is also wrapped in a header with a valid one.
    let mut fields = bytes.to_vec();
    let (version, added) = VERSIONS[bytes.len() / 2 % 2];
    fields.resize(LENGTHS[bytes.len() % 2] + added, 0);
    let mut header =
        [&b"\x89FIXBASE"[..], &version.to_le_bytes(), &(fields.len() as u32).to_le_bytes(), &fields].concat();
    header.extend(blake3::hash(&header).as_bytes());
    header.resize(HEADER_BYTES, 0);
    let table_bytes = u64::from_le_bytes(fields[TABLE_BYTES..][..8].try_into().unwrap());
    if let Ok(info) = TableInfo::from_header(&header, table_bytes.wrapping_add(HEADER_BYTES as u64)) {
        assert_eq!(info.to_header(), header);
    }
});
