/* Whole calls of the public API. */
#include "bench_api.h"

#if ECC_CONF_STUDY
#include "ecc_par_study.h"
#endif

enum { DIGEST_SIZE = BENCH_DIGEST_SIZE, PAGE_SIZE = 1024, IMAGE_PAGES = 256, BATCH_SIZE = 24 };

#define CALL(name, result_size, function, ...)                                                     \
    void bench_##name(const bench_case *c) {                                                       \
        const bench_input in = bench_read_input(c);                                                \
        uint8_t result[BENCH_MAX_RESULT];                                                          \
        ecc_status status;                                                                         \
        BENCH_TIMED(status = function(c->curve, result, __VA_ARGS__));                             \
        bench_report(c, status, result, result_size);                                              \
    }

#define MULTIPLY in.point, in.key, in.scalar, in.public_key, in.point
#define KEYGEN in.scalar, result + in.scalar, in.point, c->input, in.scalar + 8
#define ECDH in.coordinate, in.key, in.scalar, in.public_key, in.point
#define SIGN 2 * in.scalar, in.key, in.scalar, in.digest, DIGEST_SIZE, ECC_SHA256, NULL, 0

CALL(scalar_mul, in.point, ecc_scalar_mul, MULTIPLY)
CALL(par_scalar_mul, in.point, ecc_par_scalar_mul, MULTIPLY, c->cores)
CALL(keygen, in.scalar + in.point, ecc_generate_key, KEYGEN)
CALL(par_keygen, in.scalar + in.point, ecc_par_generate_key, KEYGEN, c->cores)
CALL(ecdh, in.coordinate, ecc_ecdh, ECDH)
CALL(par_ecdh, in.coordinate, ecc_par_ecdh, ECDH, c->cores)
CALL(sign, 2 * in.scalar, ecc_sign, SIGN)
CALL(par_sign, 2 * in.scalar, ecc_par_sign, SIGN, c->cores)

#if ECC_CONF_STUDY
#define SPLIT (ecc_par_split) c->split, c->cores
CALL(split_scalar_mul, in.point, ecc_par_split_scalar_mul, MULTIPLY, SPLIT)
CALL(ladder, in.point, ecc_study_ladder, MULTIPLY)
CALL(split_ladder, in.point, ecc_par_split_ladder, MULTIPLY, SPLIT)
CALL(forked_scalar_mul, in.point, ecc_par_study_forked_scalar_mul, MULTIPLY, SPLIT)
CALL(forked_ladder, in.point, ecc_par_study_forked_ladder, MULTIPLY, SPLIT)
CALL(double_add, in.point, ecc_study_double_add_var, MULTIPLY)
CALL(split_double_add, in.point, ecc_par_study_double_add_var, MULTIPLY, SPLIT)
#endif

/* A verifier's result is two verdicts: on the signature, and, untimed, on it with another digest.
 */
#define VERIFY(name, prepare, function, key, ...)                                                  \
    void bench_##name(const bench_case *c) {                                                       \
        const bench_input in = bench_read_input(c);                                                \
        const uint8_t *bytes = in.public_key;                                                      \
        const size_t size = key(c, &bytes, in.point);                                              \
        uint8_t digest[DIGEST_SIZE], verdicts[2];                                                  \
        BENCH_TIMED(prepare;                                                                       \
                    verdicts[0] = (uint8_t)function(c->curve, bytes, size, digest, DIGEST_SIZE,    \
                                                    in.signature, __VA_ARGS__));                   \
        digest[0] ^= 1;                                                                            \
        verdicts[1] = (uint8_t)function(c->curve, bytes, size, digest, DIGEST_SIZE, in.signature,  \
                                        __VA_ARGS__);                                              \
        bench_report(c, ECC_OK, verdicts, sizeof verdicts);                                        \
    }

/* `key` is one of these two, which are not timed. It gives the size of the key that is then at
 * *bytes. */
#define AS_GIVEN(c, bytes, size) (size)

