/* What a caller hands to a server. It lies on the caller's stack, and holds no secret itself. */
#ifndef ECC_PAR_REQUEST_H
#define ECC_PAR_REQUEST_H

#include "ecc_call.h"
#include "ecc_par_server.h"

#define ECC_PAR_SERVES(name) (ECC_PAR_CONF_SERVED_CALLS & ECC_SERVE_##name)

/* The buffers are in the order of the call's arguments. */
typedef struct {
    unsigned call;        /* one ECC_SERVE_ bit, or 0 to stop */
    unsigned curve, hash; /* an ecc_curve_id and an ecc_hash_id, or 0 where the call has none */
    struct {
        void *bytes;
        size_t size;
    } outputs[2];
    struct {
        const void *bytes;
        size_t size;
    } inputs[3];
    ecc_status status;
} ecc_par_request;

/* Waits for the caller's turn, has the server run the request, and returns its status. */
ecc_status ecc_par_ask(ecc_par_server *s, ecc_par_request *request);

#endif
