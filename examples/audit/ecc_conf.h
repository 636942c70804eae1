/* Replace this with your product's own ecc_conf.h. A startKIT has no room for these as well. */
#ifndef __XS1B__
#define ECC_CONF_X25519 1
#define ECC_CONF_ED25519 1
#endif
