//! Takes from a file the bases that a selection asks for, in their basis and order.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use fixbase::bls12_381::G2;
use fixbase::internal;
use fixbase::{AnyCurve, Budget, Kernel};
use fixbase_bases::{
    BLOCK, Error, List, MAINNET_POINTS, Result, SetupCheck, group_fft, is_mainnet, reversed, root_from,
    stride,
};

use super::file::SetupFile;
use super::key::from_key;
use super::recognise::recognise;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup, Srs, expect_curve};
use crate::points::curves::{bls12_381, is_g2};
use crate::points::encoded::{Points, Section};
use crate::provers::halo2_roots;
use crate::selection::{Basis, Order, Selection};

/// Recognises the file, and picks its bases. A conversion runs at once, in memory, and so does the check
/// that a setup's list is in order and belongs to its secret.
pub fn read_bases(curve: AnyCurve, input: &Input, selection: Selection) -> Result<List> {
    let contents = recognise(curve, input)?;
    if !matches!(contents, Contents::Key(_)) {
        check_selection(curve, input.name(), selection)?;
    }
    let all = match contents {
        Contents::Key(key) => from_key(curve, input.name(), &key, selection),
        Contents::List(list) => {
            from_list(curve, input, Srs { list, g2: None, roots: None }, Order::BitReversed, selection)
        }
        Contents::Srs(srs) => from_list(curve, input, srs, Order::Natural, selection),
        Contents::Halo2(setup) => {
            let selection = selection.roots(selection.roots.unwrap_or(halo2_roots(curve)));
            Picker { usual_order: Order::Natural, ..Picker::new(curve, input.name(), &setup, selection) }
                .pick()
        }
        Contents::Setups(setups) => {
            let wanted = selection.points.max(selection.domain).unwrap_or(0);
            let setup = Setup::pick(setups, |setup| setup.powers(curve).len(), wanted);
            Picker::new(curve, input.name(), &setup, selection).pick()
        }
    };
    all?.with_origin(input.origin().clone()).prefix(selection.points)
}

impl SetupFile {
    /// The bases from a setup that is known to be right, which errors call `name`.
    pub fn trusted_bases(&self, curve: AnyCurve, name: &str, selection: Selection) -> Result<List> {
        expect_curve(curve, name, bls12_381().name())?;
        check_selection(curve, name, selection)?;
        Picker { trusted: true, ..Picker::new(curve, name, &self.to_setup(), selection) }
            .pick()?
            .prefix(selection.points)
    }
}

/// Refuses what no setup or list can give.
fn check_selection(curve: AnyCurve, name: &str, selection: Selection) -> Result<()> {
    if let Some(section) = selection.section {
        return Err(Error::input(
            name,
            format_args!("this is not a Groth16 key, so it has no section {section}"),
        ));
    }
    let root = selection.roots.map(|generator| root_from(curve, 1, generator)).transpose();
    root.map(drop).map_err(|cause| Error::input(name, cause))
}

/// A plain list keeps its order, unless it has to be converted or another is asked for.
fn from_list(
    curve: AnyCurve,
    input: &Input,
    srs: Srs,
    usual_order: Order,
    selection: Selection,
) -> Result<List> {
    let Srs { list, g2, roots: known_roots } = srs;
    // Where the file does not tell its roots, they are those that are asked for.
    let (held_roots, roots) = (known_roots.or(selection.roots), selection.roots.or(known_roots));
    let keeps_order = selection.order.is_none() && held_roots == roots;
    let wanted = selection.basis.or(selection.domain.map(|_| Basis::Lagrange));
    let points = list.points(curve);
    if wanted.is_none() && keeps_order {
        return Ok(points.list("points"));
    }
    let found = if points.starts_with_generator() {
        Basis::Monomial
    } else if points.could_be_lagrange()? {
        Basis::Lagrange
    } else if wanted.is_none() && selection.order == Some(Order::Natural) {
        return Ok(points.list("points"));
    } else {
        let cause = "these points are neither monomial nor Lagrange, so no basis can be chosen, and no order";
        return Err(input.refuse(cause));
    };
    let wanted = wanted.unwrap_or(found);
    if found == wanted && selection.domain.is_none() && keeps_order {
        return Ok(points.list("points"));
    }
    let list = match held_roots.filter(|_| found == Basis::Lagrange) {
        Some(held) => list.with_roots(curve, held, internal::order(curve).generator)?,
        None => list,
    };
    let setup = Setup::of_list(curve, list, g2);
    Picker { usual_order, ..Picker::new(curve, input.name(), &setup, selection.basis(wanted).roots(roots)) }
        .pick()
}

/// Takes from a setup the list that a selection asks for, and checks what it takes.
struct Picker<'a> {
    curve: AnyCurve,
    name: &'a str,
    setup: &'a Setup,
    selection: Selection,
    kernel: Kernel,
    trusted: bool,
    /// The order of Lagrange points if the selection names none.
    usual_order: Order,
}

impl<'a> Picker<'a> {
    fn new(curve: AnyCurve, name: &'a str, setup: &'a Setup, selection: Selection) -> Self {
        Self {
            curve,
            name,
            setup,
            selection,
            kernel: selection.kernel.unwrap_or_else(Kernel::detect),
            trusted: false,
            usual_order: Order::BitReversed,
        }
    }

