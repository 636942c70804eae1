#include "ecc_words.h"

void ecc_words_set(ecc_word *r, ecc_word value, unsigned n) {
    xassert(n > 0);
    while (--n) {
        r[n] = 0;
    }
    r[0] = value;
}

#if ECC_HAS_OWN_MOVES

void ecc_words_from_rom(ecc_word *r, const ecc_word *rom, unsigned n) {
    ecc_words_copy(r, rom, n);
}

void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size) {
    xassert(size <= 4 * (size_t)n);
    if (size / 4 < n) {
        ecc_words_set(r + size / 4, 0, n - size / 4);
    }
    ecc_reverse_bytes(r, bytes, size);
}

void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a) {
    ecc_reverse_bytes(bytes, a, size);
}

#else

void ecc_words_copy(ecc_word *r, const ecc_word *a, unsigned n) {
    do {
        r[n - 1] = a[n - 1];
    } while (--n);
}

void ecc_words_from_rom(ecc_word *r, const ecc_word *rom, unsigned n) {
    do {
        r[n - 1] = ecc_rom_word(rom + n - 1);
    } while (--n);
}

void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size) {
    xassert(size <= 4 * (size_t)n);
    ecc_words_set(r, 0, n);
    for (ecc_word word = 0; size-- > 0;) {
        word = word << 8 | *bytes++; /* the bytes of the word before move out at the top */
        r[size / 4] = word;
    }
}

void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a) {
    while (size > 0) {
        ecc_word word = *a++;
        const size_t end = size < 4 ? 0 : size - 4;
        do {
            bytes[--size] = (uint8_t)word;
            word >>= 8;
        } while (size != end);
    }
}

#endif

ecc_word ecc_words_is_zero(const ecc_word *a, unsigned n) {
    ecc_word any = 0;
    for (unsigned i = 0; i < n; i++) {
        any |= a[i];
    }
    return ecc_word_equal(any, 0);
}

ecc_word ecc_words_less(const ecc_word *a, const ecc_word *b, unsigned n) {
    ecc_word difference[ECC_MAX_WORDS];
    return ecc_words_sub(difference, a, b, n);
}

unsigned ecc_words_length_var(const ecc_word *a, unsigned n) {
    do {
        n--;
    } while (n > 0 && a[n] == 0);
    unsigned length = 32 * n;
    for (ecc_word top = a[n]; top; top >>= 1) {
        length++;
    }
    return length;
}

ecc_word ecc_words_at(const ecc_word *a, unsigned n, unsigned position) {
    const unsigned i = position / 32, shift = position % 32;
    const ecc_word low = i < n ? a[i] : 0, high = i + 1 < n ? a[i + 1] : 0;
    return low >> shift | high << 1 << (31 - shift);
}

void ecc_words_shift_right(ecc_word *r, unsigned count, unsigned n) {
    for (unsigned i = 0; i < n; i++) {
        r[i] = ecc_words_at(r, n, 32 * i + count);
    }
}

void ecc_mod_reduce_once(ecc_word *r, ecc_word top, const ecc_word *m, unsigned n) {
    ecc_word reduced[ECC_MAX_WORDS];
    /* top:r - m is negative only if the borrow is 1 and top is 0. */
    ecc_words_copy_if(r, reduced, 1 + top - ecc_words_sub(reduced, r, m, n), n);
}

void ecc_mod_add(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n) {
    ecc_mod_reduce_once(r, ecc_words_add(r, a, b, n), m, n);
}

void ecc_mod_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n) {
    (void)ecc_words_mul_add(r, m, ecc_words_sub(r, a, b, n), n);
}

void ecc_mod_half(ecc_word *r, const ecc_word *a, const ecc_word *m, unsigned n) {
    ecc_words_copy(r, a, n);
    const ecc_word top = ecc_words_mul_add(r, m, r[0] & 1, n);
    ecc_words_shift_right(r, 1, n);
    r[n - 1] |= top << 31;
}
