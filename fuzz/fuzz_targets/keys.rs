#![no_main]

use std::sync::LazyLock;

use fixbase_prover::{Budget, Input, Key, Preparation};

const ZKEY: &[u8] = include_bytes!("../../fixtures/groth16/circuit.zkey");
const WITNESS: &[u8] = include_bytes!("../../fixtures/groth16/witness.wtns");

static KEY: LazyLock<Key> = LazyLock::new(|| Key::read(&Input::from_bytes("key", ZKEY)).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::from_bytes("input", bytes.to_vec());
    if bytes.starts_with(b"wtns") {
        let _ = KEY.prove(&input);
    } else if bytes.starts_with(b"r1cs") {
        // The run is stopped at its first report, which comes once the circuit has been read and compared.
        let (key, path) = (Input::from_bytes("key", ZKEY), std::env::temp_dir().join("fixbase-fuzz.fxpk"));
        let preparation = Preparation::new(&key, Budget::table_bytes(0)).r1cs(&input);
        preparation.progress(|_| std::ops::ControlFlow::Break(())).write(path).unwrap_err();
    } else if let Ok(proof) =
        Key::read(&input).and_then(|key| key.prove(&Input::from_bytes("witness", WITNESS)))
    {
        assert_eq!(proof.public.first().unwrap_or(&[33, 0, 0, 0]), &[33, 0, 0, 0]);
    }
});
