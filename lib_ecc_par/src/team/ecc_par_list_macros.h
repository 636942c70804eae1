/* Turns a team's generated steps into lists (ecc_par_lists.h). It adds to the macros of
 * ecc_list_macros.h, and ecc_par_script.h gives the same ones their meanings on xCORE.
 *
 * Each way to run a program on a team is written so, with NAME defined as its name:
 *
 *     SCRIPTS
 *     SCRIPT(1_of_4) opening BEGIN(n) [REPEAT(1_of_4)] body AGAIN(1_of_4) or ONCE closing END
 *     ...
 *     TABLE AT(0_of_2) AT(1_of_2) ... IDLE ... END_TABLE
 *
 * 1_of_4 is core 1 of a team of 4. The table is in the order of ecc_par_table_index(). */
#ifndef ECC_PAR_LIST_MACROS_H
#define ECC_PAR_LIST_MACROS_H

#include "ecc_list_macros.h"
#include "ecc_par_lists.h"
#include "ecc_par_step_conditions.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these expand to parts of an initialiser.

/* A WAIT stands inside the step that needs it, and a SIGNAL after the step that it reports. */
#define WAIT(core) {ECC_OP_NOTHING | (core + 1) << ECC_PEER_SHIFT, 0, 0, 0},
#define SIGNAL(core) {ECC_OP_SIGNAL | (core + 1) << ECC_PEER_SHIFT, 0, 0, 0},

/* A stage ends here. The waits and signals already order the stages, so there is nothing to do. */
#define MEET

/* So many registers, from the first, are offered to the team's relay (ecc_par_relay.h). */
#define HAND_OVER(registers) {ECC_OP_HAND_OVER, 0, 0, registers},

/* A share of a product goes into a buffer, and a merge reads that buffer. Each operation leaves
 * the top of the byte r open, for the shape to add the buffer or the register. */
#define BUFFER_AB RAB
#define BUFFER_A RA
#define FROM_BUFFER RA
#define MUL_SHARE(index, count) {ECC_OP_MUL_SHARE, ECC_PAR_SHARE_BITS(index, count) |
#define SQR_SHARE(index, count) {ECC_OP_SQR_SHARE, ECC_PAR_SHARE_BITS(index, count) |
#define MERGE(count) {ECC_OP_MERGE, ECC_PAR_SHARE_BITS(0, count) |

#define TABLE_NAME ECC_PASTE_(NAME, ECC_PASTE_(_, FAMILY))
#define AT(core) ECC_PASTE_(TABLE_NAME, _##core),
#define IDLE NULL,

#define SCRIPTS
#define SCRIPT(core) static const ecc_step ECC_PASTE_(TABLE_NAME, _##core)[] = {
#define BEGIN(fours) END_OF_LIST,
#define REPEAT(core)
#define AGAIN(core) ONCE
#define ONCE END_OF_LIST,
#define END END_OF_LIST};

/* The last entry keeps the table from being empty in a build for one core. */
#define TABLE static const ecc_par_script TABLE_NAME[] = {
#define END_TABLE NULL};

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
