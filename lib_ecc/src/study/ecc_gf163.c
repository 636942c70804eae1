#include "ecc_gf163.h"

#if ECC_CONF_STUDY

enum { DEGREE = 163, ELEMENT_SIZE = 21, PRODUCT_SIZE = 41 };

#define WORD_BITS 8
#define WORD uint8_t
#define WIDE uint16_t
#define PRODUCT(a, b) ((WIDE)(a) * (b))
#define NAME(name) name##_8
#include "ecc_gf163_words.h"

#define WORD_BITS 16
#define WORD uint16_t
#define WIDE uint32_t
#define PRODUCT(a, b) ((WIDE)(a) * (b))
#define NAME(name) name##_16
#include "ecc_gf163_words.h"

#define WORD_BITS 32
#define WORD uint32_t
#define WIDE uint64_t
#define PRODUCT ecc_wide_product
#define NAME(name) name##_32
#include "ecc_gf163_words.h"

/* Left to right, on 32-bit words. Each four bits of a index a table of the multiples of b. */
ECC_HOT_LOOPS
static void comb_var(uint32_t *c, const uint32_t *a, const uint32_t *b) {
    enum { ELEMENT_WORDS = 6 };
    uint32_t table[16][ELEMENT_WORDS];
    ecc_words_set(table[0], 0, ELEMENT_WORDS);
    for (unsigned u = 0; u < 16; u += 2) {
        uint32_t carry = 0;
        for (unsigned i = 0; i < ELEMENT_WORDS; i++) {
            const uint32_t half = table[u / 2][i];
            table[u][i] = half << 1 | carry;
            table[u + 1][i] = table[u][i] ^ b[i];
            carry = half >> 31;
        }
    }
    ecc_words_set(c, 0, 2 * ELEMENT_WORDS);
    for (unsigned shift = 28;; shift -= 4) {
        for (unsigned j = 0; j < (shift ? ELEMENT_WORDS - 1U : ELEMENT_WORDS);
             j++) { /* the top word has three bits */
            const uint32_t *row = table[a[j] >> shift & 15];
            uint32_t *to = c + j;
            to[0] ^= row[0], to[1] ^= row[1], to[2] ^= row[2];
            to[3] ^= row[3], to[4] ^= row[4], to[5] ^= row[5];
        }
        if (shift == 0) {
            return;
        }
        for (unsigned i = 2 * ELEMENT_WORDS - 2; i > 0; i--) {
            c[i] = c[i] << 4 | c[i - 1] >> 28;
        }
        c[0] <<= 4;
    }
}

/* Returns the size in bytes of the words that the job's method works on. */
static unsigned word_size(const ecc_gf163_job *job) {
    return job->method == ECC_COMB_VAR ? 4 : (unsigned)job->method / 8;
}

/* Returns word i of a polynomial, in the job's size of word. */
static ecc_word word_at(const ecc_gf163_job *job, const ecc_gf163_polynomial *p, unsigned i) {
    return word_size(job) == 1   ? p->words_8[i]
           : word_size(job) == 2 ? p->words_16[i]
                                 : p->words_32[i];
}

/* Adds a word to word i of a polynomial, in the job's size of word. */
static void add_word(const ecc_gf163_job *job, ecc_gf163_polynomial *p, unsigned i, ecc_word word) {
    switch (job->method) {
    case ECC_COMBA_8: p->words_8[i] ^= (uint8_t)word; break;
    case ECC_COMBA_16: p->words_16[i] ^= (uint16_t)word; break;
    default: p->words_32[i] ^= word;
    }
}

/* Reads 21 big-endian bytes into p, which must be 0. It refuses any other size, and a polynomial of
 * degree 163 or more. */
static ecc_status read_element(const ecc_gf163_job *job, ecc_gf163_polynomial *p,
                               const uint8_t *bytes, size_t size) {
    ECC_TRY(ecc_check_buffer(bytes, size));
    if (size != ELEMENT_SIZE || bytes[0] >> DEGREE % 8) {
        return ECC_ERROR_POINT_ENCODING;
    }
    for (unsigned i = 0; i < ELEMENT_SIZE; i++) {
        add_word(job, p, i / word_size(job),
                 (ecc_word)bytes[ELEMENT_SIZE - 1 - i] << i % word_size(job) * 8);
    }
    return ECC_OK;
}

