/* Prints a double exactly, rounding a tie to even, with integers alone. */
#include "format.h"

/* The longest expansion, of 2^-1074 times 53 ones, has 767 digits. */
enum { MOST_DIGITS = 768, FRACTION_BITS = 52, ALL_ONES = 0x7ff, BIAS = 1075 };

/* The number is the digits, least significant first, times 10^scale. Zero has none. */
typedef struct {
    uint8_t digits[MOST_DIGITS];
    int count, scale;
} decimal;

/* d = d * factor + carry. In: factor <= 5, carry < 10. */
static void multiply_add(decimal *d, unsigned factor, unsigned carry) {
    for (int i = 0; i < d->count || carry; i++) {
        carry += i < d->count ? d->digits[i] * factor : 0;
        d->count += i == d->count;
        d->digits[i] = (uint8_t)(carry % 10);
        carry /= 10;
    }
}

/* mantissa * 2^exponent, using 2^-1 = 5 / 10. */
static void expand(decimal *d, uint64_t mantissa, int exponent) {
    d->count = d->scale = 0;
    for (int bit = FRACTION_BITS; bit >= 0; bit--) {
        multiply_add(d, 2, mantissa >> bit & 1);
    }
    for (int i = 0; mantissa && i < (exponent < 0 ? -exponent : exponent); i++) {
        multiply_add(d, exponent < 0 ? 5 : 2, 0);
        d->scale -= exponent < 0;
    }
}

/* The digit that counts 10^place. */
static int digit(const decimal *d, int place) {
    const int index = place - d->scale;
    return index >= 0 && index < d->count ? d->digits[index] : 0;
}

static int top_place(const decimal *d) {
    return d->count ? d->scale + d->count - 1 : 0;
}

/* To a multiple of 10^place. */
static void round_to(decimal *d, int place) {
    const int dropped = place - d->scale;
    if (dropped <= 0) {
        return;
    }
    int breaks_tie = digit(d, place) % 2;
    for (int below = d->scale; below < place - 1; below++) {
        breaks_tie |= digit(d, below) != 0;
    }
    const int goes_up = digit(d, place - 1) + breaks_tie > 5;
    d->count = d->count > dropped ? d->count - dropped : 0;
    for (int i = 0; i < d->count; i++) {
        d->digits[i] = d->digits[i + dropped];
    }
    d->scale = place;
    multiply_add(d, 1, (unsigned)goes_up);
}

/* What comes before `length` characters. Returns the spaces that must follow them. */
static int open_field(sink *s, const conversion *c, char sign, int length, int pads_with_zeros) {
    const int padding = c->width - length - (sign != 0);
    __format_repeat(s, ' ', c->left || pads_with_zeros ? 0 : padding);
    __format_repeat(s, sign, sign != 0);
    __format_repeat(s, '0', !c->left && pads_with_zeros ? padding : 0);
    return c->left ? padding : 0;
}

/* `decimals` digits follow that of 10^unit. With an `e` of 'e' or 'E', unit is the exponent. */
static void put_decimal(sink *s, const conversion *c, char sign, const decimal *d, int decimals,
                        char e) {
    const int unit = e ? top_place(d) : 0, size = unit < 0 ? -unit : unit;
    const int first = top_place(d) > unit ? top_place(d) : unit;
    const int has_point = decimals > 0 || c->alternate, tail = e ? 4 + (size > 99) : 0;
    const int after =
        open_field(s, c, sign, first - unit + 1 + has_point + decimals + tail, c->zeros);
    for (int place = first; place >= unit - decimals; place--) {
        __format_put(s, (char)('0' + digit(d, place)));
        __format_repeat(s, '.', has_point && place == unit);
    }
    if (e) {
        __format_put(s, e);
        __format_put(s, unit < 0 ? '-' : '+');
        for (int power = size > 99 ? 100 : 10; power; power /= 10) {
            __format_put(s, (char)('0' + size / power % 10));
        }
    }
    __format_repeat(s, ' ', after);
}

static void put_finite(sink *s, const conversion *c, char sign, char kind, decimal *d) {
    const char lower = (char)(kind | 0x20), e = kind == lower ? 'e' : 'E';
    int decimals = c->precision < 0 ? 6 : c->precision, is_scientific = lower == 'e';
    decimals -= lower == 'g' && decimals; /* whose precision counts the first digit too */
    round_to(d, (lower == 'f' ? 0 : top_place(d)) - decimals);
    if (lower == 'g') {
        is_scientific = top_place(d) < -4 || top_place(d) > decimals;
        const int unit = is_scientific ? top_place(d) : 0;
        decimals += unit - top_place(d);
        while (!c->alternate && decimals && !digit(d, unit - decimals)) {
            decimals--;
        }
    }
    put_decimal(s, c, sign, d, decimals, is_scientific ? e : '\0');
}

void __format_float_in_full(sink *s, const conversion *c, char kind, uint64_t bits) {
    const char sign = bits >> 63 ? '-' : c->positive_sign;
    const int exponent = (int)(bits >> FRACTION_BITS) & ALL_ONES;
    const uint64_t hidden_bit = (uint64_t)1 << FRACTION_BITS, fraction = bits & (hidden_bit - 1);
    if (exponent == ALL_ONES) {
        const int after = open_field(s, c, sign, 3, 0);
        for (const char *word = fraction ? "NAN" : "INF"; *word; word++) {
            __format_put(s, (char)(*word | (kind & 0x20)));
        }
        __format_repeat(s, ' ', after);
        return;
    }
    decimal d;
    expand(&d, exponent ? fraction | hidden_bit : fraction, (exponent ? exponent : 1) - BIAS);
    put_finite(s, c, sign, kind, &d);
}
