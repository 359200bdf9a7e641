package goethkzg

// BlobToKZGCommitment commits to a blob.
func (c *Context) BlobToKZGCommitment(blob *Blob, numGoRoutines int) (commitment KZGCommitment, err error) {
	err = c.runMSM(numGoRoutines, func(s *settings) status {
		return library.commit(pointer(&commitment), pointer(blob), s)
	}, blob)
	return commitment, err
}

// ComputeKZGProof opens a blob's polynomial at z, and gives the proof and the value there.
func (c *Context) ComputeKZGProof(blob *Blob, z Scalar, numGoRoutines int) (proof KZGProof, y Scalar, err error) {
	err = c.runMSM(numGoRoutines, func(s *settings) status {
		return library.open(pointer(&proof), pointer(&y), pointer(blob), pointer(&z), s)
	}, blob, z)
	return proof, y, err
}

// ComputeBlobKZGProof proves that a commitment is the blob's. It does not check that it is.
func (c *Context) ComputeBlobKZGProof(
	blob *Blob, commitment KZGCommitment, numGoRoutines int,
) (proof KZGProof, err error) {
	err = c.runMSM(numGoRoutines, func(s *settings) status {
		return library.proveBlob(pointer(&proof), pointer(blob), pointer(&commitment), s)
	}, blob, commitment)
	return proof, err
}

// VerifyKZGProof checks that the committed polynomial is y at z.
func (c *Context) VerifyKZGProof(commitment KZGCommitment, z, y Scalar, proof KZGProof) error {
	return c.check(func(holds *bool, s *settings) status {
		return library.checkOpening(holds, pointer(&commitment), pointer(&z), pointer(&y), pointer(&proof), s)
	}, y, z, commitment, proof)
}

// VerifyBlobKZGProof checks that the commitment is the blob's.
func (c *Context) VerifyBlobKZGProof(blob *Blob, commitment KZGCommitment, proof KZGProof) error {
	return c.check(func(holds *bool, s *settings) status {
		return library.checkBlobs(holds, pointer(blob), pointer(&commitment), pointer(&proof), 1, s)
	}, blob, commitment, proof)
}

// VerifyBlobKZGProofBatch checks that each commitment is its blob's.
func (c *Context) VerifyBlobKZGProofBatch(blobs []*Blob, commitments []KZGCommitment, proofs []KZGProof) error {
	return c.checkBlobs(blobs, commitments, proofs, func(at int) []input {
		return []input{commitments[at], proofs[at], blobs[at]}
	})
}

// VerifyBlobKZGProofBatchPar is VerifyBlobKZGProofBatch, with the errors of VerifyBlobKZGProof.
func (c *Context) VerifyBlobKZGProofBatchPar(blobs []*Blob, commitments []KZGCommitment, proofs []KZGProof) error {
	return c.checkBlobs(blobs, commitments, proofs, func(at int) []input {
		return []input{blobs[at], commitments[at], proofs[at]}
	})
}

func (c *Context) checkBlobs(
	blobs []*Blob, commitments []KZGCommitment, proofs []KZGProof, inputsOf func(at int) []input,
) error {
	if len(commitments) != len(blobs) || len(proofs) != len(blobs) {
		return ErrBatchLengthCheck
	}
	var inputs []input
	for at := range blobs {
		inputs = append(inputs, inputsOf(at)...)
	}
	return c.check(func(holds *bool, s *settings) status {
		return library.checkBlobs(holds, gather(blobs), first(commitments), first(proofs), uint64(len(blobs)), s)
	}, inputs...)
}
