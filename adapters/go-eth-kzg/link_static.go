//go:build cgo

package goethkzg

// #cgo pkg-config: fixbase-static
// #include <ckzg_go.h>
// #include <fixbase.h>
import "C"

func link() error {
	type (
		blob   = *C.Blob
		cell   = *C.Cell
		index  = *C.uint64_t
		point  = *C.Bytes48
		scalar = *C.Bytes32
	)
	of := func(s *settings) *C.KZGSettings { return (*C.KZGSettings)(pointer(s)) }

	library.lastError = func() string { return C.GoString(C.fixbase_error()) }
	library.load = func(out *settings, points pointer, threads uintptr) status {
		return status(C.fixbase_go_load(of(out), (*C.uint8_t)(points), C.size_t(threads)))
	}
	library.limit = func(out, s *settings, threads uintptr) status {
		return status(C.fixbase_go_limit(of(out), of(s), C.size_t(threads)))
	}
	library.free = func(s *settings) { C.free_trusted_setup(of(s)) }
	library.commit = func(out, b pointer, s *settings) status {
		return status(C.blob_to_kzg_commitment(point(out), blob(b), of(s)))
	}
	library.open = func(proof, y, b, z pointer, s *settings) status {
		return status(C.compute_kzg_proof(point(proof), scalar(y), blob(b), scalar(z), of(s)))
	}
	library.proveBlob = func(out, b, commitment pointer, s *settings) status {
		return status(C.compute_blob_kzg_proof(point(out), blob(b), point(commitment), of(s)))
	}
	library.extend = func(cells, proofs, b pointer, s *settings) status {
		return status(C.compute_cells_and_kzg_proofs(cell(cells), point(proofs), blob(b), of(s)))
	}
	library.recover = func(cells, proofs, indices, known pointer, count uint64, s *settings) status {
		return status(C.fixbase_go_recover(cell(cells), point(proofs), index(indices), cell(known),
			C.uint64_t(count), of(s)))
	}
	library.checkOpening = func(holds *bool, commitment, z, y, proof pointer, s *settings) status {
		return status(C.verify_kzg_proof((*C.bool)(holds), point(commitment), scalar(z), scalar(y), point(proof),
			of(s)))
	}
	library.checkBlobs = func(holds *bool, blobs, commitments, proofs pointer, count uint64, s *settings) status {
		return status(C.verify_blob_kzg_proof_batch((*C.bool)(holds), blob(blobs), point(commitments),
			point(proofs), C.uint64_t(count), of(s)))
	}
	library.checkCells = func(
		holds *bool, commitments, indices, cells, proofs pointer, count uint64, s *settings,
	) status {
		return status(C.verify_cell_kzg_proof_batch((*C.bool)(holds), point(commitments), index(indices),
			cell(cells), point(proofs), C.uint64_t(count), of(s)))
	}
	return nil
}
