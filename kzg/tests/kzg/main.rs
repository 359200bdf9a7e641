//! The crate's tests are one program, so that they share their tables and c-kzg's set-up.

mod cases;
mod checks;
mod committer;
mod common;
mod differential;
mod oracle;
mod rust_kzg;
mod samples;
mod setups;
mod subgroup;
mod tables;
mod toy;
mod vectors;

/// Compiles only while the types keep the traits that users rely on.
const _: () = {
    use std::fmt::Debug;

    use fixbase::bls12_381::G1;
    use fixbase::{
        Budget, Candidate, Curve, Kernel, Layout, Method, Plan, Shard, Table, TableInfo, TableView,
    };
    use fixbase_kzg::{Committer, Kzg, Setup};
    use fixbase_tablegen::{Bases, Cache, Generation, Input, Shards, Verification};

    const fn shared<T: Send + Sync + Debug>() {}
    const fn sent<T: Send + Debug>() {}
    const fn value<T: Copy + Send + Sync + Debug>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}

    const fn on_any_curve<C: Curve>() {
        shared::<(Table<C>, fixbase::Builder<C>, TableView<'_, C>, Shards<C>)>();
    }
    on_any_curve::<G1>();
    shared::<(Plan, Bases<G1>, Cache, Input)>();
    shared::<(Kzg, Setup, Committer, fixbase_kzg::Builder)>();
    sent::<(Generation<'_, G1>, Verification<'_, G1>)>();
    value::<(Budget, Candidate, Kernel, Layout, Method, Shard, TableInfo)>();
    error::<fixbase::Error>();
    error::<fixbase_tablegen::Error>();
    error::<fixbase_kzg::Error>();
};
