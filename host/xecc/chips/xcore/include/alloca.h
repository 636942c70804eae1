/* The bytes last until the caller returns. */
#define alloca __builtin_alloca
