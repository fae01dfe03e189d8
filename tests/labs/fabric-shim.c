// What real InfiniBand fabrics do and ibsim doesn't: keys, partitions, planes and slow firmware. See
// docs/labs.md.
//
// Preloaded before phy-shim and libumad2sim.so. It notes each request as it leaves, and edits the reply.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <infiniband/umad.h>
#include <poll.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef uint8_t u8;
typedef unsigned long long u64;

enum { MAD = 256, DATA = 64, SLOTS = 256, SMP = 0x01, PMA = 0x04, DIRECTED = 0x81, REDIRECT = 2 };

#define NEXT(name)                                                                                           \
    ({                                                                                                       \
        static __typeof__(&name) next;                                                                       \
        next ? next : (next = dlsym(RTLD_NEXT, #name));                                                      \
    })

static u64 get(const u8* at, int bytes)
{
    return bytes ? get(at, bytes - 1) << 8 | at[bytes - 1] : 0;
}

static FILE* open_lab_file(const char* name, const char* mode)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("PHY_DIR"), name);
    return fopen(path, mode);
}

// A value of the file "fabric", or 0.
static u64 setting(const char* key)
{
    FILE* in = open_lab_file("fabric", "re");
    char name[32];
    long long value, found = 0;
    while (in && fscanf(in, "%31s %lli", name, &value) == 2)
        if (!strcmp(name, key))
            found = value;
    if (in)
        fclose(in);
    return (u64)found;
}

// ---- Files
// Each line of NODE.sys is a path under /sys/class and its content. They go into the tree that libumad2sim
// has made.
static void add_sysfs_files(void)
{
    static bool added;
    char line[1024], path[4096];
    if (added)
        return;
    added = true;
    snprintf(path, sizeof path, "%s.sys", getenv("SIM_HOST"));
    FILE* in = open_lab_file(path, "re");
    if (!in)
        return;
    closedir(NEXT(opendir)("/sys/class/infiniband"));
    while (fgets(line, sizeof line, in)) {
        char* content = strchr(line, ' ');
        if (!content)
            continue;
        *content++ = 0;
        snprintf(path, sizeof path, "sys-%d/sys/class/%s", getpid(), line);
        for (char* slash = path; (slash = strchr(slash + 1, '/'));)
            *slash = 0, mkdir(path, 0755), *slash = '/';
        FILE* out = fopen(path, "we");
        if (out)
            fputs(content, out), fclose(out);
    }
    fclose(in);
}

static bool starts(const char* text, const char* start)
{
    return !strncmp(text, start, strlen(start));
}

DIR* opendir(const char* path)
{
    if (starts(path, "/sys/class/infiniband"))
        add_sysfs_files();
    return NEXT(opendir)(path);
}

// With planes, umad0 is the port for data. The planes' device is a second name for its file, so that phy-shim
// finds all replies there.
enum { PLANES_PORT = 2000 };
static int data_port = -1;

static int real_port(int fd)
{
    return fd == PLANES_PORT ? data_port : fd;
}

int close(int fd)
{
    return fd == PLANES_PORT ? 0 : NEXT(close)(fd);
}

int poll(struct pollfd* files, nfds_t count, int timeout)
{
    if (count != 1 || files->fd != PLANES_PORT)
        return NEXT(poll)(files, count, timeout);
    struct pollfd real = {.fd = data_port, .events = files->events};
    int ready = NEXT(poll)(&real, 1, timeout);
    return files->revents = real.revents, ready;
}

int open(const char* path, int flags, ...)
{
    char own[4096];
    va_list more;
    va_start(more, flags);
    int mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(more, int) : 0;
    va_end(more);
    if (starts(path, "/sys/class/infiniband"))
        add_sysfs_files();
    if (!strcmp(path, "/etc/infiniband-diags/ibdiag.conf"))
        snprintf(own, sizeof own, "%s/ibdiag.conf", getenv("PHY_DIR")), path = own;
    if (!starts(path, "/dev/infiniband/umad") || !setting("planes"))
        return NEXT(open)(path, flags, mode);
    if (!strcmp(path, "/dev/infiniband/umad0"))
        return data_port = NEXT(open)(path, flags, mode);
    return PLANES_PORT;
}

