/* What the replacement for go-eth-kzg calls besides ckzg.h. */
#ifndef FIXBASE_CKZG_GO_H
#define FIXBASE_CKZG_GO_H

#include "ckzg.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * As load_trusted_setup, from its three lists end to end, or from null for mainnet's. Calls share that many
 * threads, unless FIXBASE_THREADS names another number.
 */
C_KZG_RET fixbase_go_load(KZGSettings *out, const uint8_t *points, size_t threads);

/* Settings that share the tables of *s, for calls on at most that many threads. Each is freed by itself. */
C_KZG_RET fixbase_go_limit(KZGSettings *out, const KZGSettings *s, size_t threads);

/* As recover_cells_and_kzg_proofs, with go-eth-kzg's result for cells that belong to no one blob. */
C_KZG_RET fixbase_go_recover(Cell *recovered_cells, KZGProof *recovered_proofs, const uint64_t *cell_indices,
                             const Cell *cells, uint64_t num_cells, const KZGSettings *s);

#ifdef __cplusplus
}
#endif

#endif
