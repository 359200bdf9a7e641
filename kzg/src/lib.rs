//! The KZG calls of EIP-4844 and EIP-7594.
