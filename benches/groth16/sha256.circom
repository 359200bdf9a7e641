pragma circom 2.0.0;
include "circomlib/circuits/sha256/sha256.circom";

// Two blocks of SHA-256: bits, in a domain that is nearly full.
component main = Sha256(512);
