//! JSON files of points: the specification's setup, a ceremony's transcript, or a list in an envelope.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Setup, expect_curve};
use crate::points::curves::{bls12_381, g1_of};
use crate::points::encoded::{Section, too_many};
use crate::points::encoding::Encoding;
use crate::points::hex::HexWriter;
use crate::points::probe::choose;
use crate::text::cells::hex_digits;
use crate::text::json::{Json, Leaf, Path, Step, Value};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    G1Lagrange,
    G1Monomial,
    G2Monomial,
    Plain,
}

const KEYS: [(Role, &[&str]); 4] = [
    (Role::G1Lagrange, &["g1lagrange", "setupg1lagrange"]),
    (Role::G1Monomial, &["g1monomial", "setupg1", "g1powers"]),
    (Role::G2Monomial, &["g2monomial", "setupg2", "g2powers"]),
    (Role::Plain, &["points", "bases", "data", "result"]),
];

/// An array of points, as the walk meets it.
struct List {
    path: Vec<Step>,
    role: Role,
    first_digit: u64,
    len: usize,
}

pub(crate) fn read(curve: AnyCurve, input: &Input, json: &Json) -> Result<Contents> {
    let (mut hex, mut lists) = (HexWriter::new(input), Vec::new());
    json.walk("points", &mut |leaf| {
        let Some((role, path, index)) = role_of(leaf) else {
            return match lists.last().is_some_and(|list: &List| leaf.path.starts_with(&list.path)) {
                true => Err(leaf.refuse("a point should be one string of hex")),
                false => Ok(false),
            };
        };
        let list = list_for(
            &mut lists,
            leaf,
            List { path: path.to_vec(), role, first_digit: hex.digits(), len: 0 },
        )?;
        if index != list.len {
            return Err(leaf.refuse("this list appears twice, or has a gap"));
        } else if index == limits::POINTS {
            return Err(leaf.refuse(too_many()));
        }
        list.len += 1;
        let text = leaf.text("a point")?;
        let digits = hex_digits(&text).map_err(|cause| leaf.refuse(cause))?;
        let width = if role == Role::G2Monomial { 192 } else { 96 };
        if role != Role::Plain && digits.len() != width {
            return Err(leaf.refuse(format_args!(
                "this point has {} hex digits, and should have {width}",
                digits.len()
            )));
        }
        hex.push(digits, leaf.line).map(|()| true)
    })?;
    let hex = hex.finish()?;

    match &lists[..] {
        [] => {
            let keys = "`g1_lagrange`, `g1_monomial`, `g2_monomial`, `G1Powers`, `points` and `result`";
            return Err(input.refuse(format_args!("no points were found; the keys are {keys}")));
        }
        [List { role: Role::Plain, .. }] => return Ok(Contents::List(choose(curve, input, Some(&hex))?.0)),
        _ => expect_curve(curve, input.name(), bls12_381().name())?,
    }
    let mut setups = Vec::new();
    for siblings in lists.chunk_by(|a, b| a.path[..a.path.len() - 1] == b.path[..b.path.len() - 1]) {
        let mut setup = Setup::default();
        for List { path, role, first_digit, len } in siblings {
            let label = Path(path).to_string();
            let section = Section::text(&hex, *first_digit, *len, Encoding::own(curve), &label);
            match role {
                Role::G1Lagrange => setup.g1.lagrange = vec![section],
                Role::G2Monomial => setup.g2.monomial = Some(section),
                _ => setup.g1.monomial = Some(section),
            }
        }
        setup.g1.check_labels(g1_of(curve))?;
        if let (Some(monomial), [lagrange]) = (&setup.g1.monomial, &setup.g1.lagrange[..])
            && monomial.len != lagrange.len
        {
            let [a, b] = [monomial, lagrange].map(|list| format!("{} has {} points", list.label, list.len));
            return Err(input.refuse(format_args!("{a}, but {b}")));
        }
        setups.push(setup);
    }
    Ok(Contents::Setups(setups))
}

/// The role and path of the list that `leaf` is in, and its index there.
fn role_of<'a>(leaf: &Leaf<'a>) -> Option<(Role, &'a [Step], usize)> {
    let (path, index) = match leaf.path {
        [path @ .., Step::Index(index)] => (path, *index),
        // An envelope may hold all its points in one string.
        path @ [_] if matches!(leaf.value, Value::Text(_)) => (path, 0),
        _ => return None,
    };
    let key = path.last()?;
    KEYS.iter().find(|(_, keys)| key.is(keys)).map(|(role, _)| (*role, path, index))
}

/// The list that is being read, or `new` if `leaf` starts another.
fn list_for<'a>(lists: &'a mut Vec<List>, leaf: &Leaf, new: List) -> Result<&'a mut List> {
    if lists.last().is_none_or(|list| list.path != new.path) {
        let parent = |list: &List| list.path[..list.path.len() - 1].to_vec();
        let is_rival = |list: &&List| {
            [list.role, new.role].contains(&Role::Plain)
                || list.role == new.role && parent(list) == parent(&new)
        };
        if let Some(rival) = lists.iter().find(is_rival) {
            return Err(leaf.refuse(format_args!("{} holds points too; keep one of them", Path(&rival.path))));
        }
        if lists.len() == limits::SECTIONS {
            return Err(leaf.refuse(format_args!("a file may hold {} lists at most", limits::SECTIONS)));
        }
        lists.push(new);
    }
    Ok(lists.last_mut().expect("there is a list by now"))
}
