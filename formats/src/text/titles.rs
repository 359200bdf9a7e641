//! The lines above the data. Where a count shows that no value was lost, any prose may stand there. Points and
//! blobs may have no count, and there a title must be one that no lost value could have left.

/// What programs and servers print in place of a value, which no shape tells from the name of a column.
const NO_VALUE: &str = "bad err error forbidden identity inf infinity many missing na nan nil none not \
                        notfound null timeout unauthorized unavailable undefined";

/// What underlines or frames a title.
const DECORATION: [char; 7] = ['-', '=', '*', '_', '~', '%', ' '];

/// The lines above the data so far.
#[derive(Default)]
pub(crate) struct Heading {
    pub titles: usize,
    /// Whether an empty row follows the last title.
    pub has_gap: bool,
    /// Whether one has named the columns, below which the values start.
    has_columns: bool,
}

/// Whether the next line of a heading, which is prose or a rule, cannot be a lost value.
pub(crate) type TitleTest = fn(&mut Heading, &str) -> bool;

/// Whether `line` starts with a word, has one that is no hex, and has no long run of digits.
pub(super) fn is_prose(line: &str) -> bool {
    // A lone `x` names a column, and `xff` has lost its zero.
    let is_hex =
        |word: &str| word.len() != 1 && word.chars().all(|c| c.is_ascii_hexdigit() || "xX".contains(c));
    line.chars().find(|&c| is_letter(c) || c.is_numeric()).is_some_and(is_letter)
        && !line.split(|c| !is_letter(c)).all(is_hex)
        && line.split(|c: char| !c.is_ascii_hexdigit()).all(|run| run.len() < 16)
}

pub(super) fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.trim_matches(DECORATION).is_empty()
}

/// A damaged point may read `about 1,2`, `Some(5)`, `\N` or `NaN`, or be any word below a title.
pub(crate) fn is_title_of_points(heading: &mut Heading, line: &str) -> bool {
    let is_name = |field: &str| {
        let label = field.split(':').next().unwrap_or_default().replace(|c| !is_letter(c), "");
        field.starts_with(is_letter)
            && !(field.contains(['(', '=']) && field.contains(char::is_numeric) && !field.contains(' '))
            && !is_among(NO_VALUE, &label)
    };
    let fields = line.split([',', ';', '\t']).map(|field| field.trim_matches('"').trim_matches(DECORATION));
    let mut names = line.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
    let names_columns = names.all(|name| is_among("base point value x y", name.trim_end_matches(['s', 'S'])));
    let is_in_place = heading.titles == 0 || names_columns || heading.has_gap && !heading.has_columns;
    heading.has_columns |= names_columns && !is_rule(line);
    is_in_place
        && line.matches(char::is_numeric).count() < 20
        && fields.filter(|field| !field.is_empty()).all(is_name)
}

/// A fetch that failed leaves a message, and a damaged blob a long line.
pub(crate) fn is_title_of_blobs(heading: &mut Heading, line: &str) -> bool {
    let is_title = !heading.has_columns
        && line.len() <= 256
        && line.trim_start_matches(DECORATION).starts_with(is_letter)
        && !line.split(|c| !is_letter(c)).any(|word| is_among(NO_VALUE, word));
    heading.has_columns |=
        line.split([',', ';', '"']).any(|name| is_among("blob data hex value", name.trim()));
    is_title || is_rule(line) && heading.titles > 0
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The letters of an encoding other than UTF-8 come as replacement characters.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}
