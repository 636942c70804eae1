/* The version of both libraries, and of the xecc command, whose package reads it from this file. */
#ifndef ECC_VERSION_H
#define ECC_VERSION_H

#define ECC_VERSION "0.2.0"
#define ECC_VERSION_MAJOR 0
#define ECC_VERSION_MINOR 2
#define ECC_VERSION_PATCH 0

#endif
