/* The compression function of SHA-2. The file that includes this first defines the type `word`,
 * ROUNDS, and message_word(), round_constant(), big_sigma0() and the other three sigmas. */

/* Compresses one block of 16 words into the state. It keeps only the last 16 words of the message
 * schedule. */
static void compress(word state[8], const uint8_t *block) {
    word w[16], a = state[0], b = state[1], c = state[2], d = state[3];
    word e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t t = 0; t < ROUNDS; t++) {
        w[t % 16] = t < 16 ? message_word(block + sizeof(word) * t)
                           : w[t % 16] + small_sigma0(w[(t + 1) % 16]) + w[(t + 9) % 16] +
                                 small_sigma1(w[(t + 14) % 16]);
        const word sum = h + big_sigma1(e) + (g ^ (e & (f ^ g))) + round_constant(t) + w[t % 16];
        const word next = sum + big_sigma0(a) + ((a & b) | (c & (a | b)));
        h = g;
        g = f;
        f = e;
        e = d + sum;
        d = c;
        c = b;
        b = a;
        a = next;
    }
    const word results[8] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < 8; i++) {
        state[i] += results[i];
    }
}
