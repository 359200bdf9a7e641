//! The `ProvingKey` of ark-groth16, and a `Vec` of G1 followed by one of G2. Either may be compressed,
//! and from any release.

use fixbase::AnyCurve;
use fixbase_bases::{Encoded, Result};

use super::walk::Group::{G1, G2};
use super::walk::{Walk, starts_in};
use crate::format::Format;
use crate::input::Input;
use crate::points::contents::{Contents, Key, Powers, Setup};
use crate::points::curves::g2_of;
use crate::points::encoding::Encoding;
use crate::selection::Order;

fn walks<'a>(input: &'a Input, kind: &'static str, curve: AnyCurve) -> impl Iterator<Item = Walk<'a>> {
    Encoding::of(Format::Arkworks, curve).into_iter().map(move |encoding| Walk {
        input,
        kind,
        curve,
        encoding,
        offset: 0,
    })
}

/// It is known by its six counts, which lead to the file's last byte. A damaged one is known by its first two
/// points, one in each group.
pub(crate) fn key(input: &Input, curve: AnyCurve) -> Option<Result<Contents>> {
    walks(input, "arkworks key", curve).find_map(|mut walk| {
        walk.points(1, G1, "α").ok().filter(|alpha| starts_in(curve, alpha))?;
        let beta = walk.points(3, G2, "β, γ and δ").ok()?;
        let is_in =
            |g2| starts_in(g2, &beta) && beta.points(g2).identities(0..1).is_ok_and(|count| count == 0);
        let key = lists(walk);
        (key.is_ok() || g2_of(curve).is_some_and(is_in)).then(|| key.map(|key| Contents::Key(Box::new(key))))
    })
}

fn lists(mut walk: Walk) -> Result<Key> {
    let public = walk.vec(G1, "the public inputs")?;
    walk.points(2, G1, "β and δ")?;
    let (a, b1, b2) = (walk.vec(G1, "a")?, walk.vec(G1, "b1")?, walk.vec(G2, "b2")?);
    let (h, c) = (walk.vec(G1, "h")?, walk.vec(G1, "c")?);
    walk.finish()?;
    let Walk { kind, curve, .. } = walk;
    Ok(Key {
        kind,
        curve,
        lists: [a, b1, b2, c, h],
        first_private: Some(public.len),
        h_order: Order::Natural,
    })
}

/// It is known by its two counts, which lead to the file's last byte.
pub(crate) fn srs(input: &Input, curve: AnyCurve) -> Option<Result<Contents>> {
    walks(input, "arkworks SRS", curve).find_map(|mut walk| {
        let (g1, g2) = (walk.vec(G1, "G1").ok()?, walk.vec(G2, "G2").ok()?);
        let is_whole = walk.finish().is_ok() && g2.len > 0 && starts_in(curve, &g1);
        is_whole.then(|| {
            let is_lagrange =
                !g1.points(curve).starts_with_generator() && g1.points(curve).could_be_lagrange()?;
            let g1 = if is_lagrange { Powers::by_content(curve, g1) } else { Powers::monomial(g1) };
            // Its generators may be random.
            Ok(Setup { any_generator: true, ..Setup::as_stored(curve, g1, Powers::monomial(g2)) }.into())
        })
    })
}
