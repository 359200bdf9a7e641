// Runner makes the calls of go-eth-kzg for adapters/trials.
package main

import (
	"differential/protocol"

	kzg "github.com/crate-crypto/go-eth-kzg"
)

type (
	cells  = [kzg.CellsPerExtBlob]*kzg.Cell
	proofs = [kzg.CellsPerExtBlob]kzg.KZGProof
)

func main() {
	c := new(kzg.Context)
	protocol.Serve(map[string]any{
		"load": func() error {
			loaded, err := kzg.NewContext4096Secure()
			if err == nil {
				*c = *loaded
			}
			return err
		},
		"blob_to_kzg_commitment": func(blob *kzg.Blob) (kzg.KZGCommitment, error) {
			return c.BlobToKZGCommitment(blob, 0)
		},
		"compute_kzg_proof": func(blob *kzg.Blob, z kzg.Scalar) (kzg.KZGProof, kzg.Scalar, error) {
			return c.ComputeKZGProof(blob, z, 0)
		},
		"compute_blob_kzg_proof": func(blob *kzg.Blob, commitment kzg.KZGCommitment) (kzg.KZGProof, error) {
			return c.ComputeBlobKZGProof(blob, commitment, 0)
		},
		"compute_cells": func(blob *kzg.Blob) (cells, error) { return c.ComputeCells(blob, 0) },
		"compute_cells_and_kzg_proofs": func(blob *kzg.Blob) (cells, proofs, error) {
			return c.ComputeCellsAndKZGProofs(blob, 0)
		},
		"recover_cells_and_kzg_proofs": func(indices []uint64, known []*kzg.Cell) (cells, proofs, error) {
			return c.RecoverCellsAndComputeKZGProofs(indices, known, 0)
		},
		"verify_kzg_proof":            c.VerifyKZGProof,
		"verify_blob_kzg_proof":       c.VerifyBlobKZGProof,
		"verify_blob_kzg_proof_batch": c.VerifyBlobKZGProofBatch,
		"verify_cell_kzg_proof_batch": c.VerifyCellKZGProofBatch,
	})
}
