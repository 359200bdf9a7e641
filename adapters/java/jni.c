/* The native methods of jc-kzg-4844's class CKZG4844JNI, with its exceptions. */
#include <ckzg.h>
#include <jni.h>
#include <stdlib.h>

#define METHOD(type, name) JNIEXPORT type JNICALL Java_ethereum_ckzg4844_CKZG4844JNI_##name
#define PACKAGE "ethereum/ckzg4844/"
#define CELLS_BYTES (CELLS_PER_EXT_BLOB * BYTES_PER_CELL)
#define PROOFS_BYTES (CELLS_PER_EXT_BLOB * BYTES_PER_PROOF)

static KZGSettings settings;
static bool is_loaded;

/* ---- Exceptions. The first one thrown stands, and every later step of its method does nothing. ---- */

static bool has_thrown(JNIEnv *env) { return (*env)->ExceptionCheck(env); }

static void throw_new(JNIEnv *env, const char *name, const char *message) {
    jclass class = has_thrown(env) ? NULL : (*env)->FindClass(env, name);
    if (class) (*env)->ThrowNew(env, class, message);
}

static void throw_runtime(JNIEnv *env, const char *message) { throw_new(env, "java/lang/RuntimeException", message); }

static jobject construct(JNIEnv *env, const char *name, const char *signature, jvalue first, jvalue second) {
    jclass class = has_thrown(env) ? NULL : (*env)->FindClass(env, name);
    jmethodID constructor = class ? (*env)->GetMethodID(env, class, "<init>", signature) : NULL;
    return constructor ? (*env)->NewObjectA(env, class, constructor, (jvalue[]){first, second}) : NULL;
}

static void check(JNIEnv *env, C_KZG_RET ret, const char *message) {
    if (ret == C_KZG_OK || has_thrown(env)) return;
    jvalue code = {.i = (jint)ret}, text = {.l = (*env)->NewStringUTF(env, message)};
    jobject exception = construct(env, PACKAGE "CKZGException", "(ILjava/lang/String;)V", code, text);
    if (exception) (*env)->Throw(env, exception);
}

static void check_size(JNIEnv *env, const char *name, size_t found, size_t expected) {
    if (found == expected) return;
    char message[128];
    snprintf(message, sizeof message, "Invalid %s size. Expected %zu bytes but got %zu.", name, expected, found);
    check(env, C_KZG_BADARGS, message);
}

/* ---- Arrays. After an exception each is null, which the library refuses. ---- */

#define OWNED __attribute__((cleanup(release))) void *

static void release(void **memory) { free(*memory); }

static void *allocate(JNIEnv *env, size_t bytes) {
    void *memory = has_thrown(env) ? NULL : malloc(bytes + 1);
    if (!memory) throw_new(env, "java/lang/OutOfMemoryError", "no memory for a KZG call");
    return memory;
}

static size_t length(JNIEnv *env, jarray array) {
    if (!array) throw_new(env, "java/lang/NullPointerException", "an array is null");
    return has_thrown(env) ? 0 : (size_t)(*env)->GetArrayLength(env, array);
}

static void *take(JNIEnv *env, jbyteArray array, const char *name, size_t bytes) {
    check_size(env, name, length(env, array), bytes);
    void *copy = allocate(env, bytes);
    if (copy) (*env)->GetByteArrayRegion(env, array, 0, (jsize)bytes, copy);
    return copy;
}

static void *take_indices(JNIEnv *env, jlongArray array, size_t count) {
    check_size(env, "cellIndices", length(env, array), count);
    void *copy = allocate(env, count * sizeof(jlong));
    if (copy) (*env)->GetLongArrayRegion(env, array, 0, (jsize)count, copy);
    return copy;
}

static jbyteArray give(JNIEnv *env, const void *bytes, jsize size) {
    jbyteArray array = has_thrown(env) ? NULL : (*env)->NewByteArray(env, size);
    if (array) (*env)->SetByteArrayRegion(env, array, 0, size, bytes);
    return array;
}

static jobject give_pair(JNIEnv *env, const char *class, jbyteArray first, jbyteArray second) {
    return construct(env, class, "([B[B)V", (jvalue){.l = first}, (jvalue){.l = second});
}

static jobject give_cells_and_proofs(JNIEnv *env, const void *cells, const void *proofs) {
    return give_pair(env, PACKAGE "CellsAndProofs", give(env, cells, CELLS_BYTES), give(env, proofs, PROOFS_BYTES));
}

