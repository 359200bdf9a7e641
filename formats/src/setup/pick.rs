//! Takes from a file the bases that a selection asks for, in their basis and order.

use fixbase::{AnyCurve, Kernel};
use fixbase_bases::{Error, List, Result, group_fft, reversed, root_from, stride};

use super::key::from_key;
use super::proof::{Proof, Trust};
use super::recognise::recognise;
use crate::format::Format;
use crate::input::Input;
use crate::points::contents::{Contents, Setup};
use crate::points::curves::{is_g2, own_roots};
use crate::points::encoded::Span;
use crate::selection::{Basis, Order, Selection};

/// Recognises the file, and picks its bases. A conversion runs at once, in memory, and so does the check
/// that a setup's list is in order and belongs to its secret.
pub fn read_bases(curve: AnyCurve, input: &Input, selection: Selection) -> Result<List> {
    let is_stated = selection.order.is_some() || input.format() == Some(Format::NaturalOrder);
    let trust = if is_stated { Trust::Order } else { Trust::Nothing };
    let mut all = match recognise(curve, input)? {
        Contents::Key(key) => from_key(curve, input.name(), &key, selection)?,
        Contents::List { span, roots } => from_list(curve, input.name(), span, roots, selection, trust)?,
        Contents::Setups(setups) => {
            let setup = Setup::pick(setups, curve, selection.points.max(selection.domain).unwrap_or(0));
            from_setup(curve, input.name(), &setup, selection, trust)?
        }
    };
    all.origin = input.origin.clone();
    all.prefix(selection.points)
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

/// A plain list is given as it is stored, unless another basis, order or roots are asked for.
fn from_list(
    curve: AnyCurve,
    name: &str,
    span: Span,
    roots: Option<u64>,
    selection: Selection,
    trust: Trust,
) -> Result<List> {
    check_selection(curve, name, selection)?;
    // Where the file does not tell its roots, they are those that are asked for.
    let roots = roots.or(selection.roots).unwrap_or(own_roots(curve));
    let keeps_order =
        selection.order != Some(Order::BitReversed) && selection.roots.unwrap_or(roots) == roots;
    let (wanted, points) =
        (selection.basis.or(selection.domain.map(|_| Basis::Lagrange)), span.points(curve));
    if wanted.is_none() && keeps_order {
        return Ok(points.list("points"));
    }
    let found = match points.starts_with_generator() {
        true => Basis::Monomial,
        false if points.could_be_lagrange()? => Basis::Lagrange,
        false => {
            let cause = "these points are neither monomial nor Lagrange on the curve's generator, so no basis or order can be chosen";
            return Err(Error::input(name, cause)
                .and("if their generator is another, take them as stored, with no --basis"));
        }
    };
    if wanted == Some(found) && selection.domain.is_none() && keeps_order {
        return Ok(points.list("points"));
    }
    let setup = Setup { roots, ..Setup::of_list(curve, span) };
    from_setup(curve, name, &setup, selection.basis(wanted.unwrap_or(found)), trust)
}

/// Takes from a setup the list that a selection asks for, and checks what it takes.
pub(super) fn from_setup(
    curve: AnyCurve,
    name: &str,
    setup: &Setup,
    selection: Selection,
    trust: Trust,
) -> Result<List> {
    check_selection(curve, name, selection)?;
    let refuse = |cause: &str| Err(Error::input(name, cause));
    let (powers, kernel) = (setup.powers(curve), selection.kernel.unwrap_or_else(Kernel::detect));
    let (held, proof) = (powers.len(), &Proof { curve, name, setup, kernel, trust });
    if held == 0 {
        return refuse(&format!("this setup has no points of {curve}"));
    } else if let Some(list) = powers.lagrange.iter().find(|list| !list.len.is_power_of_two()) {
        return refuse(&format!("its {} Lagrange points are not a power of two", list.len));
    }
    let usual = if is_g2(curve) { Basis::Monomial } else { setup.basis };
    match (selection.basis.unwrap_or(usual), selection.domain) {
        (_, Some(_)) if selection.basis == Some(Basis::Monomial) => {
            refuse("a domain is the size of a Lagrange basis; monomial points have none")
        }
        (Basis::Monomial, None) if selection.order == Some(Order::BitReversed) => {
            refuse("monomial points have only their natural order; give --basis lagrange")
        }
        (Basis::Monomial, None) => monomial(proof, selection.points.unwrap_or(held)),
        (_, Some(domain)) if !domain.is_power_of_two() || domain > held => {
            refuse(&format!("the domain must be a power of two up to {held}, and is {domain}"))
        }
        (_, domain) => lagrange(
            proof,
            domain.unwrap_or(1 << held.ilog2()),
            selection.order.unwrap_or(setup.order),
            selection.roots.unwrap_or(setup.roots),
        ),
    }
}

/// The Lagrange basis of `domain` points, on the roots of unity from the generator `roots`.
fn lagrange(proof: &Proof, domain: usize, order: Order, roots: u64) -> Result<List> {
    let Proof { curve, name, setup, kernel, .. } = *proof;
    let is_reversed = order == Order::BitReversed;
    let mut what = format!("Lagrange points in {} order", if is_reversed { "blob" } else { "natural" });
    if roots != own_roots(curve) {
        what += &format!(", on the roots of unity from {roots}");
    }
    if let Some(list) = setup.powers(curve).lagrange.iter().find(|list| list.len == domain) {
        let points = proof.lagrange(list, roots, is_reversed || roots != setup.roots)?;
        return Ok(if is_reversed { points.in_blob_order() } else { points }.list(&what));
    }
    let stride = stride(curve, domain, own_roots(curve), roots).map_err(|cause| Error::input(name, cause))?;
    let monomial = monomial(proof, domain)?.prefix(Some(domain))?;
    let lagrange = group_fft(kernel, monomial.checked(kernel)?, true, true)?;
    let natural = (0..domain).map(|index| if is_reversed { reversed(index, domain) } else { index });
    let lagrange = lagrange.select(natural.map(|index| index.wrapping_mul(stride as usize) % domain))?;
    Ok(List::in_memory(name, lagrange, &format!("{what}, converted from monomial points")))
}

/// The monomial points, of which the first `used` are checked.
fn monomial(proof: &Proof, used: usize) -> Result<List> {
    let Proof { curve, name, setup, kernel, .. } = *proof;
    if let Some(list) = &setup.powers(curve).monomial {
        return Ok(proof.monomial(list, used.clamp(1, list.len))?.list("monomial points"));
    }
    let list = setup.powers(curve).lagrange.last().expect("the setup has points");
    let lagrange = proof.lagrange(list, own_roots(curve), true)?.list("").checked(kernel)?;
    let monomial = group_fft(kernel, lagrange, false, true)?;
    Ok(List::in_memory(name, monomial, "monomial points, converted from Lagrange points"))
}
