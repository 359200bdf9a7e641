//! Binary files that are something else than they were given for. Any of them could pass for scalars.

use fixbase_bases::Result;

use crate::input::Input;

/// Enough for every signature below.
const HEAD_BYTES: usize = 512;

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "fixbase does not read that format, so save its values as text";

/// What a file is, how to tell, and what to do. A signature of under three bytes would turn away too
/// many true scalars, so most of what `infer` knows is left out.
type Kind = (&'static str, fn(&[u8]) -> bool, &'static str);

const KINDS: &[Kind] = &[
    ("a fixbase table", |head| head.starts_with(b"\x89FIXBASE"), "give bases, blobs or scalars here"),
    ("a tar archive", infer::archive::is_tar, UNPACK),
    ("a gzip archive", infer::archive::is_gz, UNPACK),
    ("a bzip2 archive", infer::archive::is_bz2, UNPACK),
    ("an xz archive", infer::archive::is_xz, UNPACK),
    ("a zstd archive", infer::archive::is_zst, UNPACK),
    ("an LZ4 archive", infer::archive::is_lz4, UNPACK),
    ("an lzip archive", infer::archive::is_lz, UNPACK),
    ("an LZMA archive", |head| head.starts_with(b"\x5d\0\0\x80\0"), UNPACK),
    ("a Snappy stream", |head| head.starts_with(b"\xff\x06\0\0sNaPpY"), UNPACK),
    ("a 7z archive", infer::archive::is_7z, UNPACK),
    ("a RAR archive", infer::archive::is_rar, UNPACK),
    ("a cab archive", infer::archive::is_cab, UNPACK),
    ("an ar archive", infer::archive::is_ar, UNPACK),
    ("a cpio archive", |head| head.starts_with(b"07070"), UNPACK),
    ("an RPM package", infer::archive::is_rpm, UNPACK),
    ("a SquashFS image", |head| head.starts_with(b"hsqs"), UNPACK),
    ("an xlsx spreadsheet", infer::doc::is_xlsx, EXPORT),
    ("an ods spreadsheet", infer::odf::is_ods, EXPORT),
    ("a zip archive, such as an .npz or .xlsx file", infer::archive::is_zip, UNPACK),
    ("an xls spreadsheet or another Office file", infer::archive::is_msi, EXPORT),
    ("an SQLite database", infer::archive::is_sqlite, EXPORT),
    ("a PDF document", infer::archive::is_pdf, EXPORT),
    ("a PNG image", infer::image::is_png, EXPORT),
    ("a JPEG image", infer::image::is_jpeg, EXPORT),
    ("a GIF image", infer::image::is_gif, EXPORT),
    ("a TIFF image", infer::image::is_tiff, EXPORT),
    ("a RIFF file, such as .wav", |head| head.starts_with(b"RIFF"), EXPORT),
    ("an ELF program", infer::app::is_elf, EXPORT),
    ("a WebAssembly program", infer::app::is_wasm, EXPORT),
    ("a NumPy .npy file", |head| head.starts_with(b"\x93NUMPY"), "it holds scalars only"),
    (
        "a Python pickle",
        |head| matches!(head, [0x80, 4 | 5, 0x95, ..] | [0x80, 2 | 3, b']', b'q', ..]),
        EXPORT,
    ),
    ("a Parquet file", |head| head.starts_with(b"PAR1"), EXPORT),
    ("an Arrow file", |head| head.starts_with(b"ARROW1"), EXPORT),
    ("an Avro file", |head| head.starts_with(b"Obj\x01"), EXPORT),
    ("an HDF5 file", |head| head.starts_with(b"\x89HDF"), EXPORT),
    ("a NetCDF file", |head| matches!(head, [b'C', b'D', b'F', 1 | 2 | 5, ..]), EXPORT),
    ("an R data file", |head| head.starts_with(b"RDX") || head.starts_with(b"X\n\0\0\0"), EXPORT),
    ("a DuckDB database", |head| head.get(8..12) == Some(b"DUCK"), EXPORT),
    ("a MATLAB file", |head| head.starts_with(b"MATLAB"), EXPORT),
    ("a safetensors file", |head| matches!(head, [_, _, _, _, 0, 0, 0, 0, b'{', b'"', ..]), EXPORT),
    ("a snarkjs .ptau file", |head| head.starts_with(b"ptau"), "it holds bases only"),
    ("a snarkjs .zkey file", |head| head.starts_with(b"zkey"), "it holds bases only"),
    ("a circom .wtns file", |head| head.starts_with(b"wtns"), "it holds scalars only"),
    ("a circom .r1cs file", |head| head.starts_with(b"r1cs"), EXPORT),
];

/// Refuses a file of a known kind, unless its user has said what it is.
pub(crate) fn refuse_known(input: &Input) -> Result<()> {
    let head = input.bytes_at(0, HEAD_BYTES)?;
    match KINDS.iter().find(|(_, matches, _)| input.format().is_none() && matches(&head)) {
        Some((kind, _, advice)) => Err(input
            .refuse(format_args!("this is {kind}; {advice}"))
            .and("if it is raw values that only start like one, give --format binary")),
        None => Ok(()),
    }
}

/// tar pads to whole blocks, so it alone is likely to have just the length of some blobs.
pub(crate) fn is_tar(input: &Input) -> Result<bool> {
    Ok(infer::archive::is_tar(&input.bytes_at(0, HEAD_BYTES)?))
}
