/* Both KZG interfaces: their setups, their lists, and the arguments that they refuse. Usage: kzg FOLDER */
#include "common.h"

#include <ckzg_csharp.h>
#include <glob.h>
#include <pthread.h>

#define CELLS CELLS_PER_EXT_BLOB
#define BYTES(pointer) ((uint8_t *)(pointer))
#define REFUSED(call, words) FAILS(call, C_KZG_BADARGS, words)

_Static_assert(sizeof(KZGSettings) == 10 * sizeof(void *), "callers allocate c-kzg's size");

static char setup_path[4096], cache_path[4096];
static KZGSettings s;

/* Two blobs, and what ckzg.h makes of each. */
static Blob blobs[2];
static Bytes48 commitments[2], proofs[2], cell_proofs[2][CELLS];
static Cell cells[2][CELLS];
static uint64_t indices[CELLS];

static void write_setup(void) {
    const char *names[] = {"g1-lagrange", "g2-monomial", "g1-monomial"};
    FILE *file = fopen(setup_path, "w");
    fputs("4096\n65\n", file);
    for (size_t i = 0; i < 3; i++) {
        char path[64];
        snprintf(path, sizeof path, "kzg/data/mainnet-%s.bin", names[i]);
        buffer points = read_file(path);
        for (size_t at = 0; at < points.length; at++)
            fprintf(file, (at + 1) % (i == 1 ? 96 : 48) ? "%02x" : "%02x\n", points.bytes[at]);
        free(points.bytes);
    }
    OK(fclose(file));
}

static void *prove(void *number) {
    size_t i = (size_t)number;
    for (size_t at = 0; at < BYTES_PER_BLOB; at++) blobs[i].bytes[at] = (uint8_t)((at * at + i) % 113);
    OK(blob_to_kzg_commitment(&commitments[i], &blobs[i], &s));
    OK(compute_blob_kzg_proof(&proofs[i], &blobs[i], &commitments[i], &s));
    OK(compute_cells_and_kzg_proofs(cells[i], cell_proofs[i], &blobs[i], &s));
    CHECK(*fixbase_error() == 0);
    return NULL;
}

static void threads_with_small_stacks_share_the_settings_and_not_their_errors(void) {
    pthread_t threads[2];
    pthread_attr_t small;
    CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 512 << 10) == 0);
    REFUSED(blob_to_kzg_commitment(NULL, blobs, &s), "out: it is null");
    for (size_t i = 0; i < 2; i++) OK(pthread_create(&threads[i], &small, prove, (void *)i));
    for (size_t i = 0; i < 2; i++) OK(pthread_join(threads[i], NULL));
    bool ok;
    OK(verify_blob_kzg_proof_batch(&ok, blobs, commitments, proofs, 2, &s));
    CHECK(ok);
}

static void null_results_are_skipped_and_results_may_replace_the_input(void) {
    Cell *found = malloc(sizeof cells[0]);
    Bytes48 found_proofs[CELLS];
    OK(compute_cells_and_kzg_proofs(NULL, found_proofs, blobs, &s));
    CHECK(memcmp(found_proofs, cell_proofs[0], sizeof found_proofs) == 0);
    REFUSED(compute_cells_and_kzg_proofs(NULL, NULL, blobs, &s), "cells: it is null");

    memcpy(found, &cells[1][64], 64 * sizeof(Cell));
    OK(recover_cells_and_kzg_proofs(found, NULL, indices + 64, found, 64, &s));
    CHECK(memcmp(found, cells[1], sizeof cells[1]) == 0);
    found[3].bytes[31] ^= 1;
    OK(recover_cells_and_kzg_proofs(found, NULL, indices, found, 65, &s));
    CHECK(memcmp(found, cells[1], sizeof cells[1]) != 0);
    free(found);
}

