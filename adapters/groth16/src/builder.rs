//! From a key and one budget to four tables.

use core::fmt;
use core::marker::PhantomData;

use ark_ec::AffineRepr;
use ark_ff::{FftField, PrimeField};
use ark_groth16::ProvingKey;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use fixbase::{AnyPoints, AnyTable, Budget, Curve, Kernel, Method, Plan, Table};
use fixbase_prover::math::{Basis, Queries, Quotient, Verifier};

use crate::curves::PairingCurve;
use crate::error::{Error, in_key};
use crate::prover::{Prover, Query};
use crate::shape::{Shape, is_libsnark};

/// Options for a [`Prover`].
#[must_use]
pub struct Builder<E, Q = LibsnarkReduction> {
    options: Options,
    types: PhantomData<fn() -> (E, Q)>,
}

#[derive(Debug)]
struct Options {
    budget: Budget,
    kernel: Kernel,
    witness_bits: Option<u32>,
    is_witness_public: bool,
    check_key: bool,
    #[cfg(feature = "cache")]
    cache: Option<fixbase_tablegen::Cache>,
}

impl<E: PairingCurve, Q: R1CSToQAP> Prover<E, Q> {
    /// Checks the key's points, and builds the four tables that are fastest together within `budget`.
    pub fn new(key: &ProvingKey<E>, budget: Budget) -> Result<Self, Error> {
        Self::builder(budget).build(key)
    }

    /// Starts to make a prover with options.
    pub fn builder(budget: Budget) -> Builder<E, Q> {
        Builder::new(budget)
    }
}

impl<E: PairingCurve, Q> Builder<E, Q> {
    fn new(budget: Budget) -> Self {
        let options = Options {
            budget,
            kernel: Kernel::detect(),
            witness_bits: None,
            is_witness_public: false,
            check_key: true,
            #[cfg(feature = "cache")]
            cache: None,
        };
        Self { options, types: PhantomData }
    }

    /// A hint that nearly all of an assignment has at most this many bits, such as 1 for a hash's circuit.
    /// The budget then goes to the H query, whose scalars are always full. Any witness can still be proved.
    /// Unless the [witness is public](Self::public_witness), any value but a bit costs what a full one does.
    pub fn witness_bits(mut self, bits: u32) -> Self {
        self.options.witness_bits = Some(bits);
        self
    }

    /// Lets the time of a proof depend on its witness, which is quicker where that has many zeros or short values.
    pub fn public_witness(mut self) -> Self {
        self.options.is_witness_public = true;
        self
    }

    /// Keeps the tables in `cache`, and takes them from there on the next start. They are found by a
    /// digest of the key's own points, so another key never gets them.
    #[cfg(feature = "cache")]
    pub fn cache(mut self, cache: fixbase_tablegen::Cache) -> Self {
        self.options.cache = Some(cache);
        self
    }

    /// Skips the checks that the key's points are on the curve and in the subgroup, as when arkworks has
    /// validated them on reading. If one is not, proofs fail as a false witness does.
    pub fn trust_key(mut self) -> Self {
        self.options.check_key = false;
        self
    }

