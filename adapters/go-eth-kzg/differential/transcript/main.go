// Transcript prints what is Go's own in go-eth-kzg: its types, error values, nil, setups and numGoRoutines.
// It must print the same on that module and on fixbase. Usage: transcript SETUP.json
package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	kzg "github.com/crate-crypto/go-eth-kzg"
)

var exported = []error{
	kzg.ErrBatchLengthCheck, kzg.ErrNonCanonicalScalar, kzg.ErrInvalidCellID, kzg.ErrInvalidRowIndex,
	kzg.ErrDeserializeNilInput, kzg.ErrNumCellIDsNotEqualNumCells, kzg.ErrCellIDsNotOrdered,
	kzg.ErrFoundInvalidCellID, kzg.ErrNotEnoughCellsForReconstruction, kzg.ErrNumCosetEvaluationsCheck,
	kzg.ErrCosetEvaluationLengthCheck, kzg.ErrNumProofsCheck,
}

// Besides the identity: points outside the subgroup, off the curve, and with wrong flags.
var oddPoints = [][48]byte{{0xc0}, {0x80, 47: 4}, {0x80}, {0x80, 47: 1}, {47: 4}, {0xc0, 47: 1}, {0xe0}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func show(value any) string {
	if err, ok := value.(error); ok {
		return fmt.Sprint(err, slices.Index(exported, err))
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(must(json.Marshal(value))))
}

// call prints a function's name and type, and its results or its panic.
func call(function any, arguments ...any) {
	value := reflect.ValueOf(function)
	name := runtime.FuncForPC(value.Pointer()).Name()
	fmt.Printf("%s %T:", name[strings.LastIndex(name, ".")+1:], function)
	defer func() { fmt.Println(" panic:", recover()) }()
	var values []reflect.Value
	for index, argument := range arguments {
		values = append(values, reflect.ValueOf(argument).Convert(value.Type().In(index)))
	}
	for _, result := range value.Call(values) {
		fmt.Print(" ", show(result.Interface()))
	}
}

func randomBlob(seed int64) *kzg.Blob {
	blob := new(kzg.Blob)
	rand.New(rand.NewSource(seed)).Read(blob[:])
	for at := 0; at < len(blob); at += 32 {
		blob[at] %= 0x73
	}
	return blob
}

func types() {
	fmt.Println(kzg.CompressedG1Size, kzg.CompressedG2Size, kzg.SerializedScalarSize, kzg.ScalarsPerBlob)
	fmt.Println(kzg.BytesPerCell, kzg.CellsPerExtBlob, kzg.DomSepProtocol, exported)
	fmt.Printf("%#v %#v %T %T\n", kzg.BlsModulus, kzg.PointAtInfinity, kzg.G1CompressedHexStr(""), kzg.G2CompressedHexStr(""))
	for _, value := range []any{
		&kzg.G1Point{}, &kzg.G2Point{}, &kzg.Scalar{}, &kzg.Blob{}, &kzg.Cell{}, &kzg.KZGCommitment{}, &kzg.KZGProof{},
		&kzg.JSONTrustedSetup{}, &kzg.Context{},
	} {
		fmt.Println(reflect.TypeOf(value), reflect.TypeOf(value).NumMethod(), show(value))
	}
}

func serialization(blob *kzg.Blob) {
	for _, point := range oddPoints {
		call(kzg.DeserializeKZGCommitment, point)
		call(kzg.DeserializeKZGProof, point)
	}
	_, _, generator, _ := bls12381.Generators()
	call(kzg.SerializeG1Point, generator)
	call(kzg.DeserializeKZGProof, generator.Bytes())
	for _, scalar := range [][32]byte{{}, {9}, kzg.BlsModulus} {
		call(kzg.DeserializeScalar, scalar)
	}
	for _, blob := range []*kzg.Blob{blob, {len(blob) - 32: 0xff}, nil} {
		call(kzg.DeserializeBlob, blob)
	}
	scalars := must(kzg.DeserializeBlob(blob))
	call(kzg.SerializeScalar, scalars[5])
	call(kzg.SerializePoly, scalars)
	call(kzg.SerializePoly, scalars[1:])
}

// devnet makes the setup of a secret.
func devnet(secret uint64) *kzg.JSONTrustedSetup {
	powers, tau := make([]fr.Element, kzg.ScalarsPerBlob), fr.NewElement(secret)
	for index := range powers {
		powers[index].Exp(tau, big.NewInt(int64(index)))
	}
	lagrange := slices.Clone(powers)
	fft.NewDomain(kzg.ScalarsPerBlob).FFTInverse(lagrange, fft.DIF)
	fft.BitReverse(lagrange)

	_, _, g1, g2 := bls12381.Generators()
	setup := new(kzg.JSONTrustedSetup)
	for index, point := range bls12381.BatchScalarMultiplicationG1(&g1, powers) {
		setup.SetupG1Monomial[index] = fmt.Sprintf("%#x", point.Bytes())
	}
	for index, point := range bls12381.BatchScalarMultiplicationG1(&g1, lagrange) {
		setup.SetupG1Lagrange[index] = fmt.Sprintf("%#x", point.Bytes())
	}
	for _, point := range bls12381.BatchScalarMultiplicationG2(&g2, powers[:70]) {
		setup.SetupG2 = append(setup.SetupG2, fmt.Sprintf("%#x", point.Bytes()))
	}
	return setup
}

func setups(mainnet *kzg.JSONTrustedSetup, blob *kzg.Blob) {
	call(kzg.CheckTrustedSetupIsWellFormed, mainnet)
	for _, text := range []string{"0x", "0xzz", "0xabc", "ab", fmt.Sprintf("%#x", oddPoints[1])} {
		damaged := *mainnet
		damaged.SetupG1Lagrange[3] = text
		call(kzg.CheckTrustedSetupIsWellFormed, &damaged)
	}
	changed := *mainnet
	changed.SetupG2 = append(slices.Clone(mainnet.SetupG2), "0x80")
	call(kzg.CheckTrustedSetupIsWellFormed, &changed)
	changed.SetupG2 = mainnet.SetupG2[:1]
	call(kzg.NewContext4096, &changed)

	c := must(kzg.NewContext4096(devnet(1234567)))
	commitment := must(c.BlobToKZGCommitment(blob, 0))
	fmt.Println(show(commitment))
	call(c.VerifyBlobKZGProof, blob, commitment, must(c.ComputeBlobKZGProof(blob, commitment, 0)))
}

func blobs(c *kzg.Context, good *kzg.Blob, commitment kzg.KZGCommitment) {
	proof := must(c.ComputeBlobKZGProof(good, commitment, 0))
	for _, threads := range []int{-1, 1, 2, 3, 1023, 1024} {
		call(c.BlobToKZGCommitment, good, threads)
		call(c.ComputeKZGProof, good, kzg.Scalar{5}, threads)
		call(c.ComputeBlobKZGProof, good, commitment, threads)
		call(c.ComputeCells, good, threads)
	}
	for _, blob := range []*kzg.Blob{good, {0xff}, nil} {
		call(c.BlobToKZGCommitment, blob, 1024)
		call(c.ComputeKZGProof, blob, kzg.BlsModulus, 0)
		call(c.ComputeCells, blob, 0)
		call(c.ComputeCellsAndKZGProofs, blob, 1024)
		for _, point := range append(oddPoints, proof) {
			call(c.ComputeBlobKZGProof, blob, point, 1024)
			call(c.VerifyBlobKZGProof, blob, commitment, point)
			pair, commitments := []*kzg.Blob{good, blob}, []kzg.KZGCommitment{commitment, commitment}
			call(c.VerifyBlobKZGProofBatch, pair, commitments, []kzg.KZGProof{proof, point})
			call(c.VerifyBlobKZGProofBatchPar, pair, commitments, []kzg.KZGProof{proof, point})
		}
	}
	call(c.VerifyBlobKZGProofBatchPar, []*kzg.Blob{good}, []kzg.KZGCommitment{}, []kzg.KZGProof{proof})
	call(c.VerifyBlobKZGProofBatchPar, []*kzg.Blob(nil), []kzg.KZGCommitment(nil), []kzg.KZGProof(nil))
}

func cells(c *kzg.Context, blob *kzg.Blob, commitment kzg.KZGCommitment) {
	cells, proofs, _ := c.ComputeCellsAndKZGProofs(blob, 1)
	var indices []uint64
	for index := range cells {
		indices = append(indices, uint64(index))
	}
	for _, cell := range []*kzg.Cell{cells[100], cells[99], {0xff}, nil} {
		known := cells
		known[100] = cell
		for _, start := range []int{0, 1, 63, 64, 65, 128} {
			call(c.RecoverCells, indices[start:], known[start:], 2)
		}
		call(c.RecoverCellsAndComputeKZGProofs, indices[40:], known[40:], 0)
		for _, point := range append(oddPoints, proofs[100]) {
			for _, index := range []uint64{100, 128} {
				call(c.VerifyCellKZGProofBatch, []kzg.KZGCommitment{commitment}, []uint64{index}, known[100:101],
					[]kzg.KZGProof{point})
			}
		}
	}
	call(c.RecoverCells, indices, cells[1:], 0)
	call(c.RecoverCells, []uint64{200, 3}, cells[:2], 0)
	call(c.RecoverCells, []uint64{3, 200}, cells[:2], 0)
	call(c.VerifyCellKZGProofBatch, []kzg.KZGCommitment{}, indices[:1], cells[:1], proofs[:1])
}

// goroutines prints the results of many at once, and whether they have left few threads.
func goroutines(c *kzg.Context) {
	var group sync.WaitGroup
	results := make([]string, 200)
	for index := range results {
		group.Go(func() { results[index] = show(must(c.ComputeCells(randomBlob(int64(index)), index%4))[100]) })
	}
	group.Wait()
	fmt.Println(show(results), len(must(os.ReadDir("/proc/self/task"))) < 16+4*runtime.GOMAXPROCS(0))
}

func main() {
	blob, mainnet := randomBlob(1), new(kzg.JSONTrustedSetup)
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[1])), mainnet))
	types()
	serialization(blob)
	c := must(kzg.NewContext4096(mainnet))
	setups(mainnet, blob)
	runtime.GC()
	commitment := must(c.BlobToKZGCommitment(blob, 0))
	blobs(c, blob, commitment)
	cells(c, blob, commitment)
	goroutines(c)
}
