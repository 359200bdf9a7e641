package main

import (
	"encoding/json"
	"math/big"
	"os"
	"slices"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
)

type coefficient struct {
	matrix, row, wire uint32
	value             [8]uint32
}

// quotient gives a·b − c on the odd roots of twice the domain.
func quotient(coefficients []coefficient, plain []fr.Element, n int) []fr.Element {
	domain := fft.NewDomain(uint64(n), fft.WithShift(must(fr.Generator(uint64(2*n)))))
	rows := [3][]fr.Element{make([]fr.Element, n), make([]fr.Element, n), make([]fr.Element, n)}
	// The witness is plain and the coefficients are times R², so their Montgomery products are in Montgomery form.
	for i := range coefficients {
		term := &coefficients[i]
		var product fr.Element
		product.Mul((*fr.Element)(unsafe.Pointer(&term.value)), &plain[term.wire])
		row := &rows[term.matrix][term.row]
		row.Add(row, &product)
	}
	a, b, c := rows[0], rows[1], rows[2]
	for i := range n {
		c[i].Mul(&a[i], &b[i])
	}
	for _, values := range rows {
		domain.FFTInverse(values, fft.DIF, fft.WithNbTasks(1))
		domain.FFT(values, fft.DIT, fft.OnCoset(), fft.WithNbTasks(1))
	}
	for i := range n {
		a[i].Mul(&a[i], &b[i]).Sub(&a[i], &c[i])
	}
	return a
}

func integer(value fr.Element) *big.Int { return value.BigInt(new(big.Int)) }

func decimal(value fp.Element) string { return value.BigInt(new(big.Int)).String() }

func prove(keyPath, witnessPath, proofPath, publicPath string) {
	key := sections(keyPath)
	inputs, n, points := 1+int(le.Uint32(key[2][76:])), int(le.Uint32(key[2][80:])), key[2][84:]
	g1, g2 := view[bn254.G1Affine], view[bn254.G2Affine]
	alpha, beta1, delta1 := g1(points)[0], g1(points)[1], g1(points[384:])[0]
	beta2, delta2 := g2(points[128:])[0], g2(points[448:])[0]

	witness := slices.Clone(view[fr.Element](sections(witnessPath)[2]))
	scalars := quotient(view[coefficient](key[4][4:]), witness, n)
	for i := range witness {
		witness[i].Mul(&witness[i], &radix)
	}

	var a, b1, c, h, term bn254.G1Affine
	var b, term2 bn254.G2Affine
	oneThread := ecc.MultiExpConfig{NbTasks: 1}
	must(a.MultiExp(g1(key[5]), witness, oneThread))
	must(b1.MultiExp(g1(key[6]), witness, oneThread))
	must(b.MultiExp(g2(key[7]), witness, oneThread))
	must(c.MultiExp(g1(key[8]), witness[inputs:], oneThread))
	must(h.MultiExp(g1(key[9]), scalars, oneThread))
	r, s := integer(random()), integer(random())
	a.Add(&a, &alpha).Add(&a, term.ScalarMultiplication(&delta1, r))
	b.Add(&b, &beta2).Add(&b, term2.ScalarMultiplication(&delta2, s))
	c.Add(&c, &h).Add(&c, term.ScalarMultiplication(&a, s))
	c.Add(&c, term.ScalarMultiplication(b1.Add(&b1, &beta1), r))

	check(os.WriteFile(proofPath, must(json.Marshal(map[string]any{
		"protocol": "groth16",
		"curve":    "bn128",
		"pi_a":     []string{decimal(a.X), decimal(a.Y), "1"},
		"pi_b":     [][]string{{decimal(b.X.A0), decimal(b.X.A1)}, {decimal(b.Y.A0), decimal(b.Y.A1)}, {"1", "0"}},
		"pi_c":     []string{decimal(c.X), decimal(c.Y), "1"},
	})), 0o644))
	public := []string{}
	for _, value := range witness[1:inputs] {
		public = append(public, integer(value).String())
	}
	check(os.WriteFile(publicPath, must(json.Marshal(public)), 0o644))
}
