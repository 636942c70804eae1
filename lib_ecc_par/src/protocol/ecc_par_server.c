/* The server's task, and the way to it. A caller holds the lock from its request to its answer, so
 * one link and one place for a request serve any number of callers. */
#include "ecc_par_link.h"
#include "ecc_par_request.h"

#if ECC_PAR_CONF_SERVED_CALLS

/* What `in_use` holds while a server is open. Memory that was never opened is unlikely to. */
#define OPEN UINT32_C(0x5e7a11c3)

/* The public structure holds a port's links and lock as plain numbers. */
#define AS_LINK(number) ((ecc_par_link)(number)) // NOLINT(performance-no-int-to-ptr)
#define AS_LOCK(number) ((ecc_par_lock)(number)) // NOLINT(performance-no-int-to-ptr)

#if !ECC_PAR_CONF_SERVER_HOOKS

void ecc_par_server_lock(ecc_par_server *s) {
    ecc_par_lock_take(AS_LOCK(s->lock));
}

void ecc_par_server_unlock(ecc_par_server *s) {
    ecc_par_lock_give(AS_LOCK(s->lock));
}

void ecc_par_server_wait(ecc_par_server *s) {
    ecc_par_wait(AS_LINK(s->answers));
}

#endif

ecc_status ecc_par_server_open(ecc_par_server *s) {
    ecc_par_link answers, requests;
    ECC_TRY(ecc_check_buffer(s, sizeof *s));
    memset(s, 0, sizeof *s);
    if (ecc_par_count_free_ends(2) < 2) {
        return ECC_ERROR_BUSY;
    }
    if (!ECC_PAR_CONF_SERVER_HOOKS) {
        s->lock = (uintptr_t)ecc_par_lock_open();
        ECC_TRY(s->lock ? ECC_OK : ECC_ERROR_BUSY);
    }
    ecc_par_link_open(&answers, &requests);
    s->answers = (uintptr_t)answers;
    s->requests = (uintptr_t)requests;
    s->in_use = OPEN;
    return ECC_OK;
}

/* Returns ECC_OK for a server that is open, whether it has been stopped or not. `in_use` changes
 * only while no other task runs, so this needs no lock. */
static ecc_status check_open(const ecc_par_server *s) {
    ECC_TRY(ecc_check_buffer(s, sizeof *s));
    return s->in_use == OPEN ? ECC_OK : ECC_ERROR_STATE;
}

void ecc_par_server_close(ecc_par_server *s) {
    if (check_open(s) == ECC_OK) {
        ecc_par_link_close(AS_LINK(s->answers), AS_LINK(s->requests));
        if (s->lock) {
            ecc_par_lock_close(AS_LOCK(s->lock));
        }
        memset(s, 0, sizeof *s);
    }
}

/* A stopped server keeps its own address in place of a request. */
ecc_status ecc_par_ask(ecc_par_server *s, ecc_par_request *request) {
    ecc_status status = check_open(s);
    if (status == ECC_OK) {
        ecc_par_server_lock(s);
        request->status = ECC_ERROR_STATE;
        if (s->request != s) {
            s->request = request;
            ecc_par_signal(AS_LINK(s->answers));
            ecc_par_server_wait(s);
            s->request = request->call ? NULL : s;
        }
        ecc_par_server_unlock(s);
        status = request->status;
    }
    for (size_t i = 0; i < sizeof request->outputs / sizeof *request->outputs; i++) {
        (void)ecc_conclude(status, request->outputs[i].bytes, request->outputs[i].size);
    }
    return status;
}

ecc_status ecc_par_server_stop(ecc_par_server *s) {
    return ecc_par_ask(s, &(ecc_par_request){.call = 0});
}

#define OUT(i) r->outputs[i].bytes, r->outputs[i].size
#define IN(i) r->inputs[i].bytes, r->inputs[i].size

/* Makes the call. Each is made by name, so the linker sees the deepest stack among them. */
static ecc_status dispatch(const ecc_par_request *r, unsigned cores) {
    switch (r->call) {
#if ECC_PAR_SERVES(GENERATE_KEY)
    case ECC_SERVE_GENERATE_KEY:
        return ecc_par_generate_key(r->curve, OUT(0), OUT(1), IN(0), cores);
#endif
#if ECC_PAR_SERVES(PUBLIC_KEY)
    case ECC_SERVE_PUBLIC_KEY: return ecc_par_public_key(r->curve, OUT(0), IN(0), cores);
#endif
#if ECC_PAR_SERVES(ECDH)
    case ECC_SERVE_ECDH: return ecc_par_ecdh(r->curve, OUT(0), IN(0), IN(1), cores);
#endif
#if ECC_PAR_SERVES(ECDH_COFACTOR)
    case ECC_SERVE_ECDH_COFACTOR:
        return ecc_par_ecdh_cofactor(r->curve, OUT(0), IN(0), IN(1), cores);
#endif
#if ECC_PAR_SERVES(SCALAR_MUL)
    case ECC_SERVE_SCALAR_MUL: return ecc_par_scalar_mul(r->curve, OUT(0), IN(0), IN(1), cores);
#endif
#if ECC_PAR_SERVES(SIGN)
    case ECC_SERVE_SIGN: return ecc_par_sign(r->curve, OUT(0), IN(0), IN(1), r->hash, IN(2), cores);
#endif
#if ECC_PAR_SERVES(VERIFY)
    case ECC_SERVE_VERIFY: return ecc_par_verify(r->curve, IN(0), IN(1), IN(2), cores);
#endif
#if ECC_PAR_SERVES(VERIFY_PREPARED)
    case ECC_SERVE_VERIFY_PREPARED:
        return ecc_par_verify_prepared(r->curve, IN(0), IN(1), IN(2), cores);
#endif
#if ECC_PAR_SERVES(HASH_UPDATE)
    case ECC_SERVE_HASH_UPDATE: return ecc_par_hash_update(r->outputs[0].bytes, IN(0), cores);
#endif
#if ECC_PAR_SERVES(X25519_PUBLIC_KEY)
    case ECC_SERVE_X25519_PUBLIC_KEY: return ecc_par_x25519_public_key(OUT(0), IN(0), cores);
#endif
#if ECC_PAR_SERVES(X25519)
    case ECC_SERVE_X25519: return ecc_par_x25519(OUT(0), IN(0), IN(1), cores);
#endif
#if ECC_PAR_SERVES(ED25519_LOAD_KEY)
    case ECC_SERVE_ED25519_LOAD_KEY:
        return ecc_par_ed25519_load_key(r->outputs[0].bytes, OUT(1), IN(0), cores);
#endif
#if ECC_PAR_SERVES(ED25519_SIGN)
    case ECC_SERVE_ED25519_SIGN:
        return ecc_par_ed25519_sign(OUT(0), r->inputs[0].bytes, IN(1), cores);
#endif
#if ECC_PAR_SERVES(ED25519_VERIFY)
    case ECC_SERVE_ED25519_VERIFY: return ecc_par_ed25519_verify(IN(0), IN(1), IN(2), cores);
#endif
    default: return r->call ? ECC_ERROR_METHOD : ECC_OK;
    }
}

ecc_status ecc_par_server_run(ecc_par_server *s, unsigned cores) {
    ECC_TRY(check_open(s));
    for (unsigned call = 1; call != 0;) {
        ecc_par_wait(AS_LINK(s->requests));
        ecc_par_request *request = s->request;
        call = request->call;
        request->status = dispatch(request, cores);
        ecc_par_signal(AS_LINK(s->requests));
    }
    return ECC_OK;
}

#endif
