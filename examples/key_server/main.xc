/* A private key that the application cannot read. Tile 1 keeps it, and signs for tile 0.
 *
 *   head -c 40 /dev/urandom | xecc run --target xcoreai examples/key_server/main.xc \
 *       examples/key_server/server.c examples/key_server/application.c
 *
 * The tiles share no memory, so no fault on tile 0 can reach the key. The channel carries only the
 * requests of key_server.h. Only XC can place tasks on tiles, and that is all that it does here. */
#include <platform.h>

#include "key_server.h"

int main(void) {
    chan requests;
    par {
        on tile[0]: application(requests);
        on tile[1]: key_server(requests);
    }
    return 0;
}
