//! The functions of `prover.h`.

use std::ffi::c_char;

use fixbase_prover::{Curve, Input, Key};
use fixbase_replacement::Threads;

use crate::error::{Error, Result, Status, catch};
use crate::pointers::{In, InOut, Out, Owned};

/// Eight coordinates of up to 77 digits or 115, and the JSON around them. The first is rapidsnark's own figure.
const BN254_PROOF_BYTES: u64 = 810;
const MOST_PROOF_BYTES: u64 = BN254_PROOF_BYTES + 8 * (115 - 77);

/// Room for `count` public values, as rapidsnark counts it.
fn public_bytes(count: usize) -> u64 {
    82 * count as u64 + 4
}

#[derive(Clone, Copy)]
#[repr(C)]
enum Code {
    Ok,
    Error,
    ShortBuffer,
    WitnessLength,
}

/// Bytes that are read in place. They last only for the call, and no `Input` of them outlives it.
type Contents = In<'static, u8>;

/// Ends a call with its code, and tells the cause of a failure.
fn report(error_msg: Out<u8>, error_msg_maxsize: u64, call: impl FnOnce(&mut Code) -> Result) -> Code {
    let mut code = Code::Error;
    let Err(error) = catch(|| call(&mut code)) else { return Code::Ok };
    let message = error.message();
    if let Some(room) = error_msg_maxsize.checked_sub(1) {
        let longest = room.min(message.len() as u64) as usize;
        let end = (0..=longest).rfind(|&end| message.is_char_boundary(end)).unwrap_or(0);
        // With no place for a message, the code alone must do.
        let _ = write_text(&error_msg, "error_msg", &message[..end]);
    }
    code
}

fn write_text(buffer: &Out<u8>, name: &str, text: &str) -> Result {
    buffer.many(name, text.len() as u64 + 1)?.fill([&text.into(), &vec![0]]);
    Ok(())
}

fn input(name: &str, bytes: &Contents, size: u64) -> Result<Input> {
    Ok(Input::from_bytes(name, bytes.many(name, size)?))
}

struct Prover {
    key: Key,
    threads: Threads,
}

/// A buffer and its size.
type Buffer = (Out<u8>, InOut<u64>);

impl Prover {
    fn new(load: impl FnOnce() -> fixbase_prover::Result<Key> + Send) -> Result<Self> {
        let threads = Threads::from_env().unwrap_or_else(Threads::every_core);
        Ok(Self { key: threads.run_on_pool(|| Ok(load()))??, threads })
    }

    fn from_bytes(zkey_buffer: &Contents, zkey_size: u64) -> Result<Self> {
        let input = input("zkey_buffer", zkey_buffer, zkey_size)?;
        Self::new(|| Key::read(&input))
    }

    fn from_file(zkey_file_path: &In<c_char>) -> Result<Self> {
        let path = zkey_file_path.path("zkey_file_path")?;
        // SAFETY: the header asks of the caller what `map` does.
        Self::new(|| unsafe { Key::map(path) })
    }

    fn prove(
        &self,
        witness: &Contents,
        witness_size: u64,
        proof: Buffer,
        public: Buffer,
        code: &mut Code,
    ) -> Result {
        let (Self { key, threads }, witness) = (self, input("wtns_buffer", witness, witness_size)?);
        let sizes = [proof.1.get("proof_size")?, public.1.get("public_size")?];
        let set_sizes = |[first, second]: [u64; 2]| {
            proof.1.set("proof_size", first).and_then(|()| public.1.set("public_size", second))
        };
        let proof_bytes = if key.curve() == Curve::Bn254 { BN254_PROOF_BYTES } else { MOST_PROOF_BYTES };
        let refuse = |code: &mut Code, name: &str, size: u64, enough: u64| {
            set_sizes([proof_bytes, public_bytes(key.public_values())])?;
            *code = Code::ShortBuffer;
            Err(Error::new(
                Status::NoRoom,
                format_args!("{name} is too short: it has {size} bytes; give it {enough}"),
            ))
        };

        if key.witness_length(&witness)? != key.variables() {
            // The key itself refuses it, and says why.
            *code = Code::WitnessLength;
        } else if sizes[0] < proof_bytes {
            // The length of a proof is random, so a buffer that only some would fit is always refused.
            return refuse(code, "proof_buffer", sizes[0], proof_bytes);
        }
        let found = threads.run_on_pool(|| Ok(key.prove(&witness)))??;
        let texts = [found.to_json(), found.public_json()];
        assert!((texts[0].len() as u64) < proof_bytes, "a proof has a greatest length");
        if sizes[1] <= texts[1].len() as u64 {
            return refuse(code, "public_buffer", sizes[1], public_bytes(key.public_values()));
        }
        write_text(&proof.0, "proof_buffer", &texts[0])?;
        write_text(&public.0, "public_buffer", &texts[1])?;
        set_sizes(texts.map(|text| text.len() as u64))
    }
}

