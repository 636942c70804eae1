/* Products in GF(2^163) as published: Comba's columns on words of 8, 16 or 32 bits, which are
 * multiplied bit by bit (Albahri, chapter 4), and the comb of width 4 (Kargl et al.). */
#ifndef ECC_GF163_H
#define ECC_GF163_H

#include "ecc_protocol.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"

/* Least significant word first. Only the member of the method's word size is used. */
typedef union {
    uint8_t words_8[48];
    uint16_t words_16[24];
    uint32_t words_32[12];
} ecc_gf163_polynomial;

typedef struct {
    ecc_gf163_polynomial a, b, product;
    ecc_study_product method;
    unsigned words; /* of an operand; the product has twice as many columns */
    int is_reduced;
} ecc_gf163_job;

/* Checks the arguments of ecc_study_gf163_product(), and reads the operands into the job. The size
 * of the result says whether the product is to be reduced. */
ecc_status ecc_gf163_prepare(ecc_gf163_job *job, const uint8_t *result, size_t result_size,
                             const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size,
                             ecc_study_product method);

/* Works out the job's product on one core, and reduces it if the job asks for that. */
void ecc_gf163_multiply(ecc_gf163_job *job);

/* These two put a^2 or a + b in the product's place, as in the thesis's sections 5.2.6 and 5.2.7:
 * a zero goes in after each bit in turn, and a sum is a loop of XORs.
 * In: a reduced job of ECC_COMBA_32. */
void ecc_gf163_bitwise_square(ecc_gf163_job *job);
void ecc_gf163_bitwise_add(ecc_gf163_job *job);

/* Writes the finished product as big-endian bytes. */
void ecc_gf163_write(const ecc_gf163_job *job, uint8_t *result);

/* The functions below are the steps of Comba's method, which several cores can share. */

/* Sets columns [first, end) of the product from those columns alone. Returns their carry. */
ecc_word ecc_gf163_columns(ecc_gf163_job *job, unsigned first, unsigned end);

/* Adds to the product the carry that ecc_gf163_columns() returned for a range that ends at
 * `column`. */
void ecc_gf163_merge(ecc_gf163_job *job, unsigned column, ecc_word carry);

/* Reduces the product in place, if the job asks for that. */
void ecc_gf163_fast_reduce(ecc_gf163_job *job);

#endif

#endif