/* In `call`, P(pointer) is null for each pointer in turn. */
static bool is_null(int *seen, int null) { return (*seen)++ == null; }
#define P(pointer) (is_null(&seen, null) ? NULL : (pointer))
#define EACH_NULL(call, status, pointers)                                                                   \
    for (int null = 0, seen = 0; null < (pointers); null++, seen = 0) {                                     \
        FAILS(call, status, "it is null");                                                                  \
        CHECK(seen == (pointers));                                                                          \
    }

static void ckzg_refuses_null_and_overflowing_arguments(void) {
    bool ok = true;
    Bytes48 point;
    Bytes32 z = {{0}};
    Cell *out = malloc(sizeof cells[0]);
    EACH_NULL(blob_to_kzg_commitment(P(&point), P(blobs), P(&s)), C_KZG_BADARGS, 3);
    EACH_NULL(compute_kzg_proof(P(&point), P(&z), P(blobs), P(&z), P(&s)), C_KZG_BADARGS, 5);
    EACH_NULL(compute_blob_kzg_proof(P(&point), P(blobs), P(commitments), P(&s)), C_KZG_BADARGS, 4);
    EACH_NULL(verify_kzg_proof(P(&ok), P(commitments), P(&z), P(&z), P(proofs), P(&s)), C_KZG_BADARGS, 6);
    EACH_NULL(verify_blob_kzg_proof(P(&ok), P(blobs), P(commitments), P(proofs), P(&s)), C_KZG_BADARGS, 5);
    EACH_NULL(compute_cells_and_kzg_proofs(P(out), NULL, P(blobs), P(&s)), C_KZG_BADARGS, 3);
    EACH_NULL(recover_cells_and_kzg_proofs(P(out), NULL, P(indices), P(cells[0]), 64, P(&s)), C_KZG_BADARGS, 4);
    EACH_NULL(verify_cell_kzg_proof_batch(P(&ok), P(commitments), P(indices), P(cells[0]), P(proofs), 1, P(&s)),
              C_KZG_BADARGS, 6);

    const uint64_t counts[] = {UINT64_MAX, UINT64_C(1) << 63, UINT64_C(1) << 47, UINT64_C(1) << 40};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        OK(verify_blob_kzg_proof_batch(&ok, NULL, NULL, NULL, 0, &s));
        CHECK(ok);
        REFUSED(verify_blob_kzg_proof_batch(&ok, blobs, commitments, proofs, counts[i], &s), "no memory holds");
        CHECK(!ok);
        REFUSED(verify_cell_kzg_proof_batch(&ok, commitments, indices, cells[0], proofs, counts[i], &s), "no memory");
        REFUSED(recover_cells_and_kzg_proofs(out, NULL, indices, cells[0], counts[i], &s), "a blob has 128");
    }
    free(out);
}

static void settings_that_are_not_loaded_are_refused_and_may_be_freed(void) {
    KZGSettings *empty = malloc(sizeof *empty);
    Bytes48 point;
    FILE *file = fopen("fixtures/blob.hex", "r");
    memset(empty, 0xaa, sizeof *empty);
    REFUSED(load_trusted_setup_file(empty, file, 0), "does not start with 4096");
    REFUSED(blob_to_kzg_commitment(&point, blobs, empty), "no setup is loaded");
    REFUSED(load_trusted_setup_file(empty, NULL, 0), "in: it is null");
    REFUSED(load_trusted_setup_file(NULL, file, 0), "out: it is null");
    REFUSED(load_trusted_setup(empty, NULL, 48, NULL, 0, NULL, 0, 0), "g1_monomial: it is null");
    REFUSED(load_trusted_setup(empty, NULL, 0, point.bytes, UINT64_MAX, NULL, 0, 0), "g1_lagrange: no memory");
    REFUSED(load_trusted_setup(empty, NULL, 0, point.bytes, 48, NULL, 0, 0), "48 bytes are not 4096 points");
    FAILS(load_trusted_setup_wrap(setup_path, 16), NULL, "precompute: 16");
    FAILS(load_trusted_setup_wrap("fixtures/missing", 0), NULL, "fixtures/missing: ");
    free_trusted_setup(empty), free_trusted_setup(NULL), free_trusted_setup_wrap(NULL);
    free(empty), fclose(file);
}

