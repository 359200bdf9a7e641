package goethkzg

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
)

// The points of G2 that the verifiers read.
const g2Points = scalarsPerCell + 1

// The SHA-256 of what [JSONTrustedSetup.points] gives for mainnet.
const mainnetDigest = "753bd011b238fb9b63a35b9b526f7830057ced42b9a9c87368a67105bd8f0566"

type (
	// G1CompressedHexStr is 0x, and a compressed point of G1 in hex.
	G1CompressedHexStr = string
	// G2CompressedHexStr is 0x, and a compressed point of G2 in hex.
	G2CompressedHexStr = string
)

// JSONTrustedSetup is a setup in the JSON form of the specification.
type JSONTrustedSetup struct {
	SetupG2         []G2CompressedHexStr               `json:"g2_monomial"`
	SetupG1Lagrange [ScalarsPerBlob]G1CompressedHexStr `json:"g1_lagrange"`
	SetupG1Monomial [ScalarsPerBlob]G1CompressedHexStr `json:"g1_monomial"`
}

// points gives the bytes that the library loads.
func (setup *JSONTrustedSetup) points() ([]byte, error) {
	if len(setup.SetupG2) < g2Points {
		return nil, fmt.Errorf("fixbase: g2_monomial: it has %d points, and needs %d", len(setup.SetupG2), g2Points)
	}
	points := make([]byte, 0, 2*ScalarsPerBlob*CompressedG1Size+g2Points*CompressedG2Size)
	for _, section := range []struct {
		name  string
		texts []string
		size  int
	}{
		{"g1_monomial", setup.SetupG1Monomial[:], CompressedG1Size},
		{"g1_lagrange", setup.SetupG1Lagrange[:], CompressedG1Size},
		{"g2_monomial", setup.SetupG2[:g2Points], CompressedG2Size},
	} {
		for index, text := range section.texts {
			digits, isMarked := strings.CutPrefix(text, "0x")
			point, err := hex.DecodeString(digits)
			if !isMarked || err != nil || len(point) != section.size {
				return nil, fmt.Errorf("fixbase: %s[%d]: this is not 0x and %d bytes in hex", section.name, index, section.size)
			}
			points = append(points, point...)
		}
	}
	return points, nil
}

func (setup *JSONTrustedSetup) isMainnet() bool {
	points, err := setup.points()
	return err == nil && len(setup.SetupG2) == g2Points && fmt.Sprintf("%x", sha256.Sum256(points)) == mainnetDigest
}

// CheckTrustedSetupIsWellFormed checks that every point is in its group. Mainnet's setup is known at once.
// As in go-eth-kzg, it panics on a point that lacks its 0x.
func CheckTrustedSetupIsWellFormed(trustedSetup *JSONTrustedSetup) error {
	if trustedSetup.isMainnet() {
		return nil
	}
	if err := readEach(new(bls12381.G1Affine).SetBytes, trustedSetup.SetupG1Lagrange[:]); err != nil {
		return err
	}
	if err := readEach(new(bls12381.G1Affine).SetBytes, trustedSetup.SetupG1Monomial[:]); err != nil {
		return err
	}
	return readEach(new(bls12381.G2Affine).SetBytes, trustedSetup.SetupG2)
}

func readEach(read func([]byte) (int, error), texts []string) error {
	for _, text := range texts {
		digits, isMarked := strings.CutPrefix(text, "0x")
		if !isMarked {
			panic("hex string is not prefixed with 0x")
		}
		point, err := hex.DecodeString(digits)
		if err == nil {
			_, err = read(point)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
