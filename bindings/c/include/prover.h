/*
 * Groth16 proofs from the keys and witnesses of circom, through the functions of rapidsnark's prover.h.
 *
 * A key is a .zkey on BN254 or BLS12-381, or what `fixbase groth16 prepare` wrote. A witness is the bytes of a .wtns
 * file. Each proof is verified before it is given out, and its time tells only the level of its witness.
 *
 * Calls run on a thread for each core, or on as many as FIXBASE_THREADS says. Any number of threads may use one
 * prover at once, until it is destroyed.
 *
 * After a failure, `error_msg` has as much of the cause as fits in `error_msg_maxsize` bytes with a final zero. It
 * may be null.
 */
#ifndef FIXBASE_PROVER_H
#define FIXBASE_PROVER_H

#ifdef __cplusplus
extern "C" {
#endif

#define PROVER_OK 0
#define PROVER_ERROR 1                  /* any other failure, such as a false witness or a damaged key */
#define PROVER_ERROR_SHORT_BUFFER 2     /* see groth16_prover_prove */
#define PROVER_INVALID_WITNESS_LENGTH 3 /* the witness has more or fewer values than the key */

/* A size of buffer that holds any proof. */
void groth16_proof_size(unsigned long long *proof_size);

/* A size of buffer that holds the public values of any proof with this key. These read only its header. */
int groth16_public_size_for_zkey_buf(const void *zkey_buffer, unsigned long long zkey_size,
                                     unsigned long long *public_size, char *error_msg,
                                     unsigned long long error_msg_maxsize);

int groth16_public_size_for_zkey_file(const char *zkey_fname, unsigned long long *public_size, char *error_msg,
                                      unsigned long long error_msg_maxsize);

/* Loads a key, whose buffer may then be freed. After a failure, *prover_object is null. */
int groth16_prover_create(void **prover_object, const void *zkey_buffer, unsigned long long zkey_size,
                          char *error_msg, unsigned long long error_msg_maxsize);

/*
 * The same from a file. A prepared key is mapped, so nobody may change it in place during a proof. Replacing it by
 * renaming is safe.
 */
int groth16_prover_create_zkey_file(void **prover_object, const char *zkey_file_path, char *error_msg,
                                    unsigned long long error_msg_maxsize);

/*
 * Writes the texts of snarkjs's proof.json and public.json, each with a final zero.
 *
 * *proof_size and *public_size come in as the sizes of the buffers, and go out as the lengths of the texts, without
 * their zeros. With PROVER_ERROR_SHORT_BUFFER neither buffer is written, and both sizes go out as ones that are enough.
 */
int groth16_prover_prove(void *prover_object, const void *wtns_buffer, unsigned long long wtns_size,
                         char *proof_buffer, unsigned long long *proof_size, char *public_buffer,
                         unsigned long long *public_size, char *error_msg, unsigned long long error_msg_maxsize);

/* Null is allowed. */
void groth16_prover_destroy(void *prover_object);

/* These create a prover, prove once, and destroy it. */
int groth16_prover(const void *zkey_buffer, unsigned long long zkey_size, const void *wtns_buffer,
                   unsigned long long wtns_size, char *proof_buffer, unsigned long long *proof_size,
                   char *public_buffer, unsigned long long *public_size, char *error_msg,
                   unsigned long long error_msg_maxsize);

int groth16_prover_zkey_file(const char *zkey_file_path, const void *wtns_buffer, unsigned long long wtns_size,
                             char *proof_buffer, unsigned long long *proof_size, char *public_buffer,
                             unsigned long long *public_size, char *error_msg,
                             unsigned long long error_msg_maxsize);

#ifdef __cplusplus
}
#endif

#endif
