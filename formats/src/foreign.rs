//! Binary files that are something else than they were given for. Any of them could pass for scalars.

use fixbase_bases::Result;

use crate::input::Input;

/// How the files start that fixbase reads in other places.
const OWN: [(&[u8], &str); 5] = [
    (b"\x89FIXBASE", "a fixbase table"),
    (b"ptau", "a .ptau file, which holds points"),
    (b"zkey", "a .zkey file, which holds points"),
    (b"wtns", "a .wtns file, which holds scalars"),
    (b"\x93NUMPY", "a .npy file, which holds scalars"),
];

/// Refuses a file of a known kind, unless its user has said what it is.
pub(crate) fn refuse_known(input: &Input) -> Result<()> {
    match kind(&input.head()?).filter(|_| input.format().is_none()) {
        Some(kind) => Err(input
            .refuse(format_args!("this is {kind}"))
            .and("if it is raw values that only look like that, give --format binary")),
        None => Ok(()),
    }
}

pub(crate) fn kind(head: &[u8]) -> Option<String> {
    if let Some((_, kind)) = OWN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Some((*kind).into());
    }
    // A signature of two bytes would turn away one file of true values in some thousands.
    let by_accident = infer::get(&[*head.first()?, *head.get(1)?, 0xaa, 0xaa]);
    match infer::get(head).filter(|&kind| Some(kind) != by_accident) {
        Some(kind) => {
            Some(format!("a .{} file ({}), to unpack or export first", kind.extension(), kind.mime_type()))
        }
        None => is_broken_text(head).then(|| "damaged text, or text to save again as UTF-8".into()),
    }
}

/// Whether it has lines of digits among stray bytes, or the zeros of UTF-16 or UTF-32 between its characters.
fn is_broken_text(head: &[u8]) -> bool {
    let wide = head.windows(2).filter(|pair| matches!(pair, [b'\n' | b' '..=b'~', 0])).count();
    let lines = head.split(|byte| b"\n\r".contains(byte)).filter(|line| !line.is_empty());
    let is_number = |line: &&[u8]| {
        line[0].is_ascii_digit() && line.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'x')
    };
    let numbers = lines.clone().filter(is_number).count();
    let has_controls = head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    // About one file of random scalars in 100,000 passes.
    6 * wide >= head.len() || numbers > usize::from(has_controls) && 3 * numbers >= lines.count()
}
