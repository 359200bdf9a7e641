/* The functions of prover.h. They verify their own proofs, and the tests of the prover judge that. */
#include "common.h"

#include <prover.h>
#include <pthread.h>

#define ZKEY "fixtures/groth16/circuit.zkey"
#define PREPARED "fixtures/groth16/v1/derivatives.fxpk"
#define PUBLIC "[\"33\"]"
#define UNTOUCHED 0x55

static buffer zkey, witness;

typedef struct {
    char proof[2048], public[128], error[256];
    unsigned long long proof_size, public_size;
} outcome;

static outcome with_sizes(unsigned long long proof_size, unsigned long long public_size) {
    outcome out;
    memset(&out, UNTOUCHED, sizeof out);
    out.proof_size = proof_size, out.public_size = public_size;
    return out;
}

#define RESULTS(out) (out).proof, &(out).proof_size, (out).public, &(out).public_size, (out).error, sizeof(out).error
#define PROVE(prover, wtns, out) groth16_prover_prove(prover, (wtns).bytes, (wtns).length, RESULTS(out))
#define REFUSES(call, code, out, words) CHECK((call) == (code) && strstr((out).error, words))

static void check_texts(const outcome *out) {
    CHECK(strcmp(out->public, PUBLIC) == 0 && out->public_size == strlen(PUBLIC));
    CHECK(out->proof_size == strlen(out->proof) && strstr(out->proof, "\"protocol\":\"groth16\""));
    CHECK(out->proof[out->proof_size + 1] == UNTOUCHED && out->error[0] == UNTOUCHED);
}

static void every_way_proves(void) {
    const char *paths[] = {ZKEY, PREPARED};
    outcome out, before = with_sizes(0, 0);
    for (size_t i = 0; i < 8; i++) {
        const char *path = paths[i / 4];
        buffer key = read_file(path);
        unsigned long long proof_size, public_size, from_file;
        groth16_proof_size(&proof_size);
        OK(groth16_public_size_for_zkey_buf(key.bytes, key.length, &public_size, NULL, 0));
        OK(groth16_public_size_for_zkey_file(path, &from_file, NULL, 0));
        CHECK(public_size == 86 && from_file == 86 && proof_size <= sizeof out.proof);

        void *prover = NULL;
        out = with_sizes(proof_size, public_size);
        if (i % 4 == 0) OK(groth16_prover(key.bytes, key.length, witness.bytes, witness.length, RESULTS(out)));
        if (i % 4 == 1) OK(groth16_prover_zkey_file(path, witness.bytes, witness.length, RESULTS(out)));
        if (i % 4 == 2) OK(groth16_prover_create(&prover, key.bytes, key.length, NULL, 0));
        if (i % 4 == 3) OK(groth16_prover_create_zkey_file(&prover, path, NULL, 0));
        memset(key.bytes, 0, key.length), free(key.bytes);
        if (i % 4 >= 2) OK(PROVE(prover, witness, out));
        groth16_prover_destroy(prover);
        check_texts(&out);
        CHECK(memcmp(out.proof, before.proof, out.proof_size) != 0);
        before = out;
    }
}

static void a_short_buffer_is_left_alone_and_the_sizes_then_do(void *prover) {
    unsigned long long sizes[][2] = {{0, 0}, {809, 128}, {2048, strlen(PUBLIC)}};
    for (size_t i = 0; i < 3; i++) {
        outcome out = with_sizes(sizes[i][0], sizes[i][1]);
        REFUSES(PROVE(prover, witness, out), PROVER_ERROR_SHORT_BUFFER, out, i < 2 ? "proof_buffer" : "public_buffer");
        CHECK(out.proof[0] == UNTOUCHED && out.public[0] == UNTOUCHED && out.proof_size == 810 && out.public_size == 86);
        out = with_sizes(out.proof_size, out.public_size);
        OK(PROVE(prover, witness, out));
        check_texts(&out);
    }
    outcome out = with_sizes(810, strlen(PUBLIC) + 1);
    OK(PROVE(prover, witness, out));
    check_texts(&out);
}

