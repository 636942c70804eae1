/* What CBMC provides, declared for the linter. CBMC itself never reads this. */
#include <stddef.h>

void __CPROVER_assert(int condition, const char *description);
void __CPROVER_assume(int condition);
void *__CPROVER_allocate(size_t size, int is_zeroed);
void __CPROVER_havoc_object(void *object);
int __CPROVER_r_ok(const void *start, size_t size);
int __CPROVER_w_ok(const void *start, size_t size);
int __CPROVER_same_object(const void *a, const void *b);
size_t __CPROVER_POINTER_OFFSET(const void *pointer);
