#include "ecc_par_invert.h"
#include "ecc_division.h"
#include "ecc_par_fork.h"
#include "ecc_par_link.h"

typedef struct {
    const ecc_field *field;
    ecc_par_link links[2];
    union {
        int32_t prime[4];
        uint32_t binary[4];
    } matrices[2];
    union {
        ecc_division prime;
        ecc_poly_division binary;
    } division;
} inversion_job;

/* Takes all of one core's part in the division. For each batch, core 0 finds the matrix and applies
 * it to f and g, and core 1 applies it to d and e.
 *
 * The two matrices are used in turn. The lead signals when it has filled one, and the other core
 * when it is done with one that the lead will fill again. */
void ecc_par_inversion_task(void *job, unsigned index) {
    inversion_job *j = job;
    ecc_division *prime = &j->division.prime;
    ecc_poly_division *binary = &j->division.binary;
    const int is_binary = ecc_field_is_binary(j->field);
    const unsigned batches = is_binary ? binary->batches : prime->batches;
    ecc_par_link link = j->links[index];
    int32_t minus_delta = -1;
    for (unsigned left = batches; left > 0; left--) {
        int32_t *matrix = j->matrices[left % 2].prime;
        uint32_t *poly_matrix = j->matrices[left % 2].binary;
        if (index > 0 || left + 2 <= batches) {
            ecc_par_wait(link);
        }
        if (index > 0 && is_binary) {
            ecc_poly_division_apply_to_de(binary, poly_matrix, left);
        } else if (index > 0) {
            ecc_division_apply_to_de(prime, matrix);
        } else if (is_binary) {
            minus_delta =
                ecc_poly_steps(minus_delta, binary->fg[1].x, binary->fg[1].y, poly_matrix);
        } else {
            minus_delta = ecc_divsteps(minus_delta, (uint32_t)prime->fg[1].x,
                                       (uint32_t)prime->fg[1].y, matrix);
        }
        if (index == 0 || left > 2) {
            ecc_par_signal(link);
        }
        if (index == 0 && is_binary) {
            ecc_poly_division_apply_to_fg(binary, poly_matrix, left);
        } else if (index == 0) {
            ecc_division_apply_to_fg(prime, matrix, left);
        }
    }
    ecc_wipe_registers();
}

/* a = 1 / a, or 0 if a is 0, on two cores. In: a second core and one link are free. */
static void invert(const ecc_field *field, ecc_fe a) {
    inversion_job job;
    ecc_fe p, r_squared;
    job.field = field;
    if (ecc_field_is_binary(field)) {
        ecc_poly_division_begin(&job.division.binary, field, a);
    } else {
        ecc_fe_from_rom(field, p, field->constants, ECC_FIELD_MODULUS);
        ecc_fe_from_rom(field, r_squared, field->constants, ECC_PRIME_R_SQUARED);
        ecc_division_begin(&job.division.prime, r_squared, a, p, field->inverse, field->bits);
    }
    ecc_par_link_open(job.links, job.links + 1);
    ecc_par_fork_inversion(&job);
    ecc_par_link_close(job.links[0], job.links[1]);
    if (ecc_field_is_binary(field)) {
        ecc_poly_division_end(&job.division.binary, field, a);
    } else {
        ecc_division_end(&job.division.prime, a, p, field->bits);
    }
}

void ecc_par_normalise(const ecc_curve *curve, ecc_point *p, unsigned cores) {
    if (ecc_par_is_shared(cores)) {
        invert(&curve->field, p->z);
    } else {
        ecc_fe_invert(&curve->field, p->z, p->z);
    }
    ecc_point_scale_to_affine(curve, p);
}
