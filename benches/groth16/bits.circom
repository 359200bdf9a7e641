// Any 62,000 bits are a witness, so the times of zeros, ones and random bits can be compared.
pragma circom 2.0.0;

template Bits(count) {
    signal input in[count];
    for (var i = 0; i < count; i++) in[i] * (in[i] - 1) === 0;
}

component main = Bits(62000);
