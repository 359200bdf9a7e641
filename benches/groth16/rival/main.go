// The fastest Groth16 prover that we could find or write for circom's files, and a quick maker of test keys.
// It serves BN254 alone, and trusts its input.
//
//	rival setup CIRCUIT.r1cs KEY.zkey                          a valid key with no ceremony: for tests only
//	rival prove KEY.zkey WITNESS.wtns PROOF.json PUBLIC.json   on one thread, with gnark-crypto's MSM and FFT
package main

import (
	"encoding/binary"
	"math/big"
	"os"
	"syscall"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

var le = binary.LittleEndian

// radix is Montgomery's R.
var radix = *new(fr.Element).SetBigInt(new(big.Int).Lsh(big.NewInt(1), 256))

func main() {
	switch args := os.Args; args[1] {
	case "setup":
		setup(args[2], args[3])
	case "prove":
		prove(args[2], args[3], args[4], args[5])
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// sections maps a file of snarkjs or circom.
func sections(path string) map[uint32][]byte {
	file := must(os.Open(path))
	rest := must(syscall.Mmap(int(file.Fd()), 0, int(must(file.Stat()).Size()), syscall.PROT_READ, syscall.MAP_PRIVATE))
	found := map[uint32][]byte{}
	for rest = rest[12:]; len(rest) > 0; {
		end := 12 + le.Uint64(rest[4:])
		found[le.Uint32(rest)], rest = rest[12:end], rest[end:]
	}
	return found
}

// view reads bytes in place.
func view[T any](bytes []byte) []T {
	var value T
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), len(bytes)/int(unsafe.Sizeof(value)))
}

// raw is the inverse of view.
func raw[T any](values ...T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

func random() (value fr.Element) {
	must(value.SetRandom())
	return
}

func times(a, b fr.Element) fr.Element { return *a.Mul(&a, &b) }
