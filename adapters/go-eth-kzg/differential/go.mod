// Programs that use go-eth-kzg. Each is built as it is, and with the replace line.
module differential

go 1.25.0

require (
	github.com/consensys/gnark-crypto v0.18.1
	github.com/crate-crypto/go-eth-kzg v1.5.0
	github.com/ethereum/go-ethereum v1.17.12
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/ethereum/c-kzg-4844/v2 v2.1.8 // indirect
	github.com/holiman/uint256 v1.3.2 // indirect
	github.com/supranational/blst v0.3.16 // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)
