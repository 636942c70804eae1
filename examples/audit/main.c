/* Makes every call that takes a secret, on every curve of the build and on every count of cores.
 *
 * Build it with the compiler, flags and ecc_conf.h of your product. `xecc run --check-secrets
 * audit.xe` is then the audit of that build. It runs only on xecc's simulator. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ecc_par_25519.h"
#include "ecc_par_split.h"
#include "ecc_random.h"
#include "xs1_secrets.h"

enum { ROOM = 160, LONG_MESSAGE = 300, FREERTOS_INTERRUPT_WORDS = 45 };

/* These are all that may hold a secret after a call. */
static struct {
    uint8_t secret[LONG_MESSAGE], key[ROOM], point[ROOM], result[ROOM];
    ecc_hash_context hash;
    ecc_hmac_context hmac;
    ecc_drbg drbg;
    ecc_ed25519_key loaded;
} own;
static uint8_t peer[ROOM];
static const uint8_t digest[ECC_SHA256_DIGEST_SIZE] = {1, 2, 3};

static void conclude(const char *name, ecc_status status) {
    if (status != ECC_OK) {
        printf("%s failed with status %d\n", name, (int)status);
        exit(1);
    }
    xs1_mark_public(&own, sizeof own);
    xs1_check_wiped(name);
}

