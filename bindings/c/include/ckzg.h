/*
 * The C interface of c-kzg 2.1, on fixbase. Link with libfixbase in place of ckzg.c and blst.
 *
 * A null pointer or an impossible count is C_KZG_BADARGS. fixbase_error(), in fixbase.h, tells the cause of
 * any failure. Loading reads FIXBASE_CACHE, FIXBASE_THREADS and FIXBASE_REPORT from the environment: unless
 * they are set, nothing is written to disk, a call stays on its caller's thread, and nothing is printed.
 */
#ifndef FIXBASE_CKZG_H
#define FIXBASE_CKZG_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BITS_PER_FIELD_ELEMENT 255
#define BYTES_PER_FIELD_ELEMENT 32
#define BYTES_PER_COMMITMENT 48
#define BYTES_PER_PROOF 48
#define BYTES_PER_BLOB 131072
#define BYTES_PER_CELL 2048
#define FIELD_ELEMENTS_PER_BLOB 4096
#define FIELD_ELEMENTS_PER_EXT_BLOB 8192
#define FIELD_ELEMENTS_PER_CELL 64
#define CELLS_PER_BLOB 64
#define CELLS_PER_EXT_BLOB 128
#define LOG_EXPANSION_FACTOR 1

typedef enum { C_KZG_OK = 0, C_KZG_BADARGS = 1, C_KZG_ERROR = 2, C_KZG_MALLOC = 3 } C_KZG_RET;

typedef struct { uint8_t bytes[32]; } Bytes32;
typedef struct { uint8_t bytes[48]; } Bytes48;
typedef struct { uint8_t bytes[BYTES_PER_BLOB]; } Blob;
typedef struct { uint8_t bytes[BYTES_PER_CELL]; } Cell;
typedef Bytes48 KZGCommitment;
typedef Bytes48 KZGProof;

/* It has the size of c-kzg's, and none of its fields. */
typedef struct { uintptr_t opaque[10]; } KZGSettings;

/* ---- Setups ---- */

/*
 * Both have the tables ready when they return. `precompute`, from 0 to 15, grants those as much memory as
 * c-kzg's would take, from 24 to 384 MiB. After an error, *out is empty.
 */
C_KZG_RET load_trusted_setup(KZGSettings *out, const uint8_t *g1_monomial_bytes,
                             uint64_t num_g1_monomial_bytes, const uint8_t *g1_lagrange_bytes,
                             uint64_t num_g1_lagrange_bytes, const uint8_t *g2_monomial_bytes,
                             uint64_t num_g2_monomial_bytes, uint64_t precompute);

C_KZG_RET load_trusted_setup_file(KZGSettings *out, FILE *in, uint64_t precompute);

/* Leaves *s empty. It may be empty already, and s may be null. The last setup's tables stay for the next load. */
void free_trusted_setup(KZGSettings *s);

/* ---- EIP-4844 ---- */

C_KZG_RET blob_to_kzg_commitment(KZGCommitment *out, const Blob *blob, const KZGSettings *s);

C_KZG_RET compute_kzg_proof(KZGProof *proof_out, Bytes32 *y_out, const Blob *blob, const Bytes32 *z_bytes,
                            const KZGSettings *s);

C_KZG_RET compute_blob_kzg_proof(KZGProof *out, const Blob *blob, const Bytes48 *commitment_bytes,
                                 const KZGSettings *s);

/* In each verifier a false proof is C_KZG_OK, with *ok false. */

C_KZG_RET verify_kzg_proof(bool *ok, const Bytes48 *commitment_bytes, const Bytes32 *z_bytes,
                           const Bytes32 *y_bytes, const Bytes48 *proof_bytes, const KZGSettings *s);

C_KZG_RET verify_blob_kzg_proof(bool *ok, const Blob *blob, const Bytes48 *commitment_bytes,
                                const Bytes48 *proof_bytes, const KZGSettings *s);

C_KZG_RET verify_blob_kzg_proof_batch(bool *ok, const Blob *blobs, const Bytes48 *commitments_bytes,
                                      const Bytes48 *proofs_bytes, uint64_t n, const KZGSettings *s);

/* ---- EIP-7594 ---- */

/* Both write CELLS_PER_EXT_BLOB cells and proofs. One of the two may be null, and is then skipped. */

C_KZG_RET compute_cells_and_kzg_proofs(Cell *cells, KZGProof *proofs, const Blob *blob, const KZGSettings *s);

C_KZG_RET recover_cells_and_kzg_proofs(Cell *recovered_cells, KZGProof *recovered_proofs,
                                       const uint64_t *cell_indices, const Cell *cells, uint64_t num_cells,
                                       const KZGSettings *s);

C_KZG_RET verify_cell_kzg_proof_batch(bool *ok, const Bytes48 *commitments_bytes, const uint64_t *cell_indices,
                                      const Cell *cells, const Bytes48 *proofs_bytes, uint64_t num_cells,
                                      const KZGSettings *s);

/* ---- The challenges, which the official vectors test ---- */

/* Laid out as blst_fr and blst_p1. */
typedef struct { uint64_t words[4]; } fr_t;
typedef struct { uint64_t words[18]; } g1_t;

C_KZG_RET bytes_to_kzg_commitment(g1_t *out, const Bytes48 *b);

void bytes_from_bls_field(Bytes32 *out, const fr_t *in);

void compute_challenge(fr_t *eval_challenge_out, const Blob *blob, const g1_t *commitment);

C_KZG_RET compute_verify_cell_kzg_proof_batch_challenge(fr_t *challenge_out, const Bytes48 *commitments_bytes,
                                                        uint64_t num_commitments,
                                                        const uint64_t *commitment_indices,
                                                        const uint64_t *cell_indices, const Cell *cells,
                                                        const Bytes48 *proofs_bytes, uint64_t num_cells);

#ifdef __cplusplus
}
#endif

#endif
