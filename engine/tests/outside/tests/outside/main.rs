//! Curves and libraries that fixbase does not name, each against its own library's MSM.

mod any;
mod configs;
mod files;
mod halo2;
mod refusals;
mod secq256k1;
mod ways;
