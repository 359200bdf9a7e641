/*
 * fixbase: multi-scalar multiplication from precomputed tables, and the KZG calls of EIP-4844 and EIP-7594.
 *
 * Results come first in a list of arguments. A pointer may be null only where its comment says so, or if
 * its array is empty. Any number of threads may use one object at once, until it is freed.
 *
 * The time of a call depends on its input. Where it can be observed, sum secrets with fixbase_msm_secret.
 */
#ifndef FIXBASE_H
#define FIXBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and options ---- */

typedef enum {
    FIXBASE_OK = 0,
    FIXBASE_BAD_ARGUMENT = 1, /* a null pointer, an impossible count, or an unknown name */
    FIXBASE_BAD_INPUT = 2,    /* a malformed point, scalar, index or length */
    FIXBASE_FALSE_PROOF = 3,  /* the input is well formed, but a proof does not hold */
    FIXBASE_NO_ROOM = 4,      /* the budget is too small, or the memory */
    FIXBASE_BAD_FILE = 5,     /* a table's file cannot be read or written, or is no whole table */
    FIXBASE_BAD_SETUP = 6,    /* a setup cannot be read, is wrong, or is too short */
    FIXBASE_INTERNAL = 7      /* a fault in fixbase */
} fixbase_status;

/* The place and cause of this thread's last failure, here or in ckzg.h. It lasts until the next one. */
const char *fixbase_error(void);

/* Start from `= {0}`: zero is each field's default. */
typedef struct {
    uint64_t table_bytes;   /* the limit on a table that is built; zero keeps the bases alone */
    uint64_t scratch_bytes; /* the limit on a call's working memory; zero is 64 MiB */
    size_t threads;         /* above 1, the object starts that many; else calls stay on their own thread */
    const char *kernel;     /* "scalar", "neon", "avx2", "avx512f" or "avx512"; null is this CPU's best */
    const char *cache;      /* for KZG, a folder that keeps the tables; null writes nothing */
    uint64_t reserved[4];   /* zeros */
} fixbase_options;

/* ---- Tables and MSMs ---- */

/*
 * A curve is named as on the command line: "bls12-381-g1", "bls12-381-g2", "bls12-377", "bn254",
 * "bn254-g2", "grumpkin", "mnt4-298", "pallas" or "vesta".
 */

typedef enum {
    FIXBASE_COMPRESSED = 0,   /* ZCash's form on BLS12-381, else arkworks' */
    FIXBASE_UNCOMPRESSED = 1, /* the long form of the same family */
    FIXBASE_COORDINATES = 2   /* x and y, big-endian, each real part first; the identity is zeros */
} fixbase_encoding;

/* A scalar at or above the group's order is an error, unless it is to be reduced modulo that order. */
typedef enum {
    FIXBASE_LITTLE_ENDIAN = 0,
    FIXBASE_BIG_ENDIAN = 1,
    FIXBASE_LITTLE_ENDIAN_REDUCED = 16,
    FIXBASE_BIG_ENDIAN_REDUCED = 17
} fixbase_byte_order;

/* No point of any curve takes more, in any encoding. */
#define FIXBASE_MAX_POINT_BYTES 192

typedef struct {
    uint64_t points;
    uint64_t table_bytes;
    char curve[32];
    char description[128]; /* the method and its parameters, for people */
} fixbase_layout;

typedef struct fixbase_table fixbase_table;

fixbase_status fixbase_curve_sizes(size_t *point_bytes, size_t *scalar_bytes, const char *curve,
                                   fixbase_encoding encoding);

/* The layout that these options give to that many bases. It builds nothing. */
fixbase_status fixbase_plan(fixbase_layout *layout, const char *curve, size_t points,
                            const fixbase_options *options);

/* Checks points that stand end to end, and builds their table. After any error, *table is null. */
fixbase_status fixbase_table_build(fixbase_table **table, const char *curve, fixbase_encoding encoding,
                                   const uint8_t *bases, size_t bases_bytes, const fixbase_options *options);

/*
 * Replaces only a table or an empty file: remove any other first. At every moment the path holds the old
 * file or the new one, whole.
 */
fixbase_status fixbase_table_save(const fixbase_table *table, const char *path);

/* Reads a table of any curve into memory, and checks its digests. */
fixbase_status fixbase_table_load(fixbase_table **table, const char *path, const fixbase_options *options);

/*
 * The same, but shares the file's memory, and keeps it open. Once the file has been changed in place, calls
 * give FIXBASE_BAD_FILE. Nobody may do that during a call. Replacing it by renaming is safe.
 */