/* ---- The setup ---- */

static const KZGSettings *loaded(JNIEnv *env) {
    if (!is_loaded) throw_runtime(env, "Trusted Setup is not loaded.");
    return &settings;
}

static void start_loading(JNIEnv *env) {
    if (is_loaded) throw_runtime(env, "Trusted Setup is already loaded. Free it before loading a new one.");
}

static void finish_loading(JNIEnv *env, C_KZG_RET ret) {
    is_loaded = ret == C_KZG_OK;
    check(env, ret, "There was an error while loading the Trusted Setup.");
}

METHOD(void, loadTrustedSetup__Ljava_lang_String_2J)(JNIEnv *env, jclass class, jstring name, jlong precompute) {
    start_loading(env);
    if (!name) throw_new(env, "java/lang/NullPointerException", "the file's name is null");
    const char *path = has_thrown(env) ? NULL : (*env)->GetStringUTFChars(env, name, NULL);
    if (!path) return;
    FILE *file = fopen(path, "r");
    (*env)->ReleaseStringUTFChars(env, name, path);
    if (!file) {
        throw_runtime(env, "Couldn't load Trusted Setup. File might not exist or there is a permission issue.");
        return;
    }
    finish_loading(env, load_trusted_setup_file(&settings, file, (uint64_t)precompute));
    fclose(file);
}

METHOD(void, loadTrustedSetup___3B_3B_3BJ)(JNIEnv *env, jclass class, jbyteArray monomial_array,
                                           jbyteArray lagrange_array, jbyteArray g2_array, jlong precompute) {
    start_loading(env);
    size_t sizes[] = {length(env, monomial_array), length(env, lagrange_array), length(env, g2_array)};
    OWNED monomial = take(env, monomial_array, "g1Monomial", sizes[0]);
    OWNED lagrange = take(env, lagrange_array, "g1Lagrange", sizes[1]);
    OWNED g2 = take(env, g2_array, "g2Monomial", sizes[2]);
    if (has_thrown(env)) return;
    finish_loading(env, load_trusted_setup(&settings, monomial, sizes[0], lagrange, sizes[1], g2, sizes[2],
                                           (uint64_t)precompute));
}

METHOD(void, freeTrustedSetup)(JNIEnv *env, jclass class) {
    loaded(env);
    free_trusted_setup(&settings);
    is_loaded = false;
}

/* ---- EIP-4844 ---- */

METHOD(jbyteArray, blobToKzgCommitment)(JNIEnv *env, jclass class, jbyteArray blob_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    KZGCommitment commitment;
    check(env, blob_to_kzg_commitment(&commitment, blob, s), "There was an error in blobToKzgCommitment.");
    return give(env, &commitment, sizeof commitment);
}

METHOD(jobject, computeKzgProof)(JNIEnv *env, jclass class, jbyteArray blob_array, jbyteArray z_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    OWNED z = take(env, z_array, "z", BYTES_PER_FIELD_ELEMENT);
    KZGProof proof;
    Bytes32 y;
    check(env, compute_kzg_proof(&proof, &y, blob, z, s), "There was an error in computeKzgProof.");
    return give_pair(env, PACKAGE "ProofAndY", give(env, &proof, sizeof proof), give(env, &y, sizeof y));
}

METHOD(jbyteArray, computeBlobKzgProof)(JNIEnv *env, jclass class, jbyteArray blob_array,
                                        jbyteArray commitment_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    OWNED commitment = take(env, commitment_array, "commitment", BYTES_PER_COMMITMENT);
    KZGProof proof;
    check(env, compute_blob_kzg_proof(&proof, blob, commitment, s), "There was an error in computeBlobKzgProof.");
    return give(env, &proof, sizeof proof);
}

METHOD(jboolean, verifyKzgProof)(JNIEnv *env, jclass class, jbyteArray commitment_array, jbyteArray z_array,
                                 jbyteArray y_array, jbyteArray proof_array) {
    const KZGSettings *s = loaded(env);
    OWNED commitment = take(env, commitment_array, "commitment", BYTES_PER_COMMITMENT);
    OWNED z = take(env, z_array, "z", BYTES_PER_FIELD_ELEMENT);
    OWNED y = take(env, y_array, "y", BYTES_PER_FIELD_ELEMENT);
    OWNED proof = take(env, proof_array, "proof", BYTES_PER_PROOF);
    bool holds;
    check(env, verify_kzg_proof(&holds, commitment, z, y, proof, s), "There was an error in verifyKzgProof.");
    return holds;
}

