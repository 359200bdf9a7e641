package goethkzg

import (
	"fmt"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

// SerializeG1Point compresses a point.
func SerializeG1Point(affine bls12381.G1Affine) G1Point { return affine.Bytes() }

// SerializeScalar gives a scalar's bytes.
func SerializeScalar(element fr.Element) Scalar { return element.Bytes() }

// SerializePoly gives the blob of 4096 scalars. It panics on any other number.
func SerializePoly(poly []fr.Element) *Blob {
	if len(poly) != ScalarsPerBlob {
		panic(fmt.Sprintf("expected polynomial to have size %d but it has size %d", ScalarsPerBlob, len(poly)))
	}
	blob := new(Blob)
	for index, element := range poly {
		fr.BigEndian.PutElement((*[SerializedScalarSize]byte)(blob[index*SerializedScalarSize:]), element)
	}
	return blob
}

// DeserializeKZGCommitment decompresses a commitment, and checks that it is in G1.
func DeserializeKZGCommitment(commitment KZGCommitment) (bls12381.G1Affine, error) {
	var point bls12381.G1Affine
	if _, err := point.SetBytes(commitment[:]); err != nil {
		return bls12381.G1Affine{}, err
	}
	return point, nil
}

// DeserializeKZGProof decompresses a proof, and checks that it is in G1.
func DeserializeKZGProof(proof KZGProof) (bls12381.G1Affine, error) {
	return DeserializeKZGCommitment(KZGCommitment(proof))
}

// DeserializeScalar reads a scalar, which must be below [BlsModulus].
func DeserializeScalar(serScalar Scalar) (fr.Element, error) {
	element, err := fr.BigEndian.Element((*[SerializedScalarSize]byte)(&serScalar))
	if err != nil {
		return fr.Element{}, ErrNonCanonicalScalar
	}
	return element, nil
}

// DeserializeBlob reads a blob's scalars, which must be below [BlsModulus].
func DeserializeBlob(blob *Blob) ([]fr.Element, error) {
	if blob == nil {
		return nil, ErrDeserializeNilInput
	}
	return deserializeScalars(blob[:])
}

func deserializeScalars(bytes []byte) (elements []fr.Element, err error) {
	elements = make([]fr.Element, len(bytes)/SerializedScalarSize)
	for index := range elements {
		if elements[index], err = DeserializeScalar(Scalar(bytes[index*SerializedScalarSize:])); err != nil {
			return nil, err
		}
	}
	return elements, nil
}