static void bad_witnesses_are_refused(void *prover) {
    /* The count of values is at byte 60, and the length of their section at 68. */
    buffer changed = read_file("fixtures/groth16/witness.wtns");
    outcome out = with_sizes(2048, 128);
    changed.bytes[76 + 32] ^= 1;
    REFUSES(PROVE(prover, changed, out), PROVER_ERROR, out, "false witness");
    uint32_t count, bytes;
    memcpy(&count, changed.bytes + 60, 4);
    count -= 1, bytes = 32 * count, changed.length -= 32;
    REFUSES(PROVE(prover, changed, out), PROVER_ERROR, out, "wtns_buffer");
    memcpy(changed.bytes + 60, &count, 4), memcpy(changed.bytes + 68, &bytes, 4);
    REFUSES(PROVE(prover, changed, out), PROVER_INVALID_WITNESS_LENGTH, out, "its length is");
    REFUSES(PROVE(prover, zkey, out), PROVER_ERROR, out, "wtns_buffer");
    CHECK(out.proof[0] == UNTOUCHED && out.public[0] == UNTOUCHED && out.proof_size == 2048 && out.public_size == 128);
    free(changed.bytes);
}

static void bad_arguments_are_refused(void *prover) {
    outcome out = with_sizes(2048, 128);
    void *none = &out;
#define TOLD out.error, sizeof out.error
    REFUSES(groth16_prover_create(&none, witness.bytes, witness.length, TOLD), PROVER_ERROR, out, "neither a .zkey");
    CHECK(none == NULL);
    REFUSES(groth16_prover_create(&none, zkey.bytes, zkey.length / 2, TOLD), PROVER_ERROR, out, "zkey_buffer");
    REFUSES(groth16_prover_create(&none, NULL, 9, TOLD), PROVER_ERROR, out, "zkey_buffer: it is null");
    REFUSES(groth16_prover_create(NULL, zkey.bytes, zkey.length, TOLD), PROVER_ERROR, out, "prover_object: it is null");
    REFUSES(groth16_prover_create_zkey_file(&none, "fixtures/missing", TOLD), PROVER_ERROR, out, "fixtures/missing: ");
    REFUSES(groth16_public_size_for_zkey_file(NULL, &out.public_size, TOLD), PROVER_ERROR, out, "zkey_fname: it is null");
    REFUSES(groth16_public_size_for_zkey_buf(zkey.bytes, 20, &out.public_size, TOLD), PROVER_ERROR, out, "zkey_buffer");
    REFUSES(PROVE(NULL, witness, out), PROVER_ERROR, out, "prover_object: it is null");
#define PROVE_INTO(...) groth16_prover_prove(prover, witness.bytes, witness.length, __VA_ARGS__, TOLD)
    REFUSES(PROVE_INTO(NULL, &out.proof_size, out.public, &out.public_size), PROVER_ERROR, out, "proof_buffer: it is null");
    REFUSES(PROVE_INTO(out.proof, &out.proof_size, out.public, NULL), PROVER_ERROR, out, "public_size: it is null");
    groth16_proof_size(NULL);

    for (size_t room = 0; room <= 6; room += 3) {
        out = with_sizes(0, 0);
        CHECK(groth16_prover_create_zkey_file(&none, "f\xc3\xa9\xc3\xa9s", out.error, room) == PROVER_ERROR);
        CHECK(out.error[room] == UNTOUCHED && (room == 0 || strlen(out.error) == (room == 3 ? 1 : 5)));
    }
    CHECK(groth16_prover_create(&none, NULL, 9, NULL, 256) == PROVER_ERROR);
}

static void *prove_often(void *prover) {
    for (int i = 0; i < 3; i++) {
        outcome out = with_sizes(2048, 128);
        OK(PROVE(prover, witness, out));
        check_texts(&out);
    }
    return NULL;
}

int main(void) {
    zkey = read_file(ZKEY), witness = read_file("fixtures/groth16/witness.wtns");
    every_way_proves();

    void *prover;
    OK(groth16_prover_create_zkey_file(&prover, ZKEY, NULL, 0));
    a_short_buffer_is_left_alone_and_the_sizes_then_do(prover);
    bad_witnesses_are_refused(prover);
    bad_arguments_are_refused(prover);
    pthread_t callers[4];
    for (size_t i = 0; i < 4; i++) OK(pthread_create(&callers[i], NULL, prove_often, prover));
    for (size_t i = 0; i < 4; i++) OK(pthread_join(callers[i], NULL));
    groth16_prover_destroy(prover);
    free(zkey.bytes), free(witness.bytes);
    puts("groth16: ok");
}