static void the_csharp_binding_gets_settings_of_its_own(void) {
    Bytes48 point;
    KZGSettings *own = load_trusted_setup_wrap(setup_path, 0);
    OK(blob_to_kzg_commitment(&point, blobs, own));
    CHECK(memcmp(&point, commitments, 48) == 0);
    free_trusted_setup_wrap(own);
}

static void our_calls_on_lists_give_what_single_calls_do(const fixbase_kzg *kzg) {
    uint8_t *found = malloc(sizeof cells), *found_proofs = malloc(sizeof cell_proofs);
    OK(fixbase_kzg_commit(found, kzg, BYTES(blobs), 2));
    CHECK(memcmp(found, commitments, sizeof commitments) == 0);
    OK(fixbase_kzg_prove_blobs(found, kzg, BYTES(blobs), found, 2));
    CHECK(memcmp(found, proofs, sizeof proofs) == 0);
    OK(fixbase_kzg_extend(found, found_proofs, kzg, BYTES(blobs), 2));
    CHECK(memcmp(found, cells, sizeof cells) == 0 && memcmp(found_proofs, cell_proofs, sizeof cell_proofs) == 0);
    OK(fixbase_kzg_extend(NULL, NULL, kzg, NULL, 0));
    OK(fixbase_kzg_check_blobs(kzg, BYTES(blobs), BYTES(commitments), BYTES(proofs), 2));

    Bytes48 mixed[] = {proofs[0], proofs[0]};
    FAILS(fixbase_kzg_check_blobs(kzg, BYTES(blobs), BYTES(commitments), BYTES(mixed), 2), FIXBASE_FALSE_PROOF,
          "proof 1: false");
    found[31] ^= 1;
    FAILS(fixbase_kzg_recover(found, NULL, kzg, indices, found, 65), FIXBASE_BAD_INPUT, "one blob");
    free(found), free(found_proofs);
}

static void our_calls_refuse_null_and_overflowing_arguments(const fixbase_kzg *kzg) {
    uint8_t *in = BYTES(blobs), *out = malloc(sizeof cells);
    const fixbase_status bad = FIXBASE_BAD_ARGUMENT;
    EACH_NULL(fixbase_kzg_prepare(P(kzg)), bad, 1);
    EACH_NULL(fixbase_kzg_commit(P(out), P(kzg), P(in), 1), bad, 3);
    EACH_NULL(fixbase_kzg_open(P(out), P(out + 48), P(kzg), P(in), P(in)), bad, 5);
    EACH_NULL(fixbase_kzg_prove_blobs(P(out), P(kzg), P(in), P(in), 1), bad, 4);
    EACH_NULL(fixbase_kzg_extend(P(out), NULL, P(kzg), P(in), 1), bad, 3);
    EACH_NULL(fixbase_kzg_recover(P(out), NULL, P(kzg), P(indices), P(in), 64), bad, 4);
    EACH_NULL(fixbase_kzg_check_opening(P(kzg), P(in), P(in), P(in), P(in)), bad, 5);
    EACH_NULL(fixbase_kzg_check_blobs(P(kzg), P(in), P(in), P(in), 1), bad, 4);
    EACH_NULL(fixbase_kzg_check_cells(P(kzg), P(in), P(indices), P(in), P(in), 1), bad, 5);
    FAILS(fixbase_kzg_commit(out, kzg, in, SIZE_MAX), bad, "no memory holds");
    FAILS(fixbase_kzg_extend(out, NULL, kzg, in, SIZE_MAX / CELLS + 1), bad, "no memory holds");
    FAILS(fixbase_kzg_check_cells(kzg, in, (uint64_t *)(out + 1), in, in, 1), bad, "not aligned");
    free(out);
}

