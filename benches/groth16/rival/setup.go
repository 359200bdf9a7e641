package main

import (
	"math/big"
	"os"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// lagrange gives the n Lagrange polynomials at tau.
func lagrange(n int, tau fr.Element) []fr.Element {
	root, one, size := must(fr.Generator(uint64(n))), fr.One(), fr.NewElement(uint64(n))
	values, powers, power := make([]fr.Element, n), make([]fr.Element, n), one
	for i := range values {
		powers[i] = power
		values[i].Sub(&tau, &power)
		power.Mul(&power, &root)
	}
	var scale fr.Element
	scale.Exp(tau, big.NewInt(int64(n))).Sub(&scale, &one).Div(&scale, &size)
	values = fr.BatchInvert(values)
	for i := range values {
		values[i] = times(times(values[i], powers[i]), scale)
	}
	return values
}

func prime(modulus *big.Int) []byte {
	bytes := modulus.Bytes()
	slices.Reverse(bytes)
	return append(raw(uint32(32)), bytes...)
}

func setup(circuitPath, keyPath string) {
	circuit := sections(circuitPath)
	header, rest := circuit[1][36:], circuit[2]
	wires, constraints := int(le.Uint32(header)), int(le.Uint32(header[24:]))
	inputs := 1 + int(le.Uint32(header[4:])+le.Uint32(header[8:]))
	n := int(ecc.NextPowerOfTwo(uint64(constraints + inputs)))
	tau, alpha, beta, delta := random(), random(), random(), random()

	// Each wire's polynomials of A, B and C at tau, and the coefficients of A and B.
	weights, coefficients := lagrange(n, tau), []byte{}
	columns := [3][]fr.Element{make([]fr.Element, wires), make([]fr.Element, wires), make([]fr.Element, wires)}
	put := func(matrix, row, wire int, value fr.Element) {
		term := times(value, weights[row])
		columns[matrix][wire].Add(&columns[matrix][wire], &term)
		if matrix < 2 {
			coefficients = append(coefficients, raw(uint32(matrix), uint32(row), uint32(wire))...)
			coefficients = append(coefficients, raw(times(value, radix))...)
		}
	}
	for sum := range 3 * constraints {
		terms := le.Uint32(rest)
		rest = rest[4:]
		for range terms {
			put(sum%3, sum/3, int(le.Uint32(rest)), must(fr.LittleEndian.Element((*[32]byte)(rest[4:36]))))
			rest = rest[36:]
		}
	}
	for wire := range inputs {
		put(0, constraints+wire, wire, fr.One())
	}

	overDelta, k, h := *new(fr.Element).Inverse(&delta), columns[2], lagrange(2*n, tau)
	for wire := range k {
		a, b := times(beta, columns[0][wire]), times(alpha, columns[1][wire])
		k[wire].Add(&k[wire], &a).Add(&k[wire], &b)
		if wire >= inputs {
			k[wire].Mul(&k[wire], &overDelta)
		}
	}
	for i := range n {
		h[i] = times(h[2*i+1], overDelta)
	}

	_, _, g1, g2 := bn254.Generators()
	inG1 := func(logarithms ...fr.Element) []byte {
		return raw(bn254.BatchScalarMultiplicationG1(&g1, logarithms)...)
	}
	inG2 := func(logarithms ...fr.Element) []byte {
		return raw(bn254.BatchScalarMultiplicationG2(&g2, logarithms)...)
	}
	counts := raw(uint32(wires), uint32(inputs-1), uint32(n))
	key := append([]byte("zkey"), raw[uint32](1, 10)...)
	for index, section := range [][]byte{
		raw(uint32(1)),
		slices.Concat(prime(fp.Modulus()), prime(fr.Modulus()), counts, inG1(alpha, beta), inG2(beta, fr.One()), inG1(delta), inG2(delta)),
		inG1(k[:inputs]...),
		append(raw(uint32(len(coefficients)/44)), coefficients...),
		inG1(columns[0]...), inG1(columns[1]...), inG2(columns[1]...), inG1(k[inputs:]...), inG1(h[:n]...),
		make([]byte, 68),
	} {
		key = slices.Concat(key, raw(uint32(index+1)), raw(uint64(len(section))), section)
	}
	check(os.WriteFile(keyPath, key, 0o644))
}
