//! The Groth16 keys of gnark 0.14, from `WriteTo`, `WriteRawTo` or `WriteDump`, and the dump of a KZG setup.

use std::sync::Arc;

use fixbase::AnyCurve;
use fixbase::scalars::Integer;
use fixbase_bases::Result;

use super::walk::Group::{G1, G2};
use super::walk::{Group, Walk, starts_in};
use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Key, Powers, Setup};
use crate::points::curves::part_bytes;
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::points::gaps::Gaps;
use crate::selection::Order;

/// A dump has this word of the machine that wrote it, which is little-endian if its points are.
const MARKER: [u8; 8] = 0xdead_beef_u64.to_le_bytes();

/// The steps of the Miller loop on BN254, and on both BLS12 curves.
const LOOP_STEPS: [u64; 2] = [66, 63];

fn has_marker(input: &Input, offset: u64) -> bool {
    input.array_at(offset).is_ok_and(|word| word == MARKER)
}

/// It starts with its domain: a size, five scalars and a flag. It is known by the first, which is 1/size.
pub(crate) fn key(input: &Input, curve: AnyCurve) -> Option<Result<Contents>> {
    let (encodings, is_dump) = (Encoding::of(Format::Gnark, curve), has_marker(input, 0));
    let start = if is_dump { 8 } else { 0 };
    let size = input.array_at(start).map(u64::from_be_bytes).ok().filter(|size| size.is_power_of_two())?;
    let [mut inverse, mut count, mut one] = [Integer::default(); 3];
    (count[0], one[0]) = (size, 1);
    let bytes = input.bytes_at(start + 8, curve.scalar_bytes()).ok()?;
    bytemuck::bytes_of_mut(&mut inverse)
        .iter_mut()
        .zip(bytes.iter().rev())
        .for_each(|(to, from)| *to = *from);
    if encodings.is_empty() || curve.scalar_field().product(&count, &inverse) != one {
        return None;
    }
    let offset = start + 8 + 5 * curve.scalar_bytes() as u64 + 1;
    let has_alpha = |&encoding: &Encoding| starts_in(curve, &Span::binary(input, offset, 1, encoding, "α"));
    let Some(encoding) = encodings.into_iter().find(has_alpha) else {
        let cause = "no point follows gnark's domain, so this is not a Groth16 key as gnark 0.14 writes it";
        // 1 is its own inverse on every curve.
        return (size > 1).then(|| Err(input.refuse_byte(offset, cause)));
    };
    let walk = Walk { input, kind: "gnark key", curve, encoding, offset };
    let key =
        |lists| Key { kind: "gnark key", curve, lists, first_private: None, h_order: Order::BitReversed };
    Some(if is_dump { dumped(walk) } else { encoded(walk) }.map(|lists| Contents::Key(Box::new(key(lists)))))
}

fn encoded(mut walk: Walk) -> Result<[Span; 5]> {
    walk.points(3, G1, "α, β and δ")?;
    let (a, b1, h, c) = (walk.list(G1, "a")?, walk.list(G1, "b1")?, walk.list(G1, "h")?, walk.list(G1, "c")?);
    walk.points(2, G2, "β and δ")?;
    let b2 = walk.list(G2, "b2")?;
    let (in_a, in_b, commitments) = masks(&mut walk)?;
    finish(walk, commitments, Walk::list)?;
    Ok([spread(a, &in_a)?, spread(b1, &in_b)?, spread(b2, &in_b)?, c, h])
}

fn dumped(mut walk: Walk) -> Result<[Span; 5]> {
    walk.points(3, G1, "α, β and δ")?;
    walk.points(2, G2, "β and δ")?;
    let (in_a, in_b, commitments) = masks(&mut walk)?;
    walk.encoding = Encoding::MONTGOMERY;
    let (a, b1, h, c) = (walk.vec(G1, "a")?, walk.vec(G1, "b1")?, walk.vec(G1, "h")?, walk.vec(G1, "c")?);
    let b2 = walk.vec(G2, "b2")?;
    finish(walk, commitments, Walk::vec)?;
    Ok([spread(a, &in_a)?, spread(b1, &in_b)?, spread(b2, &in_b)?, c, h])
}

/// The variables that A has and that B has, and the count of commitment keys that follows them.
fn masks(walk: &mut Walk) -> Result<(Arc<Gaps>, Arc<Gaps>, u32)> {
    let (input, at) = (walk.input, walk.offset);
    let [variables, in_a, in_b] = [walk.count()?, walk.count()?, walk.count()?].map(u64::from_be_bytes);
    if variables > limits::POINTS as u64 {
        return Err(input.refuse_byte(
            at,
            format_args!("this key claims {variables} variables; {}", limits::too_many_points()),
        ));
    }
    let mut mask = |identities: u64| {
        let (start, mut gaps) = (walk.skip(variables, "a mask")?, Gaps::default());
        input.for_each_word(start, variables, 1, |flag| {
            gaps.push(flag[0] == 0);
            if flag[0] > 1 { Err("this flag of a mask is neither 0 nor 1".into()) } else { Ok(()) }
        })?;
        match variables - gaps.stored as u64 {
            marked if marked == identities => Ok(Arc::new(gaps)),
            marked => Err(input.refuse_byte(
                start,
                format_args!("this mask marks {marked} identities, and the key counts {identities}"),
            )),
        }
    };
    Ok((mask(in_a)?, mask(in_b)?, u32::from_be_bytes(walk.count()?)))
}

/// Passes the commitment keys that end a key, of two lists each.
fn finish<'a>(
    mut walk: Walk<'a>,
    commitments: u32,
    list: fn(&mut Walk<'a>, Group, &str) -> Result<Span>,
) -> Result<()> {
    for _ in 0..2 * u64::from(commitments) {
        list(&mut walk, G1, "a commitment key")?;
    }
    walk.finish()
}

/// Puts a list's identities back, so that it has a point for each variable.
fn spread(list: Span, gaps: &Arc<Gaps>) -> Result<Span> {
    if list.len != gaps.stored {
        let cause =
            format!("{} has {} points, and its mask leaves room for {}", list.label, list.len, gaps.stored);
        return Err(list.bytes.refuse_byte(list.offset, cause));
    }
    Ok(Span { len: gaps.places, gaps: Some(gaps.clone()), ..list })
}

/// The verifying key comes first: two points of G2, one of G1, and for each step of the Miller loop four lines
/// as wide as a point of G2. It is known by the marker after them.
pub(crate) fn srs_dump(input: &Input, curve: AnyCurve) -> Option<Result<Contents>> {
    let encoding = Encoding::of(Format::Gnark, curve).into_iter().find(|encoding| !encoding.compressed)?;
    let mut walk = Walk { input, kind: "gnark dump", curve, encoding, offset: 0 };
    let g2 = walk.points(2, G2, "G2").ok()?;
    walk.points(1, G1, "G1").ok().filter(|g1| starts_in(curve, g1))?;
    let mut ends = LOOP_STEPS.iter().map(|steps| walk.offset + steps * 16 * part_bytes(curve) as u64);
    walk.offset = ends.find(|&end| has_marker(input, end))? + 8;
    walk.encoding = Encoding::MONTGOMERY;
    Some(walk.vec(G1, "G1").and_then(|g1| {
        walk.finish()?;
        if g1.len == 0 {
            return Err(input.refuse("the file holds no points"));
        }
        Ok(Setup::as_stored(curve, Powers::by_content(curve, g1), Powers::monomial(g2)).into())
    }))
}
