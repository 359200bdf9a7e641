//! The lines above the data. Where a count shows that no value was lost, any prose may stand there. Above a
//! bare list of points a title must be one that no damaged point could be.

/// What programs print in place of a point, which no shape tells from the name of a column.
const NO_POINT: &str = "err error identity inf infinity missing na nan nil none notfound null undefined";

/// What underlines or frames a title.
const DECORATION: [char; 7] = ['-', '=', '*', '_', '~', '%', ' '];

/// Whether `line` starts with a word, has one that is no hex, and has too few digits for a value.
pub(super) fn is_prose(line: &str) -> bool {
    // A lone `x` names a column, and `xff` has lost its zero.
    let is_hex =
        |word: &str| word.len() != 1 && word.chars().all(|c| c.is_ascii_hexdigit() || "xX".contains(c));
    line.chars().find(|&c| is_letter(c) || c.is_numeric()).is_some_and(is_letter)
        && !line.split(|c| !is_letter(c)).all(is_hex)
        && line.matches(char::is_numeric).count() < 20
        && line.split(|c: char| !c.is_ascii_hexdigit()).all(|run| run.len() < 16)
}

pub(super) fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.trim_matches(DECORATION).is_empty()
}

/// Whether prose cannot be a damaged point, as `about 1,2`, `Some(5)`, `\N` and `NaN` can.
pub(super) fn is_surely_title(line: &str) -> bool {
    let is_name = |cell: &str| {
        let label = cell.split(':').next().unwrap_or_default().replace(|c| !is_letter(c), "");
        cell.starts_with(is_letter)
            && !(cell.contains(['(', '=']) && cell.contains(char::is_numeric) && !cell.contains(' '))
            && !NO_POINT.split(' ').any(|word| word.eq_ignore_ascii_case(&label))
    };
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches('"').trim_matches(DECORATION));
    cells.filter(|cell| !cell.is_empty()).all(is_name)
}

/// Such as `x,y` or `point`.
pub(super) fn names_columns(line: &str) -> bool {
    let mut names = line.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    names.all(|name| ["", "x", "y", "point", "base", "value"].contains(&name.trim_end_matches('s')))
}

/// The letters of an encoding other than UTF-8 come as replacement characters.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}
