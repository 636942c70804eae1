/* The contract of ecc.h that only C can see: addresses, sizes, overlap, NULL and zeroed outputs. */
#include "support.h"

enum { GUARD = 0xa5, ROOM = MAX_SCALAR + MAX_POINT + 40 };

static uint8_t key[MAX_SCALAR], point[MAX_POINT], digest[DIGEST], signature[2 * MAX_SCALAR];
static uint32_t arena[(ROOM + 8) / 4];

/* An output `offset` bytes into the arena, with guard bytes all round it. */
static uint8_t *output(size_t offset) {
    return (uint8_t *)memset(arena, GUARD, sizeof arena) + offset;
}

static void expect_guards(const uint8_t *written, size_t size) {
    const uint8_t *start = (const uint8_t *)arena;
    ALL(GUARD, start, (size_t)(written - start));
    ALL(GUARD, written + size, sizeof arena - size - (size_t)(written - start));
}

static void make_signature(void) {
    random_key(key);
    random_bytes(digest, DIGEST);
    OK(ecc_public_key(id, point, point_size, key, scalar_size));
    OK(ecc_sign(id, signature, 2 * scalar_size, key, scalar_size, digest, DIGEST, ECC_SHA256, NULL,
                0));
}

static void test_buffers_work_at_any_address_and_nothing_is_written_past_them(void) {
    uint8_t inputs[3][MAX_POINT + 4], secret[MAX_POINT];
    make_signature();
    OK(ecc_ecdh(id, secret, coordinate_size, key, scalar_size, point, point_size));
    for (size_t offset = 1; offset < 4; offset++) {
        const uint8_t *k = memcpy(inputs[0] + offset, key, scalar_size);
        const uint8_t *p = memcpy(inputs[1] + offset, point, point_size);
        const uint8_t *d = memcpy(inputs[2] + offset, digest, DIGEST);
        uint8_t *out = output(offset);
        OK(ecc_public_key(id, out, point_size, k, scalar_size));
        SAME(point, out, point_size);
        expect_guards(out, point_size);
        OK(ecc_ecdh(id, output(offset), coordinate_size, k, scalar_size, p, point_size));
        SAME(secret, out, coordinate_size);
        expect_guards(out, coordinate_size);
        OK(ecc_sign(id, output(offset), 2 * scalar_size, k, scalar_size, d, DIGEST, ECC_SHA256,
                    NULL, 0));
        SAME(signature, out, 2 * scalar_size);
        expect_guards(out, 2 * scalar_size);
        OK(ecc_verify(id, p, point_size, d, DIGEST, out, 2 * scalar_size));
    }
}

static void test_encodings_fill_exactly_their_sizes(void) {
    const size_t spki = ecc_size(id, ECC_SIZE_SPKI), longest = ecc_size(id, ECC_SIZE_DER_SIGNATURE);
    uint8_t *out = output(1);
    size_t size;
    generator_bytes(point);
    OK(ecc_export_spki(id, out, spki, point, point_size));
    SAME(point, out + spki - point_size, point_size);
    expect_guards(out, spki);
    OK(ecc_compress_key(id, output(1), 1 + coordinate_size, point, point_size));
    expect_guards(out, ecc_size(id, ECC_SIZE_COMPRESSED_KEY));

    small_scalar(signature, -1);
    small_scalar(signature + scalar_size, -1);
    OK(ecc_signature_to_der(id, output(1), longest, &size, signature, 2 * scalar_size));
    TEST_ASSERT_EQUAL_UINT(longest, size);
    expect_guards(out, longest);
    REFUSED(ECC_ERROR_OUTPUT_SIZE,
            ecc_signature_to_der(id, output(1), longest - 1, &size, signature, 2 * scalar_size));
    TEST_ASSERT_EQUAL_UINT(0, size);
    expect_guards(out, longest - 1);
}

/* `call` writes to `out`, and is told that it has `size` bytes. */
#define FAILS_WITH_ZEROS(status, size, call)                                                       \
    do {                                                                                           \
        uint8_t *out = output(3);                                                                  \
        REFUSED(status, call);                                                                     \
        ALL(0, out, size);                                                                         \
        expect_guards(out, size);                                                                  \
    } while (0)

