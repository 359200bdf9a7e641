// Geth makes the calls of geth's own package for adapters/trials/race.py.
package main

import (
	"differential/protocol"

	kzg "github.com/ethereum/go-ethereum/crypto/kzg4844"
)

func main() {
	protocol.Serve(map[string]any{
		"load":                   func() error { return kzg.UseCKZG(false) },
		"blob_to_kzg_commitment": kzg.BlobToCommitment,
		// geth gives the proofs alone.
		"compute_cells_and_kzg_proofs": kzg.ComputeCellProofs,
		"compute_cells":                func(blob *kzg.Blob) ([]kzg.Cell, error) { return kzg.ComputeCells([]kzg.Blob{*blob}) },
		"verify_cell_kzg_proof_batch": func(
			commitments []kzg.Commitment, indices []uint64, cells []kzg.Cell, proofs []kzg.Proof,
		) error {
			return kzg.VerifyCells(cells, commitments[:1], proofs, indices)
		},
	})
}
