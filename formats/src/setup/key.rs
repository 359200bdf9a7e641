//! Takes from a Groth16 key the section that a selection asks for.

use fixbase::AnyCurve;
use fixbase_bases::{Error, List, Result};

use crate::points::contents::Key;
use crate::points::curves::g2_of;
use crate::selection::{KeySection, Order, Selection};

pub(crate) fn from_key(curve: AnyCurve, name: &str, key: &Key, selection: Selection) -> Result<List> {
    let Key { kind, curve: g1, .. } = *key;
    let refuse = |cause: &str| Err(Error::input(name, cause));
    let Some(section) = selection.section else {
        let sections = KeySection::ALL.iter().zip(&key.lists).map(|(&section, list)| {
            format!(
                "{section} ({} points{})",
                list.len,
                if section == KeySection::B2 { " of G2" } else { "" }
            )
        });
        let sections = Vec::from_iter(sections).join(", ");
        return refuse(&format!(
            "this {kind} for Groth16 on {g1} has the sections {sections}; give --section"
        ));
    };
    match if section == KeySection::B2 { g2_of(g1) } else { Some(g1) } {
        Some(group) if group == curve => {}
        Some(group) => {
            return refuse(&format!(
                "section {section} of this {kind} is on the curve {group}, but it is being read as {curve}; \
                 give --curve {group}"
            ));
        }
        None => return refuse(&format!("section b2 is in G2 of {g1}, which this build of fixbase lacks")),
    }
    if selection.basis.is_some() || selection.domain.is_some() || selection.roots.is_some() {
        return refuse(
            "a basis, a domain and roots of unity are chosen for a setup, and this is a Groth16 key",
        );
    }
    let points = key.lists[section as usize].points(curve);
    if points.is_empty() {
        return refuse(&format!("section {section} has no points"));
    }

    let held = if section == KeySection::H { key.h_order } else { Order::Natural };
    let order = selection.order.unwrap_or(held);
    // The quotient's last place may be left out, and is the last in either order.
    let fills_domain = points.len().next_power_of_two() - points.len() <= 1;
    if order != held && !(section == KeySection::H && fills_domain) {
        return refuse(&format!("section {section} has no other order than its own"));
    }
    let scalars = match (section, key.first_private) {
        (KeySection::H, _) => format!("for the quotient in {order} order"),
        (KeySection::C, Some(first)) => format!("for the private variables, from number {first}"),
        (KeySection::C, None) => "for the private variables".into(),
        _ => "one for each variable".into(),
    };
    let points = if order == held { points } else { points.in_blob_order() };
    Ok(points.list(&format!("points of section {section}, {scalars}")))
}
