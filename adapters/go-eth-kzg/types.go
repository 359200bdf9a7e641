// Package goethkzg is the API of go-eth-kzg 1.5, on fixbase.
//
// Install the C library with fixbase's bindings/c/install, and add to go.mod:
//
//	replace github.com/crate-crypto/go-eth-kzg => ../fixbase/adapters/go-eth-kzg
//
// With cgo, pkg-config finds the library and it is linked statically. Without, the program loads
// libfixbase.so when it makes its first [Context].
package goethkzg

import (
	"errors"

	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

// The sizes of EIP-4844 and EIP-7594.
const (
	CompressedG1Size     = 48
	CompressedG2Size     = 96
	SerializedScalarSize = 32
	ScalarsPerBlob       = 4096
	BytesPerCell         = scalarsPerCell * SerializedScalarSize
	CellsPerExtBlob      = 128

	scalarsPerCell = 64
)

// DomSepProtocol starts what is hashed for a blob's challenge.
const DomSepProtocol = "FSBLOBVERIFY_V1_"

type (
	// G1Point should be a compressed point of G1.
	G1Point [CompressedG1Size]byte
	// G2Point should be a compressed point of G2.
	G2Point [CompressedG2Size]byte
	// Scalar should be big-endian, and below [BlsModulus].
	Scalar [SerializedScalarSize]byte
	// Blob is 4096 scalars.
	Blob [ScalarsPerBlob * SerializedScalarSize]byte
	// Cell is 64 scalars of an extended blob.
	Cell [BytesPerCell]byte
	// KZGCommitment is a commitment to a blob.
	KZGCommitment G1Point
	// KZGProof is a proof of a value, a blob or a cell.
	KZGProof G1Point
)

// BlsModulus is the order of G1, big-endian.
var BlsModulus = [32]byte(fr.Modulus().Bytes())

// PointAtInfinity is the identity of G1, compressed.
var PointAtInfinity = [48]byte{0xc0}

// Callers compare errors with these, so none is wrapped.
var (
	ErrBatchLengthCheck                = errors.New("all designated elements in the batch should have the same size")
	ErrNonCanonicalScalar              = errors.New("scalar is not canonical when interpreted as a big integer in big-endian")
	ErrInvalidCellID                   = errors.New("cell ID should be less than CellsPerExtBlob")
	ErrDeserializeNilInput             = errors.New("cannot not deserialize nil input")
	ErrNumCellIDsNotEqualNumCells      = errors.New("number of cell IDs should be equal to the number of cells")
	ErrCellIDsNotOrdered               = errors.New("cell IDs are not ordered (ascending)")
	ErrFoundInvalidCellID              = errors.New("cell ID should be less than CellsPerExtBlob")
	ErrNotEnoughCellsForReconstruction = errors.New("not enough cells to perform reconstruction")
)

// No input leads to these, here or in go-eth-kzg.
var (
	ErrInvalidRowIndex            = errors.New("row index should be less than the number of row commitments")
	ErrNumCosetEvaluationsCheck   = errors.New("expected number of coset evaluations to be `CellsPerExtBlob`")
	ErrCosetEvaluationLengthCheck = errors.New("expected coset evaluations to have `ScalarsPerCell` number of field elements")
	ErrNumProofsCheck             = errors.New("expected number of proofs to be `CellsPerExtBlob`")
)

// go-eth-kzg does not export these, so its callers know them by their text.
var (
	errFalseProof        = errors.New("can't verify opening proof")
	errTooFewG2Points    = errors.New("minimum srs size is 2")
	errTooManyGoRoutines = errors.New("cannot configure more than 1024 go routines")
)