static void test_a_failed_call_leaves_zeros(void) {
    const size_t s = scalar_size, c = coordinate_size, p = point_size;
    const size_t spki = ecc_size(id, ECC_SIZE_SPKI);
    uint8_t bad[MAX_POINT] = {0};
    size_t size;
    make_signature();
    FAILS_WITH_ZEROS(ECC_ERROR_KEY_RANGE, p, ecc_public_key(id, out, p, bad, s));
    FAILS_WITH_ZEROS(ECC_ERROR_KEY_SIZE, p, ecc_public_key(id, out, p, key, s - 1));
    FAILS_WITH_ZEROS(ECC_ERROR_OUTPUT_SIZE, p - 1, ecc_public_key(id, out, p - 1, key, s));
    FAILS_WITH_ZEROS(ECC_ERROR_OUTPUT_SIZE, p + 1, ecc_public_key(id, out, p + 1, key, s));
    FAILS_WITH_ZEROS(ECC_ERROR_CURVE, p, ecc_public_key((ecc_curve_id)0, out, p, key, s));
    FAILS_WITH_ZEROS(ECC_ERROR_ENTROPY, s + p,
                     ecc_generate_key(id, out, s, out + s, p, point, s + 7));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ENCODING, c, ecc_ecdh(id, out, c, key, s, bad, p));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ORDER, c, ecc_ecdh_cofactor(id, out, c, key, s, bad, 1));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ENCODING, p, ecc_scalar_mul(id, out, p, key, s, NULL, 0));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ENCODING, p, ecc_decompress_key(id, out, p, bad, p));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ENCODING, c + 1, ecc_compress_key(id, out, c + 1, bad, p));
    FAILS_WITH_ZEROS(ECC_ERROR_POINT_ENCODING, spki, ecc_export_spki(id, out, spki, bad, p));
    FAILS_WITH_ZEROS(ECC_ERROR_DIGEST, 2 * s,
                     ecc_sign(id, out, 2 * s, key, s, bad, DIGEST, ECC_SHA256, NULL, 0));
    FAILS_WITH_ZEROS(ECC_ERROR_HASH, 2 * s,
                     ecc_sign(id, out, 2 * s, key, s, digest, DIGEST, (ecc_hash_id)0, NULL, 0));
    FAILS_WITH_ZEROS(ECC_ERROR_SIGNATURE_ENCODING, 2 * s,
                     ecc_signature_from_der(id, out, 2 * s, bad, 8));
    FAILS_WITH_ZEROS(ECC_ERROR_SIGNATURE_ENCODING, 9,
                     ecc_signature_to_der(id, out, 9, &size, bad, 2 * s));
    FAILS_WITH_ZEROS(ECC_ERROR_OUTPUT_SIZE, 31, ecc_hash(ECC_SHA256, out, 31, key, s));
    FAILS_WITH_ZEROS(ECC_ERROR_HASH, 32, ecc_hmac((ecc_hash_id)6, out, 32, key, s, key, s));
    FAILS_WITH_ZEROS(ECC_ERROR_NULL, 9, ecc_hkdf(ECC_SHA256, out, 9, key, s, NULL, 0, NULL, 1));
}

static void test_null_is_a_status(void) {
    const size_t s = scalar_size, p = point_size;
    uint8_t out[MAX_POINT];
    make_signature();
    REFUSED(ECC_ERROR_NULL, ecc_public_key(id, NULL, p, key, s));
    REFUSED(ECC_ERROR_NULL, ecc_public_key(id, out, p, NULL, s));
    REFUSED(ECC_ERROR_NULL, ecc_generate_key(id, key, s, out, p, NULL, s + 8));
    REFUSED(ECC_ERROR_NULL, ecc_check_public_key(id, NULL, p));
    REFUSED(ECC_ERROR_NULL, ecc_verify(id, point, p, NULL, DIGEST, signature, 2 * s));
    REFUSED(ECC_ERROR_NULL, ecc_verify(id, point, p, digest, DIGEST, NULL, 2 * s));
    REFUSED(ECC_ERROR_NULL, ecc_signature_to_der(id, out, p, NULL, signature, 2 * s));
    REFUSED(ECC_ERROR_NULL, ecc_signature_from_der(id, out, 2 * s, NULL, 8));
    REFUSED(ECC_ERROR_NULL, ecc_hash_start(NULL, ECC_SHA256));
}

static void test_an_output_may_be_an_input(void) {
    uint8_t expected[MAX_POINT], *both = output(0);
    size_t size;
    make_signature();
    OK(ecc_scalar_mul(id, expected, point_size, key, scalar_size, point, point_size));
    OK(ecc_scalar_mul(id, point, point_size, key, scalar_size, point, point_size));
    SAME(expected, point, point_size);
    memcpy(both, key, scalar_size);
    OK(ecc_sign(id, both, 2 * scalar_size, both, scalar_size, digest, DIGEST, ECC_SHA256, NULL, 0));
    OK(ecc_signature_to_der(id, both, ROOM, &size, both, 2 * scalar_size));
    OK(ecc_signature_from_der(id, both, 2 * scalar_size, both, size));
    SAME(signature, both, 2 * scalar_size);
}

static void test_a_hash_is_the_same_in_any_pieces(void) {
    uint8_t *data = output(0), whole[DIGEST], pieces[DIGEST];
    const size_t size = sizeof arena - 3;
    ecc_hash_context context;
    random_bytes(data, size);
    OK(ecc_hash(ECC_SHA256, whole, DIGEST, data, size));
    for (size_t cut = 0; cut < size; cut += 7) {
        OK(ecc_hash_start(&context, ECC_SHA256));
        OK(ecc_hash_update(&context, data, cut));
        OK(ecc_hash_update(&context, data + cut, size - cut));
        OK(ecc_hash_finish(&context, pieces, DIGEST));
        SAME(whole, pieces, DIGEST);
    }
    ALL(0, (uint8_t *)&context, sizeof context);
    REFUSED(ECC_ERROR_HASH, ecc_hash_update(&context, data, 1));
    OK(ecc_hash_start(&context, ECC_SHA256));
    REFUSED(ECC_ERROR_NULL, ecc_hash_update(&context, NULL, 1));
    REFUSED(ECC_ERROR_HASH, ecc_hash_finish(&context, pieces, DIGEST));
}

void run_tests(void) {
    RUN_TEST(test_buffers_work_at_any_address_and_nothing_is_written_past_them);
    RUN_TEST(test_encodings_fill_exactly_their_sizes);
    RUN_TEST(test_a_failed_call_leaves_zeros);
    RUN_TEST(test_null_is_a_status);
    RUN_TEST(test_an_output_may_be_an_input);
    RUN_TEST(test_a_hash_is_the_same_in_any_pieces);
}