static size_t prepared(const bench_case *c, const uint8_t **bytes, size_t size) {
    static uint32_t table[2 + 128 * ECC_FE_WORDS];
    const size_t table_size = ecc_size(c->curve, ECC_SIZE_PREPARED_KEY);
    const ecc_status status = ecc_prepare_key(c->curve, (uint8_t *)table, table_size, *bytes, size);
    *bytes = (uint8_t *)table;
    return status == ECC_OK ? table_size : 0;
}

/* Stands for a page of flash that has been read into RAM. It holds zeros. */
static uint32_t page[PAGE_SIZE / 4];

/* The last arguments are those of `update`, which may use `c`. A failure leaves a digest of zeros,
 * which verification refuses. */
#define HASHING(hash_pages, name, update, ...)                                                     \
    static ecc_status hash_pages(uint8_t *digest, const bench_case *c, unsigned pages) {           \
        ecc_hash_context context;                                                                  \
        ecc_status status = ecc_hash_start(&context, ECC_SHA256);                                  \
        (void)c;                                                                                   \
        while (status == ECC_OK && pages-- > 0) {                                                  \
            status = update(&context, (const uint8_t *)page, __VA_ARGS__);                         \
        }                                                                                          \
        return ecc_hash_finish(&context, digest, DIGEST_SIZE); /* fails if a step before it did */ \
    }                                                                                              \
    void bench_##name(const bench_case *c) {                                                       \
        uint8_t digest[DIGEST_SIZE];                                                               \
        ecc_status status;                                                                         \
        memcpy(page, c->input, DIGEST_SIZE);                                                       \
        BENCH_TIMED(status = hash_pages(digest, c, 1));                                            \
        memset(page, 0, DIGEST_SIZE);                                                              \
        bench_report(c, status, digest, sizeof digest);                                            \
    }

HASHING(hash_pages, sha256, ecc_hash_update, sizeof page)
HASHING(par_hash_pages, par_sha256, ecc_par_hash_update, sizeof page, c->cores)

#define TAKE_DIGEST memcpy(digest, in.digest, DIGEST_SIZE)

VERIFY(verify, TAKE_DIGEST, ecc_verify, AS_GIVEN, 2 * in.scalar)
VERIFY(par_verify, TAKE_DIGEST, ecc_par_verify, AS_GIVEN, 2 * in.scalar, c->cores)
VERIFY(verify_prepared, TAKE_DIGEST, ecc_verify_prepared, prepared, 2 * in.scalar)
VERIFY(par_verify_prepared, TAKE_DIGEST, ecc_par_verify_prepared, prepared, 2 * in.scalar, c->cores)
VERIFY(boot_check, (void)hash_pages(digest, c, IMAGE_PAGES), ecc_verify, AS_GIVEN, 2 * in.scalar)
VERIFY(par_boot_check, (void)par_hash_pages(digest, c, IMAGE_PAGES), ecc_par_verify, AS_GIVEN,
       2 * in.scalar, c->cores)

/* Every second signature is checked against the wrong digest. The result is the verdicts. */
void bench_verify_batch(const bench_case *c) {
    const bench_input in = bench_read_input(c);
    ecc_par_signed_digest items[BATCH_SIZE];
    ecc_status statuses[BATCH_SIZE], first_failure;
    uint8_t verdicts[BATCH_SIZE + 1];
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        items[i] = (ecc_par_signed_digest){in.public_key, in.point,     in.digest + i % 2,
                                           DIGEST_SIZE,   in.signature, 2 * in.scalar};
    }
    BENCH_TIMED(first_failure =
                    ecc_par_verify_batch(c->curve, statuses, items, BATCH_SIZE, c->cores));
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        verdicts[i] = (uint8_t)statuses[i];
    }
    verdicts[BATCH_SIZE] = (uint8_t)first_failure;
    bench_report(c, ECC_OK, verdicts, sizeof verdicts);
}
