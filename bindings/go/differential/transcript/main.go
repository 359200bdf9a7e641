// Transcript prints what every name of the binding is and does, on good and malformed input. It must print
// the same on c-kzg and on fixbase. Usage: transcript SETUP.txt
package main

import (
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"fmt"
	"math/rand"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	kzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"
	blst "github.com/supranational/blst/bindings/go"
)

// Besides the identity: points outside the subgroup, off the curve, and with wrong flags.
var oddPoints = []kzg.Bytes48{{0xc0}, {0x80, 47: 4}, {0x80, 47: 1}, {47: 4}, {0xc0, 47: 1}, {0xe0}}

func show(value any) string {
	if err, ok := value.(error); ok {
		return fmt.Sprint(err, err == kzg.ErrBadArgs)
	}
	text := fmt.Sprintf("%x", value)
	if len(text) > 100 {
		return fmt.Sprintf("#%x", sha256.Sum256([]byte(text)))
	}
	return fmt.Sprint(value)
}

// call prints a function's name and type, and its results or its panic.
func call(function any, arguments ...any) {
	value := reflect.ValueOf(function)
	name := runtime.FuncForPC(value.Pointer()).Name()
	fmt.Printf("%s %T:", name[strings.LastIndex(name, ".")+1:], function)
	defer func() { fmt.Println(" panic:", recover()) }()
	var values []reflect.Value
	for _, argument := range arguments {
		values = append(values, reflect.ValueOf(argument))
	}
	for _, result := range value.Call(values) {
		fmt.Print(" ", show(result.Interface()))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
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
	fmt.Println(kzg.BytesPerBlob, kzg.BytesPerCell, kzg.BytesPerCommitment, kzg.BytesPerFieldElement)
	fmt.Println(kzg.BytesPerProof, kzg.CellsPerExtBlob, kzg.FieldElementsPerBlob, kzg.FieldElementsPerCell)
	fmt.Println(kzg.ErrBadArgs, kzg.ErrError, kzg.ErrMalloc)
	for _, value := range []any{
		&kzg.Bytes32{}, &kzg.Bytes48{}, &kzg.Blob{}, &kzg.Cell{}, &kzg.KZGCommitment{}, &kzg.KZGProof{},
	} {
		kind := reflect.TypeOf(value)
		fmt.Println(kind, kind.Elem().Len(), kind.NumMethod())
		if reader, ok := value.(encoding.TextUnmarshaler); ok {
			digits := strings.Repeat("aB", kind.Elem().Len())
			for _, text := range []string{"", "0x", "0xzz" + digits[2:], digits[1:], digits, "0X" + digits, "0x" + digits} {
				fmt.Println(show(reader.UnmarshalText([]byte(text))), show(value))
			}
		}
	}
}

func setups(path string) {
	lines := strings.Fields(string(must(os.ReadFile(path))))[2:]
	section := func(start, end int) []byte { return must(hex.DecodeString(strings.Join(lines[start:end], ""))) }
	lagrange, g2, monomial := section(0, 4096), section(4096, 4161), section(4161, len(lines))
	call(kzg.FreeTrustedSetup)
	call(kzg.BlobToKZGCommitment, (*kzg.Blob)(nil))
	call(kzg.RecoverCells, []uint64{1}, []kzg.Cell{})
	call(kzg.LoadTrustedSetupFile, path+".missing", uint(0))
	call(kzg.LoadTrustedSetupFile, os.Args[0], uint(0))
	call(kzg.LoadTrustedSetupFile, path, uint(16))
	call(kzg.LoadTrustedSetup, []byte(nil), lagrange, g2, uint(0))
	call(kzg.LoadTrustedSetup, lagrange, monomial, g2, uint(0))
	call(kzg.LoadTrustedSetup, monomial, lagrange, g2, uint(0))
	call(kzg.LoadTrustedSetupFile, path, uint(0))
	call(kzg.BlobToKZGCommitment, randomBlob(0))
	call(kzg.FreeTrustedSetup)
	call(kzg.ComputeCells, randomBlob(0))
	call(kzg.LoadTrustedSetupFile, path, uint(2))
}

func blobs(good *kzg.Blob, commitment kzg.Bytes48) {
	proof := kzg.Bytes48(must(kzg.ComputeBlobKZGProof(good, commitment)))
	for _, blob := range []*kzg.Blob{good, {}, {kzg.BytesPerBlob - 32: 0xff}, nil} {
		call(kzg.BlobToKZGCommitment, blob)
		call(kzg.ComputeKZGProof, blob, kzg.Bytes32{31: 1})
		call(kzg.ComputeBlobKZGProof, blob, commitment)
		call(kzg.VerifyBlobKZGProof, blob, commitment, proof)
		call(kzg.ComputeCells, blob)
		call(kzg.ComputeCellsAndKZGProofs, blob)
	}
	z, tooLarge := kzg.Bytes32{5}, kzg.Bytes32{0xff}
	opening, y, _ := kzg.ComputeKZGProof(good, z)
	call(kzg.ComputeKZGProof, good, tooLarge)
	for _, value := range []kzg.Bytes32{y, z, tooLarge} {
		call(kzg.VerifyKZGProof, commitment, z, value, kzg.Bytes48(opening))
	}
	pair, commitments := []kzg.Blob{*good, *good}, []kzg.Bytes48{commitment, commitment}
	for _, point := range append(oddPoints, proof) {
		call(kzg.ComputeBlobKZGProof, good, point)
		call(kzg.VerifyKZGProof, point, z, y, kzg.Bytes48(opening))
		call(kzg.VerifyBlobKZGProofBatch, pair, commitments, []kzg.Bytes48{proof, point})
	}
	call(kzg.VerifyBlobKZGProofBatch, pair, commitments, commitments[1:])
	call(kzg.VerifyBlobKZGProofBatch, pair, commitments[1:], commitments)
	call(kzg.VerifyBlobKZGProofBatch, []kzg.Blob(nil), []kzg.Bytes48{}, commitments[2:])
}

func cells(blob *kzg.Blob, commitment kzg.Bytes48) {
	cells, proofs, _ := kzg.ComputeCellsAndKZGProofs(blob)
	var indices []uint64
	for index := range cells {
		indices = append(indices, uint64(index))
	}
	commitments, proof := []kzg.Bytes48{commitment}, kzg.Bytes48(proofs[9])
	for _, point := range append(oddPoints, proof) {
		call(kzg.VerifyCellKZGProofBatch, commitments, indices[9:10], cells[9:10], []kzg.Bytes48{point})
	}
	for _, list := range [][]uint64{nil, {8}, {128}, {9, 9}} {
		call(kzg.VerifyCellKZGProofBatch, commitments, list, cells[9:10], []kzg.Bytes48{proof})
	}
	call(kzg.VerifyCellKZGProofBatch, commitments, indices[9:10], cells[9:10], commitments[1:])
	call(kzg.VerifyCellKZGProofBatch, commitments[1:], indices[9:10], cells[9:10], commitments)
	call(kzg.VerifyCellKZGProofBatch, []kzg.Bytes48(nil), []uint64(nil), []kzg.Cell(nil), []kzg.Bytes48(nil))

	foreign, malformed, descending := cells, cells, slices.Clone(indices)
	foreign[100][31] ^= 1
	malformed[100][0] = 0xff
	slices.Reverse(descending)
	for _, known := range [][]kzg.Cell{cells[:], foreign[:], malformed[:]} {
		for _, start := range []int{0, 1, 63, 64, 65, 128} {
			call(kzg.RecoverCells, indices[start:], known[start:])
		}
		call(kzg.RecoverCellsAndKZGProofs, indices[40:], known[40:])
	}
	call(kzg.RecoverCells, descending, cells[:])
	call(kzg.RecoverCellsAndKZGProofs, indices, cells[1:])
}

// goroutines prints the results of many at once. With FIXBASE_THREADS, they must leave few threads.
func goroutines() {
	var group sync.WaitGroup
	results := make([]string, 200)
	for index := range results {
		group.Add(1)
		go func(index int) {
			defer group.Done()
			results[index] = show(must(kzg.ComputeCells(randomBlob(int64(index))))[100])
		}(index)
	}
	group.Wait()
	fmt.Println(show(results))
	threads := must(os.ReadDir("/proc/self/task"))
	isOurs := slices.ContainsFunc(threads, func(thread os.DirEntry) bool {
		return strings.HasPrefix(string(must(os.ReadFile("/proc/self/task/"+thread.Name()+"/comm"))), "fixbase")
	})
	if isOurs && len(threads) > 16+2*runtime.GOMAXPROCS(0) {
		panic(fmt.Sprint(len(threads), " threads"))
	}
}

func main() {
	// Clients sign with blst, so its own symbols must link beside the binding's.
	fmt.Printf("%x\n", blst.P1Generator().ToAffine().Compress())
	types()
	setups(os.Args[1])
	blob := randomBlob(1)
	commitment := kzg.Bytes48(must(kzg.BlobToKZGCommitment(blob)))
	blobs(blob, commitment)
	cells(blob, commitment)
	goroutines()
}
