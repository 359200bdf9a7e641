package ckzg4844

// #cgo pkg-config: fixbase-static
// #include <ckzg.h>
//
// // These write their 256 KiB straight to a result on the stack, which would otherwise move to the heap.
// #cgo noescape compute_cells_and_kzg_proofs
// #cgo nocallback compute_cells_and_kzg_proofs
// #cgo noescape recover_cells_and_kzg_proofs
// #cgo nocallback recover_cells_and_kzg_proofs
import "C"

import (
	"runtime"
	"unsafe"
)

// While a setup is loaded, current is the address of storage.
var (
	storage C.KZGSettings
	current *C.KZGSettings
)

// A goroutine in C holds a thread, and Go starts another in its place. So all but a few wait here instead.
var turns chan struct{}

func loaded() *C.KZGSettings {
	if current == nil {
		panic("trusted setup isn't loaded")
	}
	return current
}

// enter gives the settings when it is this goroutine's turn. The call's result must then go to leave.
func enter() *C.KZGSettings {
	settings := loaded()
	turns <- struct{}{}
	return settings
}

func leave(ret C.C_KZG_RET) error {
	<-turns
	return asError(ret)
}

func load(fill func(*C.KZGSettings) C.C_KZG_RET) error {
	if current != nil {
		panic("trusted setup is already loaded")
	}
	err := asError(fill(&storage))
	if err == nil {
		current, turns = &storage, make(chan struct{}, runtime.GOMAXPROCS(0))
	}
	return err
}

func asError(ret C.C_KZG_RET) error {
	switch ret {
	case C.C_KZG_OK:
		return nil
	case C.C_KZG_BADARGS:
		return ErrBadArgs
	case C.C_KZG_MALLOC:
		return ErrMalloc
	default:
		return ErrError
	}
}

// as gives an array of bytes the type that C has for it. The library refuses nil, and after an error it
// has written no result.
func as[To, From any](array *From) *To { return (*To)(unsafe.Pointer(array)) }

func first[To, From any](list []From) *To { return as[To](unsafe.SliceData(list)) }

// LoadTrustedSetup loads compressed points: 4096 of G1 in each form, and 65 of G2. The tables are ready when
// it returns. precompute, from 0 to 15, grants them as much memory as c-kzg's would take, from 24 to 384 MiB.
func LoadTrustedSetup(g1MonomialBytes, g1LagrangeBytes, g2MonomialBytes []byte, precompute uint) error {
	return load(func(out *C.KZGSettings) C.C_KZG_RET {
		return C.load_trusted_setup(out,
			first[C.uint8_t](g1MonomialBytes), C.uint64_t(len(g1MonomialBytes)),
			first[C.uint8_t](g1LagrangeBytes), C.uint64_t(len(g1LagrangeBytes)),
			first[C.uint8_t](g2MonomialBytes), C.uint64_t(len(g2MonomialBytes)),
			C.uint64_t(precompute))
	})
}

// LoadTrustedSetupFile loads c-kzg's text form. As in c-kzg, it panics if the file cannot be opened.
func LoadTrustedSetupFile(trustedSetupFile string, precompute uint) error {
	return load(func(out *C.KZGSettings) C.C_KZG_RET {
		path, mode := []byte(trustedSetupFile+"\x00"), []byte("r\x00")
		file := C.fopen(first[C.char](path), first[C.char](mode))
		if file == nil {
			panic("error reading trusted setup")
		}
		defer C.fclose(file)
		return C.load_trusted_setup_file(out, file, C.uint64_t(precompute))
	})
}

// FreeTrustedSetup frees the tables. No call may be under way.
func FreeTrustedSetup() {
	C.free_trusted_setup(loaded())
	current = nil
}

// BlobToKZGCommitment commits to a blob.
func BlobToKZGCommitment(blob *Blob) (KZGCommitment, error) {
	var commitment KZGCommitment
	ret := C.blob_to_kzg_commitment(as[C.Bytes48](&commitment), as[C.Blob](blob), enter())
	return commitment, leave(ret)
}

// ComputeKZGProof opens a blob's polynomial at z, and gives the proof and the value there.
func ComputeKZGProof(blob *Blob, zBytes Bytes32) (KZGProof, Bytes32, error) {
	var proof KZGProof
	var y Bytes32
	ret := C.compute_kzg_proof(as[C.Bytes48](&proof), as[C.Bytes32](&y), as[C.Blob](blob),
		as[C.Bytes32](&zBytes), enter())
	return proof, y, leave(ret)
}

