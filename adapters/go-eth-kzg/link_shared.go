//go:build !cgo

package goethkzg

import (
	"fmt"

	"github.com/ebitengine/purego"
)

const advice = "a build without cgo needs libfixbase.so: install it with fixbase's bindings/c/install, " +
	"and run ldconfig or name its folder in LD_LIBRARY_PATH"

func link() error {
	shared, err := purego.Dlopen("libfixbase.so", purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return fmt.Errorf("fixbase: %w (%s)", err, advice)
	}
	for name, function := range map[string]any{
		"fixbase_error":                &library.lastError,
		"fixbase_go_load":              &library.load,
		"fixbase_go_limit":             &library.limit,
		"free_trusted_setup":           &library.free,
		"blob_to_kzg_commitment":       &library.commit,
		"compute_kzg_proof":            &library.open,
		"compute_blob_kzg_proof":       &library.proveBlob,
		"compute_cells_and_kzg_proofs": &library.extend,
		"fixbase_go_recover":           &library.recover,
		"verify_kzg_proof":             &library.checkOpening,
		"verify_blob_kzg_proof_batch":  &library.checkBlobs,
		"verify_cell_kzg_proof_batch":  &library.checkCells,
	} {
		address, err := purego.Dlsym(shared, name)
		if err != nil {
			return fmt.Errorf("fixbase: the library is older than this module: %w (%s)", err, advice)
		}
		purego.RegisterFunc(function, address)
	}
	return nil
}
