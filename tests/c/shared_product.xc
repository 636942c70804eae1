#include "ecc_par_tasks.h"

extern "C" {
void shared_product_task(void *job, unsigned index);
}

void shared_product_fork(void * unsafe job, unsigned cores) {
    FORK(shared_product_task)
}
