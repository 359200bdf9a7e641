//! Work on lanes, and the proofs that let it run.
//!
//! The vector fields are private to `simd`. The one way to them is [`Isa::run`], whose receiver is a
//! proof that this CPU has their instructions, and only detecting those makes such a proof.

use crate::field::{Field, Fp, Lanes, Prime, PrimeLanes, Quadratic, suits_limbs};

/// Work that is written once over [`Lanes`].
///
/// `run` and what it calls must be `#[inline(always)]`. A function that is not inlined into its
/// `target_feature` caller still works, but turns each vector operation into a call.
pub trait Task<F> {
    /// What the work gives.
    type Output;

    /// Does the work on the lanes `L`.
    fn run<L: Lanes<Element = F>>(self) -> Self::Output;
}

/// A [`Task`] over a prime field or its extension, by the lanes of the prime.
pub trait PrimeTask<F> {
    type Output;

    fn run<L: PrimeLanes<Element = F>>(self) -> Self::Output;
}

struct Singly<T>(T);
struct InPairs<T>(T);

impl<F, T: Task<F>> PrimeTask<F> for Singly<T> {
    type Output = T::Output;

    #[inline(always)]
    fn run<L: PrimeLanes<Element = F>>(self) -> T::Output {
        self.0.run::<L>()
    }
}

impl<F: Field + PrimeLanes, T: Task<Quadratic<F>>> PrimeTask<F> for InPairs<T> {
    type Output = T::Output;

    #[inline(always)]
    fn run<L: PrimeLanes<Element = F>>(self) -> T::Output {
        self.0.run::<Quadratic<L>>()
    }
}

/// A proof that this CPU has a set of instructions.
pub trait Isa: Copy {
    /// Does `work`, whose inlined loops the compiler may turn into these instructions.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn run<P: Prime<W, L>, const W: usize, const L: usize, T: PrimeTask<Fp<P, W, L>>>(
        self,
        task: T,
    ) -> T::Output;
}

/// The instructions that every CPU has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Isa for Portable {
    /// Kept out of line, so that a vector kernel's caller does not pay for its stack frame.
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn run<P: Prime<W, L>, const W: usize, const L: usize, T: PrimeTask<Fp<P, W, L>>>(
        self,
        task: T,
    ) -> T::Output {
        self.enable(|| task.run::<Fp<P, W, L>>())
    }
}

/// A field that every kernel takes. A prime that does not [suit their limbs](suits_limbs) has one lane on each.
pub trait OnLanes: Field {
    #[doc(hidden)]
    fn run<T: Task<Self>>(isa: impl Isa, task: T) -> T::Output;
}

impl<P: Prime<W, L>, const W: usize, const L: usize> OnLanes for Fp<P, W, L> {
    fn run<T: Task<Self>>(isa: impl Isa, task: T) -> T::Output {
        if const { suits_limbs(&P::MODULUS, L) } { isa.run(Singly(task)) } else { Portable.run(Singly(task)) }
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> OnLanes for Quadratic<Fp<P, W, L>> {
    fn run<T: Task<Self>>(isa: impl Isa, task: T) -> T::Output {
        if const { suits_limbs(&P::MODULUS, L) } {
            isa.run(InPairs(task))
        } else {
            Portable.run(InPairs(task))
        }
    }
}
