//! The setup of Ethereum's mainnet, loaded once for each `precompute`.

use std::sync::{Arc, OnceLock};

use fixbase_kzg::mainnet::{G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL};
use fixbase_replacement::ckzg::MOST_PRECOMPUTE;

use crate::settings::KZGSettings as KzgSettings;

/// Mainnet's setup, which the first call with each `precompute` loads.
///
/// # Panics
///
/// As in c-kzg: if `precompute` is above 15, or there is no memory for the tables.
pub fn ethereum_kzg_settings(precompute: u64) -> &'static KzgSettings {
    shared(precompute)
}

/// The value that [`ethereum_kzg_settings`] gives, as an `Arc`.
pub fn ethereum_kzg_settings_arc(precompute: u64) -> Arc<KzgSettings> {
    Arc::clone(shared(precompute))
}

fn shared(precompute: u64) -> &'static Arc<KzgSettings> {
    const CHOICES: usize = MOST_PRECOMPUTE as usize + 1;
    static LOADED: [OnceLock<Arc<KzgSettings>>; CHOICES] = [const { OnceLock::new() }; CHOICES];

    assert!(precompute <= MOST_PRECOMPUTE, "Unsupported precompute value: {precompute}. The most is 15.");
    LOADED[precompute as usize].get_or_init(|| {
        KzgSettings::load_trusted_setup(G1_MONOMIAL, G1_LAGRANGE, G2_MONOMIAL, precompute)
            .expect("there is memory for the tables of mainnet's setup")
            .into()
    })
}
