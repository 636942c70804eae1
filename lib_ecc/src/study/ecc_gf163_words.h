/* Comba's columns and the fast reduction, for one size of word. The file that includes this first
 * defines WORD_BITS, the types WORD and WIDE of that many bits and twice as many, their PRODUCT(),
 * and NAME(). */

/* Sets columns [first, end) of c = a * b from those columns alone, and returns what they carry
 * out. */
ECC_HOT_LOOPS
static WORD NAME(columns)(WORD *c, const WORD *a, const WORD *b, unsigned first, unsigned end) {
    const unsigned n = (DEGREE + WORD_BITS - 1) / WORD_BITS;
    WIDE sum = 0;
    for (unsigned column = first; column < end; column++, sum >>= WORD_BITS) {
        for (unsigned i = column < n ? 0 : column - n + 1; i <= column && i < n; i++) {
            const WORD x = a[i], y = b[column - i];
            for (WORD bit = 1; bit; bit = (WORD)(bit << 1)) { /* a shift or a zero, unbranched */
                sum ^= (WIDE)PRODUCT(x, (WORD)(y & bit));
            }
        }
        c[column] = (WORD)sum;
    }
    return (WORD)sum;
}

/* c += word * z^shift. It touches two words of c, even if one gets only zeros. */
static inline __attribute__((always_inline)) void NAME(add_shifted)(WORD *c, WORD word,
                                                                    unsigned shift) {
    c[shift / WORD_BITS] ^= (WORD)(word << shift % WORD_BITS);
    c[shift / WORD_BITS + 1] ^= (WORD)(word >> 1 >> (WORD_BITS - 1 - shift % WORD_BITS));
}

/* Reduces a product in place, from its top word down. Out: its low 163 bits are the result. z^163 =
 * z^7 + z^6 + z^3 + 1, and z^163 is bit 3 of its word at every size. */
ECC_HOT_LOOPS
static void NAME(reduce)(WORD *c) {
    const unsigned top = DEGREE / WORD_BITS;
    for (unsigned i = (2 * DEGREE - 2) / WORD_BITS; i > top; i--) {
        const WORD word = c[i];
        NAME(add_shifted)(c + i - top - 1, word, WORD_BITS - 3);
        NAME(add_shifted)(c + i - top - 1, word, WORD_BITS);
        NAME(add_shifted)(c + i - top - 1, word, WORD_BITS + 3);
        NAME(add_shifted)(c + i - top - 1, word, WORD_BITS + 4);
    }
    const WORD excess = c[top] >> 3;
    c[top] &= 7;
    c[0] ^= excess;
    NAME(add_shifted)(c, excess, 3);
    NAME(add_shifted)(c, excess, 6);
    NAME(add_shifted)(c, excess, 7);
}

#undef WORD_BITS
#undef WORD
#undef WIDE
#undef PRODUCT
#undef NAME