ecc_status ecc_gf163_prepare(ecc_gf163_job *job, const uint8_t *result, size_t result_size,
                             const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size,
                             ecc_study_product method) {
    if (method != ECC_COMBA_8 && method != ECC_COMBA_16 && method != ECC_COMBA_32 &&
        method != ECC_COMB_VAR) {
        return ECC_ERROR_METHOD;
    }
    ECC_TRY(ecc_check_buffer(result, result_size));
    if (result_size != ELEMENT_SIZE && result_size != PRODUCT_SIZE) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    *job = (ecc_gf163_job){.method = method};
    job->words = (ELEMENT_SIZE - 1) / word_size(job) + 1;
    job->is_reduced = result_size == ELEMENT_SIZE;
    ECC_TRY(read_element(job, &job->a, a, a_size));
    return read_element(job, &job->b, b, b_size);
}

ecc_word ecc_gf163_columns(ecc_gf163_job *job, unsigned first, unsigned end) {
    ecc_gf163_polynomial *c = &job->product, *a = &job->a, *b = &job->b;
    switch (job->method) {
    case ECC_COMBA_8: return columns_8(c->words_8, a->words_8, b->words_8, first, end);
    case ECC_COMBA_16: return columns_16(c->words_16, a->words_16, b->words_16, first, end);
    default: return columns_32(c->words_32, a->words_32, b->words_32, first, end);
    }
}

void ecc_gf163_merge(ecc_gf163_job *job, unsigned column, ecc_word carry) {
    if (column < 2 * job->words) {
        add_word(job, &job->product, column, carry);
    }
}

void ecc_gf163_fast_reduce(ecc_gf163_job *job) {
    if (job->is_reduced) {
        switch (job->method) {
        case ECC_COMBA_8: reduce_8(job->product.words_8); break;
        case ECC_COMBA_16: reduce_16(job->product.words_16); break;
        default: reduce_32(job->product.words_32);
        }
    }
}

void ecc_gf163_multiply(ecc_gf163_job *job) {
    if (job->method == ECC_COMB_VAR) {
        comb_var(job->product.words_32, job->a.words_32, job->b.words_32);
    } else {
        (void)ecc_gf163_columns(job, 0, 2 * job->words);
    }
    ecc_gf163_fast_reduce(job);
}

ECC_HOT_LOOPS
void ecc_gf163_bitwise_square(ecc_gf163_job *job) {
    uint32_t *c = job->product.words_32;
    for (unsigned i = 0; i < 2 * job->words; i++) {
        uint32_t half = job->a.words_32[i / 2] >> i % 2 * 16, spread = 0;
        for (uint32_t bit = 1; bit; bit <<= 2, half <<= 1) {
            spread |= half & bit;
        }
        c[i] = spread;
    }
    reduce_32(c);
}

ECC_HOT_LOOPS
void ecc_gf163_bitwise_add(ecc_gf163_job *job) {
    for (unsigned i = 0; i < job->words; i++) {
        job->product.words_32[i] = job->a.words_32[i] ^ job->b.words_32[i];
    }
}

void ecc_gf163_write(const ecc_gf163_job *job, uint8_t *result) {
    const unsigned size = job->is_reduced ? ELEMENT_SIZE : PRODUCT_SIZE;
    for (unsigned i = 0; i < size; i++) {
        result[size - 1 - i] =
            (uint8_t)(word_at(job, &job->product, i / word_size(job)) >> i % word_size(job) * 8);
    }
}

ecc_status ecc_study_gf163_product(uint8_t *result, size_t result_size, const uint8_t *a,
                                   size_t a_size, const uint8_t *b, size_t b_size,
                                   ecc_study_product method) {
    ecc_gf163_job job;
    ECC_TRY(ecc_conclude(ecc_gf163_prepare(&job, result, result_size, a, a_size, b, b_size, method),
                         result, result_size));
    ecc_gf163_multiply(&job);
    ecc_gf163_write(&job, result);
    return ECC_OK;
}

#endif
