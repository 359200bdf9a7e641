// This takes the place of go-eth-kzg, so it has that module's path, and asks for the same Go and gnark-crypto.
module github.com/crate-crypto/go-eth-kzg

go 1.22

require (
	github.com/consensys/gnark-crypto v0.16.0
	github.com/ebitengine/purego v0.9.1
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/consensys/bavard v0.1.27 // indirect
	github.com/mmcloughlin/addchain v0.4.0 // indirect
	golang.org/x/sys v0.29.0 // indirect
	rsc.io/tmplfunc v0.0.3 // indirect
)
