/* The windows of ecc_window.h as single point operations, which is how the splits take them. */
#ifndef ECC_PAR_WINDOW_RUNS_H
#define ECC_PAR_WINDOW_RUNS_H

#include "ecc_window.h"

enum { ECC_PAR_MOST_WINDOW_RUNS = (ECC_WINDOW_BITS + 1) * sizeof(ecc_window_digits) };

typedef struct {
    uint8_t choices[ECC_PAR_MOST_WINDOW_RUNS]; /* 0 for the program double, and 1 for add_entry */
    uint8_t digits[ECC_PAR_MOST_WINDOW_RUNS];
} ecc_par_window_runs;

/* Writes every window but the first as four doublings and then an addition, which alone reads its
 * digit. Returns the number of runs. The choices depend only on the curve, so they are public. */
static inline unsigned ecc_par_spell_windows(const ecc_curve *curve, ecc_par_window_runs *runs,
                                             const ecc_window_digits windows) {
    unsigned count = 0;
    for (unsigned window = 1; window < ecc_window_count(curve); window++) {
        for (unsigned i = 0; i <= ECC_WINDOW_BITS; i++, count++) {
            runs->choices[count] = i == ECC_WINDOW_BITS;
            runs->digits[count] = windows[window];
        }
    }
    return count;
}

#endif