/* Makes the call with those members of `own` secret. */
#define AUDIT(secrets, function, ...)                                                              \
    (xs1_mark_secret(&own.secrets, sizeof own.secrets), conclude(#function, function(__VA_ARGS__)))

/* With 0 cores it makes the call of lib_ecc, and otherwise its like in lib_ecc_par. */
#define AUDIT_ON(cores, secrets, name, ...)                                                        \
    ((cores) ? AUDIT(secrets, ecc_par_##name, __VA_ARGS__, cores)                                  \
             : AUDIT(secrets, ecc_##name, __VA_ARGS__))

static void audit_curve(ecc_curve_id curve, unsigned cores) {
    const size_t key = ecc_size(curve, ECC_SIZE_PRIVATE_KEY);
    const size_t point = ecc_size(curve, ECC_SIZE_PUBLIC_KEY), shared = point / 2;
    AUDIT_ON(cores, secret, generate_key, curve, own.key, key, own.point, point, own.secret,
             ecc_size(curve, ECC_SIZE_ENTROPY));
    memcpy(peer, own.point, point);
    AUDIT_ON(cores, key, public_key, curve, own.result, point, own.key, key);
    AUDIT_ON(cores, key, ecdh, curve, own.result, shared, own.key, key, peer, point);
    AUDIT_ON(cores, key, ecdh_cofactor, curve, own.result, shared, own.key, key, peer, point);
    AUDIT_ON(cores, key, scalar_mul, curve, own.point, point, own.key, key, peer, point);
    xs1_mark_secret(own.secret, key);
    AUDIT_ON(cores, key, sign, curve, own.result, 2 * key, own.key, key, digest, sizeof digest,
             ECC_SHA256, own.secret, key);
    if (cores == 0) {
        AUDIT(key, ecc_check_private_key, curve, own.key, key);
        AUDIT(secret, ecc_reduce_scalar, curve, own.result, key, own.secret, 2 * key);
    }
    if (cores == 0 && curve < ECC_K163) { /* sums are only for prime curves */
        xs1_mark_secret(own.point + 1, point - 1);
        AUDIT(key, ecc_add_points, curve, own.result, point, own.point, point, peer, point);
    }
#ifndef __XS1B__ /* a startKIT has no room for these as well */
    for (int split = ECC_SPLIT_COLUMNS; cores == 4 && split <= ECC_SPLIT_SCHEDULED; split++) {
        AUDIT(key, ecc_par_split_scalar_mul, curve, own.result, point, own.key, key, peer, point,
              (ecc_par_split)split, cores);
        AUDIT(key, ecc_par_split_ladder, curve, own.result, point, own.key, key, peer, point,
              (ecc_par_split)split, cores);
    }
#endif
}

static void audit_25519(unsigned cores) {
#if ECC_CONF_X25519
    AUDIT_ON(cores, secret, x25519_public_key, own.point, 32, own.secret, 32);
    memcpy(peer, own.point, 32);
    AUDIT_ON(cores, secret, x25519, own.result, 32, own.secret, 32, peer, 32);
#endif
#if ECC_CONF_ED25519
    static const uint8_t message[LONG_MESSAGE];
    AUDIT_ON(cores, secret, ed25519_load_key, &own.loaded, own.point, 32, own.secret, 32);
    AUDIT_ON(cores, loaded, ed25519_sign, own.result, 64, &own.loaded, message, 9);
    AUDIT_ON(cores, loaded, ed25519_sign, own.result, 64, &own.loaded, message, sizeof message);
#endif
    (void)cores;
}

static void audit_hash(ecc_hash_id hash) {
    const size_t size = ecc_hash_size(hash);
    AUDIT(secret, ecc_hash, hash, own.result, size, own.secret, LONG_MESSAGE);
    AUDIT(secret, ecc_hash_start, &own.hash, hash);
    AUDIT_ON(0, secret, hash_update, &own.hash, own.secret, LONG_MESSAGE);
    AUDIT_ON(ECC_PAR_CONF_MAX_CORES, secret, hash_update, &own.hash, own.secret, LONG_MESSAGE);
    xs1_mark_secret(own.hash.block, sizeof own.hash.block);
    AUDIT(hash.state, ecc_hash_finish, &own.hash, own.result, size);
    AUDIT(secret, ecc_hmac, hash, own.result, size, own.secret, LONG_MESSAGE, own.secret, 9);
    AUDIT(secret, ecc_hkdf, hash, own.result, ROOM, own.secret, 32, own.secret, 9, digest, 3);
    AUDIT(secret, ecc_hkdf_extract, hash, own.key, size, own.secret, 32, own.secret, 9);
    AUDIT(key, ecc_hkdf_expand, hash, own.result, ROOM, own.key, size, digest, 3);
    AUDIT(secret, ecc_hmac_start, &own.hmac, hash, own.secret, LONG_MESSAGE);
    AUDIT(secret, ecc_hmac_update, &own.hmac, own.secret, LONG_MESSAGE);
    xs1_mark_secret(own.hmac.inner.state, sizeof own.hmac.inner.state);
    AUDIT(hmac.outer, ecc_hmac_finish, &own.hmac, own.result, size);
}

static void audit_bytes(void) {
    memcpy(own.key, own.secret, ROOM);
    xs1_mark_secret(own.key, ROOM);
    AUDIT(secret, ecc_compare, own.secret, ROOM, own.key, ROOM);
    xs1_mark_secret(own.key, ROOM);
    ecc_wipe(own.key, ROOM);
    xs1_check_wiped("ecc_wipe");
}

static void audit_generator(void) {
    AUDIT(secret, ecc_drbg_start, &own.drbg, own.secret, 48, NULL, 0);
    AUDIT(secret, ecc_drbg_reseed, &own.drbg, own.secret, 32, NULL, 0);
    AUDIT(secret, ecc_drbg_generate, &own.drbg, own.result, ROOM, own.secret, 9);
#if ECC_CONF_RING_OSCILLATOR
    AUDIT(result, ecc_ring_entropy, own.result, 32);
#endif
}

int main(void) {
    for (size_t i = 0; i < sizeof own.secret; i++) {
        own.secret[i] = (uint8_t)(37 * i + 11);
    }
    xs1_assume_interrupts(FREERTOS_INTERRUPT_WORDS);
    for (unsigned cores = 0; cores <= ECC_PAR_CONF_MAX_CORES; cores++) {
        if (cores > 0 && cores < ECC_PAR_CONF_MIN_CORES) {
            continue;
        }
        for (int curve = 1; curve <= ECC_LAST_CURVE; curve++) {
            if (ecc_size((ecc_curve_id)curve, ECC_SIZE_PRIVATE_KEY)) {
                audit_curve((ecc_curve_id)curve, cores);
            }
        }
        audit_25519(cores);
    }
    for (int hash = ECC_SHA1; hash <= ECC_SHA512; hash++) {
        if (ecc_hash_size((ecc_hash_id)hash)) {
            audit_hash((ecc_hash_id)hash);
        }
    }
    audit_bytes();
    audit_generator();
    return 0;
}
