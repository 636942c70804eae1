/* What the two tiles say to each other. A request is a word, and so is the status that answers it.
 */
#ifndef KEY_SERVER_H
#define KEY_SERVER_H

#include <xccompat.h>

#include "ecc.h"

enum {
    REQUEST_PUBLIC_KEY, /* the public key follows the status */
    REQUEST_SIGNATURE,  /* a digest follows the request, and the signature the status */
    REQUEST_STOP        /* it has no answer, and the server wipes its key */
};

enum {
    PUBLIC_KEY_SIZE = ECC_P256_PUBLIC_KEY_SIZE,
    DIGEST_SIZE = ECC_SHA256_DIGEST_SIZE,
    SIGNATURE_SIZE = ECC_P256_SIGNATURE_SIZE
};

#ifdef __XC__
extern "C" {
#endif

void key_server(chanend caller);
void application(chanend key_tile);

#ifdef __XC__
}
#endif

#endif
