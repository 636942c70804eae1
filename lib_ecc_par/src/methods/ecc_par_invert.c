#include "ecc_par_invert.h"
#include "ecc_par_fork.h"

/* The two matrices are used in turn. The lead signals when it has filled one. The core of d and e
 * signals when it is done with one that the lead will fill again. */
enum { LEAD, OF_DE, OF_FG };

/* Takes the lead's part in a prime field, beside a third core if `is_relieved`.
 *
 * The next lowest limbs follow from the two lowest. So the lead copies those as soon as the third
 * core has applied the batch before, which took it less time than this batch's steps. */
static void lead_in_prime_field(ecc_par_division *j, int is_relieved) {
    ecc_division *division = &j->division.prime;
    ecc_limb_row own[3];
    const ecc_limb_row *lowest = division->fg + 1;
    int32_t zeta = -1;
    for (unsigned left = division->batches; left > 0; left--) {
        int32_t *matrix = j->matrices[left % 2].prime;
        if (left + 2 <= division->batches) {
            ecc_par_wait(j->links[0][0]);
        }
        zeta = ecc_divsteps(zeta, (uint32_t)lowest->x, (uint32_t)lowest->y, matrix);
        ecc_par_signal(j->links[0][0]);
        if (is_relieved) {
            ecc_par_wait(j->links[1][0]);
            for (size_t i = 1; i <= 2; i++) {
                own[i].x = division->fg[i].x;
                own[i].y = division->fg[i].y;
            }
            ecc_par_signal(j->links[1][0]);
            ecc_limbs_transform(own, 2, matrix);
            lowest = own + 1;
        } else {
            ecc_division_apply_to_fg(division, matrix, left);
        }
    }
}

/* Takes the part of either other core in a prime field. */
static void help_in_prime_field(ecc_par_division *j, unsigned index) {
    ecc_division *division = &j->division.prime;
    ecc_par_link lead = j->links[index - 1][1];
    for (unsigned left = division->batches; left > 0; left--) {
        if (index == OF_FG) {
            ecc_par_signal(lead);
            ecc_par_wait(lead);
            ecc_division_apply_to_fg(division, j->matrices[left % 2].prime, left);
        } else {
            ecc_par_wait(lead);
            ecc_division_apply_to_de(division, j->matrices[left % 2].prime);
            if (left > 2) {
                ecc_par_signal(lead);
            }
        }
    }
}

/* Takes the part of either core in a binary field, where d and e take as long as all the rest. */
static void take_part_in_binary_field(ecc_par_division *j, unsigned index) {
    ecc_poly_division *division = &j->division.binary;
    ecc_par_link link = j->links[0][index];
    int32_t minus_delta = -1;
    for (unsigned left = division->batches; left > 0; left--) {
        uint32_t *matrix = j->matrices[left % 2].binary;
        if (index == OF_DE || left + 2 <= division->batches) {
            ecc_par_wait(link);
        }
        if (index == OF_DE) {
            ecc_poly_division_apply_to_de(division, matrix, left);
        } else {
            minus_delta = ecc_poly_steps(minus_delta, division->fg[1].x, division->fg[1].y, matrix);
        }
        if (index == LEAD || left > 2) {
            ecc_par_signal(link);
        }
        if (index == LEAD) {
            ecc_poly_division_apply_to_fg(division, matrix, left);
        }
    }
}

/* Takes all of one core's part in the division. */
void ecc_par_inversion_task(void *job, unsigned index) {
    ecc_par_division *j = job;
    if (ECC_USES_BINARY && j->is_binary) {
        take_part_in_binary_field(j, index);
    } else if (index == LEAD) {
        lead_in_prime_field(j, j->cores > OF_FG);
    } else {
        help_in_prime_field(j, index);
    }
    ecc_wipe_registers();
}

/* Opens the links for a division that has begun. */
static void open_links(ecc_par_division *job, int is_binary, unsigned cores) {
    job->is_binary = is_binary;
    job->cores = cores;
    for (unsigned i = 0; i + 1 < cores; i++) {
        ecc_par_link_open(job->links[i], job->links[i] + 1);
    }
}

void ecc_par_division_close(ecc_par_division *job) {
    for (unsigned i = 0; i + 1 < job->cores; i++) {
        ecc_par_link_close(job->links[i][0], job->links[i][1]);
    }
}

void ecc_par_division_open(ecc_par_division *job, unsigned cores) {
    open_links(job, 0, ecc_par_at_most(cores, job->division.prime.count > 1 ? 3 : 2));
}

/* a = scale / a mod m, under the conditions of ecc_mod_divide(). In: cores >= 2. */
static void divide(ecc_word *a, const ecc_word *scale, const ecc_word *m, ecc_word m_inverse,
                   unsigned bits, unsigned cores) {
    ecc_par_division job;
    ecc_division_begin(&job.division.prime, scale, a, m, m_inverse, bits);
    ecc_par_division_open(&job, cores);
    ecc_par_fork_inversion(&job, job.cores);
    ecc_par_division_close(&job);
    ecc_division_end(&job.division.prime, a, m, bits);
}

void ecc_par_normalise(const ecc_curve *curve, ecc_point *p, unsigned cores) {
    const ecc_field *field = &curve->field;
    if (!ecc_par_is_shared(cores)) {
        ecc_fe_invert(field, p->z, p->z);
    } else if (ecc_field_is_binary(field)) {
        ecc_par_division job;
        ecc_poly_division_begin(&job.division.binary, field, p->z);
        open_links(&job, 1, 2);
        ecc_par_fork_inversion(&job, 2);
        ecc_par_division_close(&job);
        ecc_poly_division_end(&job.division.binary, field, p->z);
    } else {
        ecc_fe modulus, r_squared;
        ecc_fe_from_rom(field, modulus, field->constants, ECC_FIELD_MODULUS);
        ecc_fe_from_rom(field, r_squared, field->constants, ECC_PRIME_R_SQUARED);
        divide(p->z, r_squared, modulus, field->inverse, field->bits, cores);
    }
    ecc_point_scale_to_affine(curve, p);
}

#if ECC_USES_CURVE25519

void ecc_par_25519_invert(ecc_fe25519 a, unsigned cores) {
    if (ecc_par_is_shared(cores)) {
        ecc_fe25519 p, one;
        ecc_25519_prepare_inversion(a, one, p);
        divide(a, one, p, ECC_25519_MINUS_INVERSE, ECC_25519_BITS, cores);
    } else {
        ecc_25519_invert(a);
    }
}

#endif