// As ib_register_mad_agent: the port for data has no queue pair 0, and the planes' device has nothing else.
int ioctl(int fd, unsigned long request, ...)
{
    va_list more;
    va_start(more, request);
    u8* argument = va_arg(more, u8*);
    va_end(more);
    enum { QUEUE_PAIR = 20 }; // in ib_user_mad_reg_req
    if (fd >= 1024 && _IOC_TYPE(request) == 0x1B && _IOC_NR(request) == 1 && setting("planes") &&
        (argument[QUEUE_PAIR] == 0) == (fd == data_port))
        return errno = EPROTONOSUPPORT, -1;
    return NEXT(ioctl)(real_port(fd), request, argument);
}

// ---- Datagrams
static struct flight {
    u64 id;
    bool subnet, lost, redirected;
    struct timespec due;
} flights[SLOTS];
static int subnet_queries, most_subnet_queries;

static bool is_datagram(int fd, size_t size)
{
    return fd >= 1024 && fd < 2048 && (size == 56 + MAD || size == 64 + MAD);
}

static bool is_lost(const struct ib_user_mad* head, const u8* mad)
{
    if (mad[1] != SMP && mad[1] != DIRECTED)
        return head->addr.pkey_index != setting("pkey_index");
    if (mad[1] == SMP && (setting("planes") || setting("directed_only")))
        return true;
    return setting("m_key") != 0 && setting("m_key") != get(mad + 24, 8);
}

ssize_t write(int fd, const void* packet, size_t size)
{
    if (!is_datagram(fd, size))
        return NEXT(write)(fd, packet, size);
    const struct ib_user_mad* head = packet;
    const u8* mad = (const u8*)packet + size - MAD;
    if (data_port >= 0 && (mad[1] == SMP || mad[1] == DIRECTED) != (fd == PLANES_PORT))
        return errno = EINVAL, -1;
    fd = real_port(fd);
    struct flight* f = &flights[get(mad + 12, 4) % SLOTS];
    *f = (struct flight){.id = get(mad + 12, 4), .subnet = mad[1] == SMP || mad[1] == DIRECTED};
    if (f->subnet && ++subnet_queries > most_subnet_queries) {
        FILE* out = open_lab_file("in-flight", "ae");
        if (out)
            fprintf(out, "%d\n", most_subnet_queries = subnet_queries), fclose(out);
    }
    if (mad[1] == DIRECTED && mad[7] == 0)
        return NEXT(write)(fd, packet, size); // to the adapter itself

    // The kernel reports a time-out, and throws a later answer away.
    u64 delay = setting("delay_ms");
    f->lost = is_lost(head, mad) || delay > head->timeout_ms;
    clock_gettime(CLOCK_MONOTONIC, &f->due);
    u64 nanoseconds = f->due.tv_nsec + 1000000 * (delay > head->timeout_ms ? head->timeout_ms : delay);
    f->due = (struct timespec){f->due.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};

    _Alignas(8) u8 copy[64 + MAD];
    memcpy(copy, packet, size);
    if (mad[1] == PMA && setting("redirect_qp")) {
        f->redirected = ntohl(head->addr.qpn) != setting("redirect_qp");
        ((struct ib_user_mad*)copy)->addr.qpn = htonl(1);
    }
    return NEXT(write)(fd, copy, size);
}

ssize_t read(int fd, void* packet, size_t size)
{
    ssize_t got = NEXT(read)(real_port(fd), packet, size);
    if (got < 0 || !is_datagram(fd, got))
        return got;
    u8* mad = (u8*)packet + got - MAD;
    struct flight* f = &flights[get(mad + 12, 4) % SLOTS];
    if (f->id != get(mad + 12, 4))
        return got;
    subnet_queries -= f->subnet;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &f->due, NULL);
    if (f->lost)
        ((struct ib_user_mad*)packet)->status = ETIMEDOUT;
    if (f->redirected) { // ClassPortInfo, with RedirectQP and RedirectQ_Key
        memset(mad + DATA, 0, MAD - DATA);
        mad[5] = REDIRECT, mad[DATA + 35] = (u8)setting("redirect_qp"), mad[DATA + 36] = 0x80,
        mad[DATA + 37] = 1;
    }
    return got;
}
