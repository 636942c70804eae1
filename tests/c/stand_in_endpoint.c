/* Stands in for XMOS's xscope endpoint library. It talks to stand_in_tools.py, on loopback only. */
#include <arpa/inet.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

typedef void (*on_record)(unsigned probe, unsigned long long time, unsigned length,
                          unsigned long long value, unsigned char *data);

static on_record callback;
static int connection;
static pthread_t reader;

static void *read_records(void *unused) {
    uint32_t record[2];
    const ssize_t size = sizeof record;
    while (recv(connection, record, (size_t)size, MSG_WAITALL) == size) {
        callback(record[0], 0, 0, record[1], NULL);
    }
    return unused;
}

int xscope_ep_set_record_cb(on_record given) {
    callback = given;
    return 0;
}

int xscope_ep_connect(const char *host, const char *port) {
    struct sockaddr_in address = {.sin_family = AF_INET};
    (void)host;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons((uint16_t)strtoul(port, NULL, 10));
    connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connection < 0) {
        return 1;
    }
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
        close(connection);
        return 1;
    }
    return pthread_create(&reader, NULL, read_records, NULL);
}

int xscope_ep_disconnect(void) {
    shutdown(connection, SHUT_RDWR);
    pthread_join(reader, NULL);
    return close(connection);
}
