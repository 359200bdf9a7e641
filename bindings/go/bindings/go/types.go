// Package ckzg4844 is the API of c-kzg's Go binding, on fixbase.
//
// Install the C library with fixbase's bindings/c/install, let pkg-config find it, and add to go.mod:
//
//	replace github.com/ethereum/c-kzg-4844/v2 => ../fixbase/bindings/go
//
// A process has one trusted setup. Once it is loaded, any number of goroutines may make calls; until then
// each call panics. Loading reads FIXBASE_CACHE and FIXBASE_THREADS from the environment: unless they are
// set, nothing is written to disk, and a call stays on its caller's thread. At most GOMAXPROCS calls run at once.
package ckzg4844

import (
	"bytes"
	"encoding/hex"
	"errors"
)

// The sizes of EIP-4844 and EIP-7594.
const (
	BytesPerFieldElement = 32
	BytesPerCommitment   = 48
	BytesPerProof        = 48
	FieldElementsPerBlob = 4096
	FieldElementsPerCell = 64
	CellsPerExtBlob      = 128
	BytesPerBlob         = FieldElementsPerBlob * BytesPerFieldElement
	BytesPerCell         = FieldElementsPerCell * BytesPerFieldElement
)

type (
	// Bytes32 should be a big-endian scalar.
	Bytes32 [32]byte
	// Bytes48 should be a compressed point of G1.
	Bytes48 [48]byte
	// KZGCommitment is a commitment to a blob.
	KZGCommitment Bytes48
	// KZGProof is a proof of a value, a blob or a cell.
	KZGProof Bytes48
	// Blob is 4096 big-endian scalars.
	Blob [BytesPerBlob]byte
	// Cell is 64 big-endian scalars of an extended blob.
	Cell [BytesPerCell]byte
)

// Callers compare errors with these, so none is wrapped. A false proof is no error.
var (
	ErrBadArgs = errors.New("bad arguments")
	ErrError   = errors.New("unexpected error")
	ErrMalloc  = errors.New("malloc failed")
)

// UnmarshalText reads hex digits, which may follow 0x.
func (b *Bytes32) UnmarshalText(input []byte) error { return unhex(b[:], input) }

// UnmarshalText reads hex digits, which may follow 0x.
func (b *Bytes48) UnmarshalText(input []byte) error { return unhex(b[:], input) }

// UnmarshalText reads hex digits, which may follow 0x.
func (b *Blob) UnmarshalText(input []byte) error { return unhex(b[:], input) }

// UnmarshalText reads hex digits, which may follow 0x.
func (c *Cell) UnmarshalText(input []byte) error { return unhex(c[:], input) }

func unhex(array, text []byte) error {
	digits := bytes.TrimPrefix(text, []byte("0x"))
	if len(digits) != hex.EncodedLen(len(array)) {
		return ErrBadArgs
	}
	_, err := hex.Decode(array, digits)
	return err
}
