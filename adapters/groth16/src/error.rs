//! What can go wrong.

use ark_relations::gr1cs::SynthesisError;

/// Why there is no prover, or no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The circuit or the reduction to a QAP failed.
    #[error("{0}")]
    Synthesis(SynthesisError),
    /// The parts of the key, or the key and the circuit, do not fit each other. The text says how.
    #[error("{0}")]
    Mismatch(String),
    /// The witness breaks a constraint. Its number is known unless there is no matrix C, or the key is at fault.
    #[error("the witness breaks {}", .0.map_or("a constraint, or the key is damaged or of another circuit".into(), |row| format!("constraint {row}")))]
    Unsatisfied(Option<usize>),
    /// The randomness r or s is zero.
    #[error("r and s must be random and not zero, or the proof would give its witness away")]
    ZeroRandomness,
    /// The budget cannot hold the four queries.
    #[error("{0}")]
    Budget(fixbase::Error),
    /// A part of the key has a bad point, or its table cannot be made.
    #[error("the key's {part}: {cause}")]
    #[non_exhaustive]
    Key {
        /// The field of the `ProvingKey`, such as `"b_g2_query"`.
        part: &'static str,
        /// What the engine or the cache said.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl From<SynthesisError> for Error {
    fn from(error: SynthesisError) -> Self {
        Self::Synthesis(error)
    }
}

/// Lays an error at the door of a part of the key.
pub(crate) fn in_key<E: std::error::Error + Send + Sync + 'static>(
    part: &'static str,
) -> impl Fn(E) -> Error {
    move |cause| Error::Key { part, cause: cause.into() }
}
