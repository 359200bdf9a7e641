//! The files of arkworks, gnark and halo2: their setups and their Groth16 keys.
//!
//! None has a magic word. Each is known by something that no list of points has by accident.

mod walk;

mod arkworks;
mod gnark;
mod halo2;

mod recognise;

pub(crate) use recognise::read;
