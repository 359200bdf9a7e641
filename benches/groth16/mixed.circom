pragma circom 2.0.0;
include "circomlib/circuits/sha256/sha256.circom";

// One block of SHA-256 and rounds of exclusive or: 40,000 rows of bits, in a domain of 65,536.
template Mixed(rounds) {
    signal input in[256];
    signal output out[256];
    signal state[rounds + 1][256];
    state[0] <== Sha256(256)(in);
    for (var r = 0; r < rounds; r++) {
        for (var i = 0; i < 256; i++) {
            var other = in[(i + 7 * r) % 256];
            state[r + 1][i] <== state[r][i] + other - 2 * state[r][i] * other;
        }
    }
    out <== state[rounds];
}

component main = Mixed(34);
