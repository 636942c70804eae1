/* Multiples of Edwards points on several cores, for X25519 and Ed25519. In each function `cores`
 * has come from ecc_par_fit_cores() with ECC_PAR_LINKS_EVERY_WAY. */
#ifndef ECC_PAR_EDWARDS_H
#define ECC_PAR_EDWARDS_H

#include "ecc_par_25519.h"
#include "ecc_par_invert.h"
#include "ecc_par_relay.h"
#include "ecc_par_schedules.h"
#include "ecc_protocol25519.h"

/* r = k times the base point, in constant time. Each core takes a part of the comb. In: k < L. */
void ecc_par_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k, unsigned cores);

/* A team that adds points. */
typedef struct {
    ecc_fe25519 registers[ECC_PAR_REGISTERS_EDWARDS_ADD_POINT];
    ecc_par_team team;
} ecc_par_edwards_adder;

/* Opens its team, which ecc_par_team_close() closes. In: cores >= 2. */
void ecc_par_edwards_open_adder(ecc_par_edwards_adder *adder, unsigned cores);

/* Adds `count` points to r. Any of them may be r itself. */
void ecc_par_edwards_add_up(ecc_par_edwards_adder *adder, ecc_edwards_point *r,
                            const ecc_edwards_point *points, unsigned count);

/* These two set p = k * p, for a public k < L (ecc_par_edwards_buckets.c). The first needs only k.
 * In: p is affine, and cores >= 2. */
void ecc_par_edwards_plan_var(ecc_par_relay *relay, const ecc_scalar k);
void ecc_par_edwards_mul_var(ecc_edwards_point *p, ecc_par_relay *relay, unsigned cores);

#endif
