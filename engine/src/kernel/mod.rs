//! The kernels: point arithmetic on many points at once, written once over the lanes of a vector.
//!
//! Callers hand over hundreds of additions at a time, so choosing a kernel at run time costs nothing.

mod affine;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod jacobian;
#[cfg(target_arch = "x86_64")]
mod limbs;
mod term;
#[cfg(test)]
mod tests;

pub use dispatch::Task;
pub use term::Term;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

use crate::curve::Coordinate;
use crate::error::{Cause, Error};
use crate::field::{Field, Lanes, invert_all};
use crate::groups::Groups;
use crate::names::named;
use crate::point::{Affine, Jacobian};

/// Terms that are to be summed.
pub type Line<'a, F> = &'a [Term<'a, F>];

/// The instructions that carry out the field arithmetic. All kernels give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One element at a time, on any CPU.
    Scalar,
    /// Four elements at a time, on x86-64 with AVX2 and FMA.
    Avx2,
    /// Eight elements at a time, on x86-64 with AVX-512 and its IFMA extension.
    Avx512,
}

named!(Kernel, "kernel", Scalar = "scalar", Avx2 = "avx2", Avx512 = "avx512");

impl Kernel {
    /// The fastest kernel that this CPU can run.
    pub fn detect() -> Self {
        Self::ALL.iter().copied().rfind(|kernel| kernel.is_available()).unwrap_or(Self::Scalar)
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        if self.is_available() { Ok(self) } else { Err(Cause::KernelUnavailable(self).into()) }
    }

    pub(crate) fn lanes(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Avx2 => 4,
            Self::Avx512 => 8,
        }
    }

    /// The sum of each line, with up to `width` additions sharing an inversion.
    pub(crate) fn sum<F: Coordinate>(self, lines: &[Line<'_, F>], width: usize) -> Vec<Affine<F>> {
        self.run(affine::Sum { lines, width })
    }

    /// Sets `points[target] = points[a] + points[b]` for each `[target, a, b]`, `width` at a time.
    /// No addition may read another's target.
    pub(crate) fn add_pairs<F: Coordinate>(
        self,
        points: &mut [Affine<F>],
        additions: impl IntoIterator<Item = [usize; 3]>,
        width: usize,
    ) {
        let mut additions = additions.into_iter();
        let mut batch = Vec::with_capacity(width.min(additions.size_hint().1.unwrap_or(width)));
        loop {
            batch.clear();
            batch.extend(additions.by_ref().take(width));
            if batch.is_empty() {
                return;
            }
            let terms: Vec<_> =
                batch.iter().map(|&[_, a, b]| [Term::new(&points[a]), Term::new(&points[b])]).collect();
            let sums = self.sum(&terms.iter().map(|pair| &pair[..]).collect::<Vec<_>>(), width);
            for (&[target, ..], sum) in batch.iter().zip(sums) {
                points[target] = sum;
            }
        }
    }

    /// Horner's rule on each line: step j doubles the sum `doublings[j]` times, then adds term j.
    pub(crate) fn horner<F: Coordinate>(self, lines: &[Line<'_, F>], doublings: &[u32]) -> Vec<Jacobian<F>> {
        // One busy lane is slower than no vector at all.
        let kernel = if lines.len() > 1 { self } else { Self::Scalar };
        kernel.run(jacobian::Horner { lines, doublings })
    }

    pub(crate) fn normalize<F: Coordinate>(self, points: &[Jacobian<F>]) -> Vec<Affine<F>> {
        self.run(jacobian::Normalize(points))
    }
}

/// The indices of the lines of at least `shortest` terms, longest first, so that the lanes of a
/// pack end together.
fn longest_first<F>(lines: &[Line<'_, F>], shortest: usize) -> Vec<u32> {
    let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let keyed = (0..).zip(lines).filter(|(_, line)| line.len() >= shortest);
    Groups::sort(longest + 1, keyed.map(|(index, line)| (longest - line.len(), index)), 0).items
}

/// The inverse of each lane, none of which is zero.
#[inline(always)]
fn invert_lanes<L: Lanes>(value: &L) -> L {
    let (mut elements, mut prefixes) = ([L::Element::ZERO; 8], [L::Element::ZERO; 8]);
    value.scatter(|lane, element| elements[lane] = element);
    invert_all(&mut elements[..L::COUNT], &mut prefixes);
    L::gather(|lane| &elements[lane])
}

/// The most bytes that [`Kernel::sum`] holds for each line in progress, on any kernel: four
/// coordinates in limbs, which take up to 3/2 of their stored size, and the line itself.
pub fn slot_bytes(coordinate_bytes: usize) -> usize {
    6 * coordinate_bytes + 32
}