    fn pick(&self) -> Result<List> {
        let Self { curve, name, selection, .. } = *self;
        let refuse = |cause: fmt::Arguments| Err(Error::input(name, cause));
        let powers = self.setup.powers(curve);
        let held = powers.len();
        if held == 0 {
            return refuse(format_args!("this setup has no points of {curve}"));
        }
        if let Some(list) = powers.lagrange.iter().find(|list| !list.len.is_power_of_two()) {
            return refuse(format_args!("its {} Lagrange points are not a power of two", list.len));
        }
        let lagrange_by_default = !is_g2(curve) || selection.domain.is_some();
        if !selection.basis.map_or(lagrange_by_default, |basis| basis == Basis::Lagrange) {
            return match selection.domain {
                Some(_) => refuse(format_args!(
                    "a domain is the size of a Lagrange basis; monomial points have none"
                )),
                None if selection.order == Some(Order::BitReversed) => refuse(format_args!(
                    "monomial points have only their natural order; give --basis lagrange"
                )),
                None => self.monomial(powers, selection.points.unwrap_or(held)),
            };
        }

        let domain = selection.domain.unwrap_or(1 << held.ilog2());
        if !domain.is_power_of_two() || domain > held {
            return refuse(format_args!("the domain must be a power of two up to {held}, and is {domain}"));
        }
        self.lagrange_basis(powers, domain)
    }

    /// The Lagrange basis of `domain` points, on the roots and in the order that are asked for.
    fn lagrange_basis(&self, powers: &Powers, domain: usize) -> Result<List> {
        let Self { curve, name, selection, kernel, .. } = *self;
        let own_roots = internal::order(curve).generator;
        let roots = selection.roots.unwrap_or(own_roots);
        let is_reversed = selection.order.unwrap_or(self.usual_order) == Order::BitReversed;
        let mut what = format!("Lagrange points in {} order", if is_reversed { "blob" } else { "natural" });
        if roots != own_roots {
            what += &format!(", on the roots of unity from {roots}");
        }
        if let Some(list) = powers.lagrange.iter().find(|list| list.len == domain) {
            self.lagrange(powers, list)?;
            let points = list.clone().with_roots(curve, own_roots, roots)?.points(curve);
            return Ok(if is_reversed { points.in_blob_order() } else { points }.list(&what));
        }
        let stride = stride(curve, domain, own_roots, roots).map_err(|cause| Error::input(name, cause))?;
        let monomial = self.monomial(powers, domain)?.prefix(Some(domain))?;
        let lagrange = group_fft(kernel, monomial.checked(kernel)?, true, true)?;
        let natural = (0..domain).map(|index| if is_reversed { reversed(index, domain) } else { index });
        let lagrange = lagrange.select(natural.map(|index| index.wrapping_mul(stride as usize) % domain))?;
        Ok(List::in_memory(name, lagrange, &format!("{what}, converted from monomial points")))
    }

    /// The monomial points, of which the first `used` are checked.
    fn monomial(&self, powers: &Powers, used: usize) -> Result<List> {
        if let Some(list) = &powers.monomial {
            let (points, used) = (list.points(self.curve), used.clamp(1, list.len));
            self.check(&points, used, |check| check.monomial(used, &|run| points.decode_in_parallel(run)))?;
            return Ok(points.list("monomial points"));
        }
        let list = powers.lagrange.last().expect("the setup has points");
        let lagrange = self.lagrange(powers, list)?.list("").checked(self.kernel)?;
        let monomial = group_fft(self.kernel, lagrange, false, true)?;
        Ok(List::in_memory(
            self.name,
            monomial,
            "monomial points, converted from Lagrange points in natural order",
        ))
    }

    /// The points of a Lagrange list, checked, in natural order.
    fn lagrange(&self, powers: &Powers, list: &Section) -> Result<Points> {
        let (points, len) = (list.points(self.curve), list.len);
        // Most setups are copies of mainnet's, which a hash proves far sooner.
        if len != MAINNET_POINTS || !is_mainnet(&points.clone().in_blob_order().compressed()?) {
            let secret =
                powers.monomial.as_ref().and_then(|list| list.points(self.curve).decode_range(1..2).ok());
            self.check(&points, len, |check| {
                check.lagrange(len, &|run| points.decode_in_parallel(run), secret.clone())
            })?;
        }
        Ok(points)
    }

    /// Runs `test` on the first `len` of `points`.
    fn check(&self, points: &Points, len: usize, test: impl Fn(SetupCheck) -> Result<()>) -> Result<()> {
        if self.trusted {
            return Ok(());
        }
        let g2 = self.setup.g2.monomial.as_ref().filter(|g2| self.curve == bls12_381() && g2.len >= 2);
        let g2 = g2.map(|g2| g2.points(AnyCurve::of::<G2>()).decode_range(0..2)).transpose()?;
        // The identity is a placeholder, and would pass anything.
        let g2 = g2
            .filter(|g2| g2.identities() == 0)
            .map(|g2| g2.to_bases::<G2>())
            .transpose()?
            .map(|g2| [g2[0], g2[1]]);
        let builder = self.curve.builder(Budget::table_bytes(0)).kernel(self.kernel).trust_bases();
        let seed = bytemuck::cast([0, 1, 2, 3].map(|word| RandomState::new().hash_one(word)));
        test(SetupCheck { name: self.name, builder, g2, seed }).or_else(|error| {
            // A point outside the subgroup is the likelier cause, and has a line to name.
            let bases = points.list("");
            bases.for_each_block(0..len, BLOCK, &mut |first, block| {
                bases.check_subgroup(self.kernel, first, block)
            })?;
            Err(error)
        })
    }
}
