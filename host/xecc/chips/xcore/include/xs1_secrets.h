/* Tells `xecc run --check-secrets` which bytes are secret. Without that flag these do nothing. */
#ifndef XS1_SECRETS_H
#define XS1_SECRETS_H

#include <stddef.h>

void xs1_mark_secret(const void *data, size_t size);

/* For a result that is meant to be shown, such as a public key or a signature. */
void xs1_mark_public(const void *data, size_t size);

#endif