    /// Plans for and runs on `kernel`, instead of the fastest that this CPU has.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.options.kernel = kernel;
        self
    }

    /// Divides the budget among the key's four queries by what each gains from it, and makes their tables.
    pub fn build(&self, key: &ProvingKey<E>) -> Result<Prover<E, Q>, Error> {
        let (options, shape, vk) = (&self.options, Shape::of(key)?, &key.vk);
        let inputs = Table::<E::First>::builder(Budget::table_bytes(0)).trust_bases();
        options.checked::<E::First>("vk.gamma_abc_g1", &vk.gamma_abc_g1)?;
        let verifier = Verifier {
            alpha: options.checked::<E::First>("vk.alpha_g1", &[vk.alpha_g1])?,
            beta: options.checked::<E::Second>("vk.beta_g2", &[vk.beta_g2])?,
            gamma: options.checked::<E::Second>("vk.gamma_g2", &[vk.gamma_g2])?,
            delta: options.checked::<E::Second>("vk.delta_g2", &[vk.delta_g2])?,
            inputs: inputs.build(&vk.gamma_abc_g1).map_err(in_key("vk.gamma_abc_g1"))?.to_any(),
        };

        let a = options.plan::<E::First>("a_query", &key.a_query, options.witness_bits)?;
        let b = options.plan::<E::Second>("b_g2_query", &key.b_g2_query, options.witness_bits)?;
        let l = options.plan::<E::First>("l_query", &key.l_query, options.witness_bits)?;
        let h = options.plan::<E::First>("h_query", &key.h_query, None)?;
        let once_each = [&a.plan, &b.plan, &l.plan, &h.plan].map(|plan| (plan, 1.0));
        let shares = options.budget.divide(&once_each).map_err(Error::Budget)?;

        let mut queries = Vec::new();
        let tables = Queries {
            curve: E::CURVE,
            verifier,
            a: options.table(a, shares[0], &mut queries)?.into(),
            b: options.table(b, shares[1], &mut queries)?.into(),
            c: options.table(l, shares[2], &mut queries)?.into(),
            h: options.table(h, shares[3], &mut queries)?,
        };
        let generator = E::ScalarField::GENERATOR.into_bigint().0[0];
        let libsnark = || Quotient::new(E::CURVE, shape.quotient + 1, generator, Basis::Powers);
        let quotient = is_libsnark::<Q>().then(libsnark).flatten();
        let Options { kernel, is_witness_public, .. } = *options;
        Ok(Prover { shape, tables, quotient, kernel, is_witness_public, queries, types: PhantomData })
    }
}

/// A query that waits for its share of the budget.
struct Planned<'a, C: Curve> {
    name: &'static str,
    bases: &'a [C::Affine],
    builder: fixbase::Builder<C>,
    plan: Plan,
}

impl Options {
    fn checked<C: Curve>(&self, name: &'static str, points: &[C::Affine]) -> Result<AnyPoints, Error> {
        let points = AnyPoints::from_bases::<C>(points);
        if self.check_key {
            points.check().map_err(in_key(name))?;
        }
        Ok(points)
    }

    fn plan<'a, C: Curve<Affine: AffineRepr>>(
        &self,
        name: &'static str,
        bases: &'a [C::Affine],
        bits: Option<u32>,
    ) -> Result<Planned<'a, C>, Error> {
        let bare = Budget::table_bytes(0).with_scratch_bytes(self.budget.scratch_limit());
        let identities = bases.iter().filter(|base| base.is_zero()).count();
        let mut builder = Table::builder(bare).kernel(self.kernel).identities(identities);
        builder = match bits {
            Some(bits) if self.is_witness_public => builder.scalar_bits(bits),
            // Secret bits take one addition for each base, whatever the table.
            Some(..=1) => builder.method(Method::Bare),
            _ => builder,
        };
        if !self.check_key {
            builder = builder.trust_bases();
        }
        Ok(Planned { name, bases, plan: builder.plan(bases.len()).map_err(Error::Budget)?, builder })
    }

    fn table<C: Curve>(
        &self,
        Planned { name, bases, builder, .. }: Planned<'_, C>,
        share: Budget,
        queries: &mut Vec<Query>,
    ) -> Result<AnyTable, Error> {
        let builder = builder.with_budget(share);
        #[cfg(feature = "cache")]
        if let Some(cache) = &self.cache {
            let copy = || Ok::<_, fixbase_tablegen::Error>(bases.to_vec());
            let fixbase_tablegen::Cached { table, built, warning, .. } = cache
                .get_or_build(&self.digest::<C>(bases), &builder, bases.len(), copy)
                .map_err(in_key(name))?;
            queries.push(Query { name, layout: *table.layout(), built, warning });
            return Ok(table.to_any());
        }
        let table = builder.build(bases).map_err(in_key(name))?;
        queries.push(Query { name, layout: *table.layout(), built: true, warning: None });
        Ok(table.to_any())
    }

    /// A table that is found is not checked again, so the digest takes in both coordinates, and whether
    /// they were checked when it was built.
    #[cfg(feature = "cache")]
    fn digest<C: Curve>(&self, bases: &[C::Affine]) -> [u8; 32] {
        let mut hasher = blake3::Hasher::new_derive_key("fixbase-groth16 query");
        hasher.update(&[self.check_key.into()]);
        for block in bases.chunks(4096) {
            hasher.update(&AnyPoints::from_bases::<C>(block).encode(fixbase::Encoding::Coordinates));
        }
        hasher.finalize().into()
    }
}

impl<E, Q> fmt::Debug for Builder<E, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.options).finish()
    }
}