static void our_interface_loads_caches_and_calls(void) {
    fixbase_kzg *kzg;
    fixbase_options options = {.table_bytes = 100};
    FAILS(fixbase_kzg_new(&kzg, NULL, &options), FIXBASE_NO_ROOM, "budget");
    options = (fixbase_options){.table_bytes = 4 << 20, .threads = 2, .cache = cache_path};
    FAILS(fixbase_kzg_new(&kzg, "fixtures/missing", &options), FIXBASE_BAD_SETUP, "fixtures/missing");
    FAILS(fixbase_kzg_new(&kzg, "fixtures", &options), FIXBASE_BAD_SETUP, "fixtures: Is a directory");
    FAILS(fixbase_kzg_new(&kzg, "fixtures/blob.hex", &options), FIXBASE_BAD_SETUP, "c-kzg's text form");
    FAILS(fixbase_kzg_new(NULL, NULL, &options), FIXBASE_BAD_ARGUMENT, "kzg: it is null");
    CHECK(kzg == NULL);
    OK(fixbase_kzg_new(&kzg, setup_path, &options));
    OK(fixbase_kzg_prepare(kzg));

    glob_t tables;
    CHECK(glob(strcat(cache_path, "/*.fxb"), 0, NULL, &tables) == 0 && tables.gl_pathc == 2);
    globfree(&tables);
    our_calls_on_lists_give_what_single_calls_do(kzg);
    our_calls_refuse_null_and_overflowing_arguments(kzg);
    fixbase_kzg_free(kzg), fixbase_kzg_free(NULL);
}

static void a_setup_from_points_is_checked(void) {
    buffer monomial = read_file("kzg/data/mainnet-g1-monomial.bin"), g2 = read_file("kzg/data/mainnet-g2-monomial.bin");
    const fixbase_options options = {0};
    fixbase_kzg *kzg;
    OK(fixbase_kzg_from_points(&kzg, monomial.bytes, 4096, NULL, 0, g2.bytes, 65, &options));
    OK(fixbase_kzg_check_blobs(kzg, BYTES(blobs), BYTES(commitments), BYTES(proofs), 2));
    fixbase_kzg_free(kzg);
    FAILS(fixbase_kzg_from_points(&kzg, NULL, 0, NULL, 0, NULL, 0, &options), FIXBASE_BAD_SETUP, "needs 4096");
    FAILS(fixbase_kzg_from_points(&kzg, NULL, 1, NULL, 0, NULL, 0, &options), FIXBASE_BAD_ARGUMENT, "g1_monomial");
    monomial.bytes[48 * 7] ^= 0x20;
    CHECK(fixbase_kzg_from_points(&kzg, monomial.bytes, 4096, NULL, 0, g2.bytes, 65, &options) == FIXBASE_BAD_SETUP);
    CHECK(kzg == NULL);
    free(monomial.bytes), free(g2.bytes);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    snprintf(setup_path, sizeof setup_path, "%s/setup.txt", argv[1]);
    snprintf(cache_path, sizeof cache_path / 2, "%s/cache", argv[1]);
    for (uint64_t i = 0; i < CELLS; i++) indices[i] = i;
    write_setup();
    FILE *file = fopen(setup_path, "r");
    OK(load_trusted_setup_file(&s, file, 0));
    fclose(file);

    threads_with_small_stacks_share_the_settings_and_not_their_errors();
    null_results_are_skipped_and_results_may_replace_the_input();
    ckzg_refuses_null_and_overflowing_arguments();
    settings_that_are_not_loaded_are_refused_and_may_be_freed();
    the_csharp_binding_gets_settings_of_its_own();
    our_interface_loads_caches_and_calls();
    a_setup_from_points_is_checked();
    free_trusted_setup(&s), free_trusted_setup(&s);
    puts("kzg: ok");
}
