package goethkzg

import "slices"

type (
	allCells  = [CellsPerExtBlob]*Cell
	allProofs = [CellsPerExtBlob]KZGProof
)

// ComputeCells extends a blob to its cells.
func (c *Context) ComputeCells(blob *Blob, numGoRoutines int) ([CellsPerExtBlob]*Cell, error) {
	return c.extend(nil, blob, numGoRoutines)
}

// ComputeCellsAndKZGProofs extends a blob to its cells, and proves each.
func (c *Context) ComputeCellsAndKZGProofs(
	blob *Blob, numGoRoutines int,
) (cells [CellsPerExtBlob]*Cell, proofs [CellsPerExtBlob]KZGProof, err error) {
	cells, err = c.extend(&proofs, blob, numGoRoutines)
	return cells, proofs, err
}

// RecoverCells gives all cells from 64 or more, whose IDs ascend. It does not check that they belong to one
// blob, so verify their proofs first.
func (c *Context) RecoverCells(cellIDs []uint64, cells []*Cell, numGoRoutines int) ([CellsPerExtBlob]*Cell, error) {
	return c.recover(nil, cellIDs, cells, numGoRoutines)
}

// RecoverCellsAndComputeKZGProofs is RecoverCells, and gives the proofs too.
func (c *Context) RecoverCellsAndComputeKZGProofs(
	cellIDs []uint64, cells []*Cell, numGoRoutines int,
) (all [CellsPerExtBlob]*Cell, proofs [CellsPerExtBlob]KZGProof, err error) {
	all, err = c.recover(&proofs, cellIDs, cells, numGoRoutines)
	return all, proofs, err
}

// VerifyCellKZGProofBatch checks every cell's proof. Each list has one item for each cell.
func (c *Context) VerifyCellKZGProofBatch(
	commitments []KZGCommitment, cellIndices []uint64, cells []*Cell, proofs []KZGProof,
) error {
	count := len(cells)
	if len(commitments) != count || len(cellIndices) != count || len(proofs) != count {
		return ErrBatchLengthCheck
	}
	if slices.ContainsFunc(cellIndices, isPastTheCells) {
		return ErrInvalidCellID
	}
	return c.check(func(holds *bool, s *settings) status {
		return library.checkCells(holds, first(commitments), first(cellIndices), gather(cells), first(proofs),
			uint64(count), s)
	}, commitmentsOfCells(commitments), list[KZGProof](proofs), list[*Cell](cells))
}

// commitmentsOfCells repeat, and each is read once.
type commitmentsOfCells []KZGCommitment

func (commitments commitmentsOfCells) fault() error {
	seen := make(map[KZGCommitment]bool)
	return list[KZGCommitment](slices.DeleteFunc(slices.Clone(commitments), func(commitment KZGCommitment) bool {
		isRepeated := seen[commitment]
		seen[commitment] = true
		return isRepeated
	})).fault()
}

func isPastTheCells(index uint64) bool { return index >= CellsPerExtBlob }

func (c *Context) extend(proofs *allProofs, blob *Blob, threads int) (allCells, error) {
	return c.makeCells(threads, func(out pointer, s *settings) status {
		return library.extend(out, pointer(proofs), pointer(blob), s)
	}, blob)
}

func (c *Context) recover(proofs *allProofs, indices []uint64, known []*Cell, threads int) (allCells, error) {
	if err := checkRecoverable(indices, len(known)); err != nil {
		return allCells{}, err
	}
	return c.makeCells(threads, func(out pointer, s *settings) status {
		return library.recover(out, pointer(proofs), first(indices), gather(known), uint64(len(known)), s)
	}, list[*Cell](known))
}

func checkRecoverable(indices []uint64, cells int) error {
	if len(indices) != cells {
		return ErrNumCellIDsNotEqualNumCells
	}
	for at := 1; at < cells; at++ {
		if indices[at-1] >= indices[at] {
			return ErrCellIDsNotOrdered
		}
	}
	if slices.ContainsFunc(indices, isPastTheCells) {
		return ErrFoundInvalidCellID
	}
	if cells < CellsPerExtBlob/2 {
		return ErrNotEnoughCellsForReconstruction
	}
	return nil
}

// makeCells gives each cell memory of its own, so that a caller who keeps one does not keep all.
func (c *Context) makeCells(threads int, call func(out pointer, s *settings) status, from input) (allCells, error) {
	var cells allCells
	err := c.run(threads, func(s *settings) status {
		joined := make([]Cell, CellsPerExtBlob)
		result := call(first(joined), s)
		for index, cell := range joined {
			cells[index] = &cell
		}
		return result
	}, from)
	if err != nil {
		return allCells{}, err
	}
	return cells, nil
}
