/* Macros for the generated functions that return a curve's copy of a program.
 *
 * Such a function is a switch on a KEY, with the CASES of each family that has the program. Curves
 * of one family share a list. A script calls the kernels of one field, so each curve has its own,
 * whose address comes from a small function in assembly (FINDER in ecc_script.h). */
#ifndef ECC_FINDERS_H
#define ECC_FINDERS_H

#include "ecc_curve.h"

#define ECC_LIST_KEY(curve) (curve)->family
#define ECC_LIST_CASES(family, name)                                                               \
    ECC_WITH_FAMILY_##family(case ECC_FAMILY_##family : return name##_##family;)

#if ECC_HAS_SCRIPTS

#define ECC_RETURN_SCRIPT(name, curve)                                                             \
    const void *ecc_script_##name##_##curve(void);                                                 \
    return ecc_script_##name##_##curve()
#define ECC_SCRIPT_CASE(curve, number, name)                                                       \
    case number: {                                                                                 \
        ECC_RETURN_SCRIPT(name, curve);                                                            \
    }

#define ECC_PROGRAM_KEY(curve) (curve)->number
#define ECC_PROGRAM_CASES(family, name) ECC_FOR_##family##_CURVES(ECC_SCRIPT_CASE, name)
#define ECC_RETURN_25519_PROGRAM(name) ECC_RETURN_SCRIPT(name, curve25519)

#else

#define ECC_PROGRAM_KEY ECC_LIST_KEY
#define ECC_PROGRAM_CASES ECC_LIST_CASES
#define ECC_RETURN_25519_PROGRAM(name) return name##_CURVE25519

#endif

#endif
