/* wolfCrypt's single-precision P-256 in C, and its X25519, with no operating system. */
#define CUSTOM_RAND_GENERATE_BLOCK peer_wolfssl_fill
#define ECC_TIMING_RESISTANT
#define ECC_USER_CURVES
#define HAVE_CURVE25519
#define HAVE_ECC
#define NO_AES
#define NO_ASN
#define NO_DES3
#define NO_DH
#define NO_DSA
#define NO_FILESYSTEM
#define NO_MD5
#define NO_PWDBASED
#define NO_RSA
#define NO_SHA
#define NO_WRITEV
#define SINGLE_THREADED
#define SIZEOF_LONG_LONG 8
#define SP_WORD_SIZE 32
#define WC_NO_HASHDRBG
#define WOLFCRYPT_ONLY
#define WOLFSSL_HAVE_SP_ECC
#define WOLFSSL_NO_SOCK
#define WOLFSSL_PUBLIC_MP
#define WOLFSSL_SP_MATH

int peer_wolfssl_fill(unsigned char *bytes, unsigned size);