#[unsafe(no_mangle)]
extern "C" fn groth16_proof_size(proof_size: Out<u64>) {
    if let Ok(size) = proof_size.one("proof_size") {
        size.set(MOST_PROOF_BYTES);
    }
}

fn measure(key: &Input, public_size: &Out<u64>) -> Result {
    public_size.one("public_size")?.set(public_bytes(Key::public_values_in(key)?));
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn groth16_public_size_for_zkey_buf(
    zkey_buffer: Contents,
    zkey_size: u64,
    public_size: Out<u64>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    report(error_msg, error_msg_maxsize, |_| {
        measure(&input("zkey_buffer", &zkey_buffer, zkey_size)?, &public_size)
    })
}

#[unsafe(no_mangle)]
extern "C" fn groth16_public_size_for_zkey_file(
    zkey_fname: In<c_char>,
    public_size: Out<u64>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    report(error_msg, error_msg_maxsize, |_| {
        measure(&Input::open(zkey_fname.path("zkey_fname")?)?, &public_size)
    })
}

/// Hands a prover to C, or null if there is an error.
fn create(prover_object: &Out<Owned<Prover>>, load: impl FnOnce() -> Result<Prover>) -> Result {
    let handle = prover_object.one("prover_object")?;
    handle.set(Owned::NULL);
    handle.set(Owned::new(load()?));
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover_create(
    prover_object: Out<Owned<Prover>>,
    zkey_buffer: Contents,
    zkey_size: u64,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    report(error_msg, error_msg_maxsize, |_| {
        create(&prover_object, || Prover::from_bytes(&zkey_buffer, zkey_size))
    })
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover_create_zkey_file(
    prover_object: Out<Owned<Prover>>,
    zkey_file_path: In<c_char>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    report(error_msg, error_msg_maxsize, |_| create(&prover_object, || Prover::from_file(&zkey_file_path)))
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover_prove(
    prover_object: In<Prover>,
    wtns_buffer: Contents,
    wtns_size: u64,
    proof_buffer: Out<u8>,
    proof_size: InOut<u64>,
    public_buffer: Out<u8>,
    public_size: InOut<u64>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    let (proof, public) = ((proof_buffer, proof_size), (public_buffer, public_size));
    report(error_msg, error_msg_maxsize, |code| {
        prover_object.one("prover_object")?.prove(&wtns_buffer, wtns_size, proof, public, code)
    })
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover_destroy(prover_object: Owned<Prover>) {
    prover_object.free();
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover(
    zkey_buffer: Contents,
    zkey_size: u64,
    wtns_buffer: Contents,
    wtns_size: u64,
    proof_buffer: Out<u8>,
    proof_size: InOut<u64>,
    public_buffer: Out<u8>,
    public_size: InOut<u64>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    let (proof, public) = ((proof_buffer, proof_size), (public_buffer, public_size));
    report(error_msg, error_msg_maxsize, |code| {
        Prover::from_bytes(&zkey_buffer, zkey_size)?.prove(&wtns_buffer, wtns_size, proof, public, code)
    })
}

#[unsafe(no_mangle)]
extern "C" fn groth16_prover_zkey_file(
    zkey_file_path: In<c_char>,
    wtns_buffer: Contents,
    wtns_size: u64,
    proof_buffer: Out<u8>,
    proof_size: InOut<u64>,
    public_buffer: Out<u8>,
    public_size: InOut<u64>,
    error_msg: Out<u8>,
    error_msg_maxsize: u64,
) -> Code {
    let (proof, public) = ((proof_buffer, proof_size), (public_buffer, public_size));
    report(error_msg, error_msg_maxsize, |code| {
        Prover::from_file(&zkey_file_path)?.prove(&wtns_buffer, wtns_size, proof, public, code)
    })
}