// ComputeBlobKZGProof proves that a commitment is the blob's.
func ComputeBlobKZGProof(blob *Blob, commitmentBytes Bytes48) (KZGProof, error) {
	var proof KZGProof
	ret := C.compute_blob_kzg_proof(as[C.Bytes48](&proof), as[C.Blob](blob), as[C.Bytes48](&commitmentBytes),
		enter())
	return proof, leave(ret)
}

// VerifyKZGProof tells whether the proof shows that the committed polynomial is y at z.
func VerifyKZGProof(commitmentBytes Bytes48, zBytes, yBytes Bytes32, proofBytes Bytes48) (bool, error) {
	var ok C.bool
	ret := C.verify_kzg_proof(&ok, as[C.Bytes48](&commitmentBytes), as[C.Bytes32](&zBytes),
		as[C.Bytes32](&yBytes), as[C.Bytes48](&proofBytes), enter())
	return bool(ok), leave(ret)
}

// VerifyBlobKZGProof tells whether the proof shows that the commitment is the blob's.
func VerifyBlobKZGProof(blob *Blob, commitmentBytes, proofBytes Bytes48) (bool, error) {
	var ok C.bool
	ret := C.verify_blob_kzg_proof(&ok, as[C.Blob](blob), as[C.Bytes48](&commitmentBytes),
		as[C.Bytes48](&proofBytes), enter())
	return bool(ok), leave(ret)
}

// VerifyBlobKZGProofBatch tells whether every blob's proof holds.
func VerifyBlobKZGProofBatch(blobs []Blob, commitmentsBytes, proofsBytes []Bytes48) (bool, error) {
	loaded()
	count := len(blobs)
	if len(commitmentsBytes) != count || len(proofsBytes) != count {
		return false, ErrBadArgs
	}
	var ok C.bool
	ret := C.verify_blob_kzg_proof_batch(&ok, first[C.Blob](blobs), first[C.Bytes48](commitmentsBytes),
		first[C.Bytes48](proofsBytes), C.uint64_t(count), enter())
	return bool(ok), leave(ret)
}

// VerifyCellKZGProofBatch tells whether every cell's proof holds. Each list has one item for each cell.
func VerifyCellKZGProofBatch(
	commitmentsBytes []Bytes48, cellIndices []uint64, cells []Cell, proofsBytes []Bytes48,
) (bool, error) {
	loaded()
	count := len(cells)
	if len(commitmentsBytes) != count || len(cellIndices) != count || len(proofsBytes) != count {
		return false, ErrBadArgs
	}
	var ok C.bool
	ret := C.verify_cell_kzg_proof_batch(&ok, first[C.Bytes48](commitmentsBytes), first[C.uint64_t](cellIndices),
		first[C.Cell](cells), first[C.Bytes48](proofsBytes), C.uint64_t(count), enter())
	return bool(ok), leave(ret)
}

func extend(cells *[CellsPerExtBlob]Cell, proofs *[CellsPerExtBlob]KZGProof, blob *Blob) error {
	return leave(C.compute_cells_and_kzg_proofs(as[C.Cell](cells), as[C.Bytes48](proofs), as[C.Blob](blob),
		enter()))
}

func restore(cells *[CellsPerExtBlob]Cell, proofs *[CellsPerExtBlob]KZGProof, indices []uint64, known []Cell) error {
	loaded()
	if len(indices) != len(known) {
		return ErrBadArgs
	}
	return leave(C.recover_cells_and_kzg_proofs(as[C.Cell](cells), as[C.Bytes48](proofs),
		first[C.uint64_t](indices), first[C.Cell](known), C.uint64_t(len(known)), enter()))
}

// ComputeCells extends a blob to its cells.
func ComputeCells(blob *Blob) (all [CellsPerExtBlob]Cell, err error) {
	err = extend(&all, nil, blob)
	return
}

// ComputeCellsAndKZGProofs extends a blob to its cells, and proves each.
func ComputeCellsAndKZGProofs(
	blob *Blob,
) (all [CellsPerExtBlob]Cell, proofs [CellsPerExtBlob]KZGProof, err error) {
	err = extend(&all, &proofs, blob)
	return
}

// RecoverCells gives all cells from 64 or more, whose indices ascend. It does not check that they belong to
// one blob, so verify their proofs first.
func RecoverCells(cellIndices []uint64, cells []Cell) (all [CellsPerExtBlob]Cell, err error) {
	err = restore(&all, nil, cellIndices, cells)
	return
}

// RecoverCellsAndKZGProofs is RecoverCells, and gives the proofs too.
func RecoverCellsAndKZGProofs(
	cellIndices []uint64, cells []Cell,
) (all [CellsPerExtBlob]Cell, proofs [CellsPerExtBlob]KZGProof, err error) {
	err = restore(&all, &proofs, cellIndices, cells)
	return
}