fixbase_status fixbase_table_map(fixbase_table **table, const char *path, const fixbase_options *options);

fixbase_status fixbase_table_layout(fixbase_layout *layout, const fixbase_table *table);

/* Null is allowed. */
void fixbase_table_free(fixbase_table *table);

/* Multiplies the bases from first_base on by scalars that stand end to end, and writes their sum. */
fixbase_status fixbase_msm(uint8_t *sum, size_t sum_bytes, fixbase_encoding encoding,
                           const fixbase_table *table, size_t first_base, fixbase_byte_order byte_order,
                           const uint8_t *scalars, size_t scalars_bytes);

/*
 * The same for secret scalars: its time tells only their level, which is roughly how many are neither 0 nor 1. An
 * attacker who shares the CPU's caches may learn more.
 */
fixbase_status fixbase_msm_secret(uint8_t *sum, size_t sum_bytes, fixbase_encoding encoding,
                                  const fixbase_table *table, size_t first_base, fixbase_byte_order byte_order,
                                  const uint8_t *scalars, size_t scalars_bytes);

/* ---- KZG ---- */

/* Each list has `count` items end to end, unless its comment says otherwise. Scalars are big-endian. */
#define FIXBASE_BLOB_BYTES 131072
#define FIXBASE_CELL_BYTES 2048
#define FIXBASE_PROOF_BYTES 48 /* and a commitment's */
#define FIXBASE_SCALAR_BYTES 32
#define FIXBASE_CELLS 128 /* of an extended blob */

typedef struct fixbase_kzg fixbase_kzg;

/*
 * `setup` is a file in c-kzg's text form, or null for mainnet's. One budget covers both tables, and each is
 * built when a call first needs it. After any error, *kzg is null.
 */
fixbase_status fixbase_kzg_new(fixbase_kzg **kzg, const char *setup, const fixbase_options *options);

/*
 * The same, from compressed points: of 48 bytes in G1, and 96 in G2. The Lagrange points are in the order of a
 * setup file. One of the two lists of G1 may be empty.
 */
fixbase_status fixbase_kzg_from_points(fixbase_kzg **kzg, const uint8_t *g1_monomial, size_t g1_monomial_count,
                                       const uint8_t *g1_lagrange, size_t g1_lagrange_count,
                                       const uint8_t *g2_monomial, size_t g2_monomial_count,
                                       const fixbase_options *options);

/* Gets both tables now, so that no later call waits for one. */
fixbase_status fixbase_kzg_prepare(const fixbase_kzg *kzg);

/* Null is allowed. */
void fixbase_kzg_free(fixbase_kzg *kzg);

fixbase_status fixbase_kzg_commit(uint8_t *commitments, const fixbase_kzg *kzg, const uint8_t *blobs,
                                  size_t count);

/* The value y of one blob's polynomial at z, and its proof. */
fixbase_status fixbase_kzg_open(uint8_t *proof, uint8_t *y, const fixbase_kzg *kzg, const uint8_t *blob,
                                const uint8_t *z);

fixbase_status fixbase_kzg_prove_blobs(uint8_t *proofs, const fixbase_kzg *kzg, const uint8_t *blobs,
                                       const uint8_t *commitments, size_t count);

/* Writes FIXBASE_CELLS cells and proofs for each blob. One of the two may be null, and is then skipped. */
fixbase_status fixbase_kzg_extend(uint8_t *cells, uint8_t *proofs, const fixbase_kzg *kzg,
                                  const uint8_t *blobs, size_t count);

/* The same for one blob, from 64 or more cells whose indices ascend. Cells of no one blob are an error. */
fixbase_status fixbase_kzg_recover(uint8_t *cells, uint8_t *proofs, const fixbase_kzg *kzg,
                                   const uint64_t *cell_indices, const uint8_t *known_cells, size_t count);

/* These give FIXBASE_OK only if every proof holds. The message names the first one that is false. */

fixbase_status fixbase_kzg_check_opening(const fixbase_kzg *kzg, const uint8_t *commitment, const uint8_t *z,
                                         const uint8_t *y, const uint8_t *proof);

fixbase_status fixbase_kzg_check_blobs(const fixbase_kzg *kzg, const uint8_t *blobs,
                                       const uint8_t *commitments, const uint8_t *proofs, size_t count);

fixbase_status fixbase_kzg_check_cells(const fixbase_kzg *kzg, const uint8_t *commitments,
                                       const uint64_t *cell_indices, const uint8_t *cells,
                                       const uint8_t *proofs, size_t count);

#ifdef __cplusplus
}
#endif

#endif
