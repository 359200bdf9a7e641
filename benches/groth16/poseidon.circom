pragma circom 2.0.0;
include "circomlib/circuits/poseidon.circom";

// A chain of hashes: full scalars, in a domain that is nearly full.
template Chain(n) {
    signal input in[n + 1];
    signal output out;
    signal state[n + 1];
    state[0] <== in[0];
    for (var i = 0; i < n; i++) {
        state[i + 1] <== Poseidon(2)([state[i], in[i + 1]]);
    }
    out <== state[n];
}

component main = Chain(256);
