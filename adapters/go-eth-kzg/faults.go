package goethkzg

// An input is an argument that may be malformed.
//
// The library refuses the same input as go-eth-kzg does, but in words of its own. So a call that has failed
// reads its inputs once more, as go-eth-kzg would and in its order, to find that module's error.
type input interface{ fault() error }

// explain gives the first fault of the inputs, or else the library's own error.
func explain(err error, inputs ...input) error {
	if fault := list[input](inputs).fault(); fault != nil {
		return fault
	}
	return err
}

type list[T input] []T

func (items list[T]) fault() error {
	for _, item := range items {
		if err := item.fault(); err != nil {
			return err
		}
	}
	return nil
}

func (scalar Scalar) fault() error            { return errorOf(DeserializeScalar(scalar)) }
func (commitment KZGCommitment) fault() error { return errorOf(DeserializeKZGCommitment(commitment)) }
func (proof KZGProof) fault() error           { return errorOf(DeserializeKZGProof(proof)) }
func (blob *Blob) fault() error               { return errorOf(DeserializeBlob(blob)) }

func (cell *Cell) fault() error {
	if cell == nil {
		return ErrDeserializeNilInput
	}
	return errorOf(deserializeScalars(cell[:]))
}

func errorOf[T any](_ T, err error) error { return err }