METHOD(jboolean, verifyBlobKzgProof)(JNIEnv *env, jclass class, jbyteArray blob_array, jbyteArray commitment_array,
                                     jbyteArray proof_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    OWNED commitment = take(env, commitment_array, "commitment", BYTES_PER_COMMITMENT);
    OWNED proof = take(env, proof_array, "proof", BYTES_PER_PROOF);
    bool holds;
    check(env, verify_blob_kzg_proof(&holds, blob, commitment, proof, s), "There was an error in verifyBlobKzgProof.");
    return holds;
}

METHOD(jboolean, verifyBlobKzgProofBatch)(JNIEnv *env, jclass class, jbyteArray blobs_array,
                                          jbyteArray commitments_array, jbyteArray proofs_array, jlong count) {
    const KZGSettings *s = loaded(env);
    /* A count whose sizes wrap around is one that the library refuses. */
    size_t n = (size_t)count;
    OWNED blobs = take(env, blobs_array, "blobs", n * BYTES_PER_BLOB);
    OWNED commitments = take(env, commitments_array, "commitments", n * BYTES_PER_COMMITMENT);
    OWNED proofs = take(env, proofs_array, "proofs", n * BYTES_PER_PROOF);
    bool holds;
    check(env, verify_blob_kzg_proof_batch(&holds, blobs, commitments, proofs, n, s),
          "There was an error in verifyBlobKzgProofBatch.");
    return holds;
}

/* ---- EIP-7594 ---- */

METHOD(jbyteArray, computeCells)(JNIEnv *env, jclass class, jbyteArray blob_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    OWNED cells = allocate(env, CELLS_BYTES);
    check(env, compute_cells_and_kzg_proofs(cells, NULL, blob, s), "There was an error in computeCells.");
    return give(env, cells, CELLS_BYTES);
}

METHOD(jobject, computeCellsAndKzgProofs)(JNIEnv *env, jclass class, jbyteArray blob_array) {
    const KZGSettings *s = loaded(env);
    OWNED blob = take(env, blob_array, "blob", BYTES_PER_BLOB);
    OWNED cells = allocate(env, CELLS_BYTES);
    OWNED proofs = allocate(env, PROOFS_BYTES);
    check(env, compute_cells_and_kzg_proofs(cells, proofs, blob, s),
          "There was an error in computeCellsAndKzgProofs.");
    return give_cells_and_proofs(env, cells, proofs);
}

METHOD(jobject, recoverCellsAndKzgProofs)(JNIEnv *env, jclass class, jlongArray indices_array,
                                          jbyteArray known_array) {
    const KZGSettings *s = loaded(env);
    size_t n = length(env, indices_array);
    OWNED indices = take_indices(env, indices_array, n);
    OWNED known = take(env, known_array, "cells", n * BYTES_PER_CELL);
    OWNED cells = allocate(env, CELLS_BYTES);
    OWNED proofs = allocate(env, PROOFS_BYTES);
    check(env, recover_cells_and_kzg_proofs(cells, proofs, indices, known, n, s),
          "There was an error in recoverCellsAndKzgProofs.");
    return give_cells_and_proofs(env, cells, proofs);
}

METHOD(jboolean, verifyCellKzgProofBatch)(JNIEnv *env, jclass class, jbyteArray commitments_array,
                                          jlongArray indices_array, jbyteArray cells_array, jbyteArray proofs_array) {
    const KZGSettings *s = loaded(env);
    size_t size = length(env, commitments_array), n = size / BYTES_PER_COMMITMENT;
    OWNED commitments =
        take(env, commitments_array, "commitments", size % BYTES_PER_COMMITMENT ? BYTES_PER_COMMITMENT : size);
    OWNED indices = take_indices(env, indices_array, n);
    OWNED cells = take(env, cells_array, "cells", n * BYTES_PER_CELL);
    OWNED proofs = take(env, proofs_array, "proofs", n * BYTES_PER_PROOF);
    bool holds;
    check(env, verify_cell_kzg_proof_batch(&holds, commitments, indices, cells, proofs, n, s),
          "There was an error in verifyCellKzgProofBatch.");
    return holds;
}
