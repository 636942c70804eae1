/* Only Mbed TLS's stock configuration reads MBEDTLS_USER_CONFIG_FILE, and fwk_rtos's does not. Both
 * end by including a file of this name. So where the adapter's folder comes before Mbed TLS's on
 * the include path, this brings the hooks in, and then goes on to the real file. */
#ifdef MBEDTLS_USER_CONFIG_FILE
#include "ecc_mbedtls_hooks.h"
#endif

#pragma GCC system_header /* since #include_next is an extension */
#include_next "mbedtls/check_config.h"
