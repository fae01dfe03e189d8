// Physical-layer counters for the ibsim lab; see docs/labs.md.
//
// Preloaded before libumad2sim.so. It wraps read and write, so it also serves programs that link
// libibumad statically. A request of interest is held back while a NodeInfo Get travels its route:
// that tells which node is meant, and lets the simulator decide whether it can be reached.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <infiniband/umad.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef uint8_t u8;
typedef unsigned long long u64;
typedef long double number; // holds 64 bits exactly

enum { MAD = 256, DATA = 64, BLOCK = 220, LANES = 8, BINS = 16, SLOTS = 256 };
enum { SMP = 0x01, PMA = 0x04, VENDOR = 0x0A, DIRECTED = 0x81, GET = 1, SET = 2, REPLY = 0x81 };
enum { NODE_INFO = 0x11, PORT_INFO = 0x15, PORT_INFO_EXT = 0x33, SMP_MEMORY = 0xFF50, TLV_REGISTER = 0xFF52 };
enum { CLASS_INFO = 0x01, COUNTERS = 0x12, COUNTERS_EXT = 0x1D, SPEEDS = 0x1F };
enum { GENERAL_INFO = 0x17, MEMORY = 0x50, GMP_REGISTER = 0x51 };
enum {
    PMLP = 0x5002,
    PTYS = 0x5004,
    PAOS = 0x5006,
    PPCNT = 0x5008,
    PLIB = 0x500A,
    PMAOS = 0x5012,
    SLTP = 0x5027,
    PDDR = 0x5031,
    PPHCR = 0x503E,
    PLLP = 0x504A,
    PMPT = 0x5064,
    MCIA = 0x9014,
    MGIR = 0x9020,
    MSGI = 0x9021
};
enum { SILENCE = -1, OK = 0, BAD_METHOD = 12, BAD_REGISTER = 20, BAD_PARAMETER = 28 };

static u64 get(const u8* at, int bytes)
{
    return bytes ? get(at, bytes - 1) << 8 | at[bytes - 1] : 0;
}

// Big-endian; sticks at the largest value, as counters do.
static void put(u8* at, int bytes, number value)
{
    u64 most = ~0ULL >> (64 - 8 * bytes), v = value >= most ? most : value > 0 ? (u64)value : 0;
    for (; bytes--; v >>= 8)
        at[bytes] = (u8)v;
}

// ---- The files that a test writes
struct node {
    u64 guid;
    bool is_switch;
    int ports, entry;
};
struct file {
    char text[16384];
    number written, now;
};

// Port -1 is the node's own file. The defaults come first, so that the file overrides them.
static bool load(struct file* f, const struct node* n, int port)
{
    char path[4096];
    struct timespec now;
    struct stat st = {0};
    snprintf(path, sizeof path, port < 0 ? "%s/%016llx/node" : "%s/%016llx/%d", getenv("PHY_DIR"), n->guid,
             port);
    int used = sprintf(f->text,
                       "registers 1\nrs_counters 1\nwide_errors 1\nfec 7\nstate 3\nmodule 2\n"
                       "celsius 45\nrx_high 3000\nrx_low 100\nbin_width 1\nlabel %d\n",
                       port);
    FILE* in = fopen(path, "r");
    if (in) {
        f->text[used + fread(f->text + used, 1, sizeof f->text - used - 1, in)] = 0;
        fstat(fileno(in), &st);
        fclose(in);
    }
    clock_gettime(CLOCK_REALTIME, &now);
    f->written = st.st_mtim.tv_sec + st.st_mtim.tv_nsec / 1e9L;
    f->now = now.tv_sec + now.tv_nsec / 1e9L;
    return st.st_nlink;
}

// Replays the lines of one key up to now. `word`, if given, gets the last one's text.
static number replay(const struct file* f, const char* key, char* word)
{
    number at = f->written, since = at, value = 0, rate = 0;
    size_t key_length = strlen(key);
    for (const char* next = f->text; *next; next += *next == '\n') {
        char line[128], name[32], rest[96], *end;
        const char* start = next + strspn(next, " \t");
        next = strchrnul(start, '\n');
        // Parsing every line for every key would take most of a large sweep's time.
        if (strncmp(start, key, key_length) && strncmp(start, "at", 2))
            continue;
        snprintf(line, sizeof line, "%.*s", (int)(next - start), start);
        if (sscanf(line, "%31s %95[^#]", name, rest) != 2)
            continue;
        if (!strcmp(name, "at"))
            at = strtold(rest, NULL);
        if (strcmp(name, key) || at > f->now)
            continue;
        if (word)
            strcpy(word, rest);
        value += rate * (at - since);
        since = at;
        for (char* p = rest;; p = end) {
            number x = strtold(p, &end);
            if (end == p)
                break;
            if (strncmp(end, "/s", 2))
                value = x;
            else
                rate = x, end += 2;
        }
    }
    return value + rate * (f->now - since);
}

static number count(const struct file* f, const char* key)
{
    return floorl(replay(f, key, NULL));
}

static number nth(const struct file* f, const char* stem, int i)
{
    char key[32];
    snprintf(key, sizeof key, "%s%d", stem, i);
    return count(f, key);
}

static number sum(const struct file* f, const char* stem, int from, int to)
{
    return from < to ? nth(f, stem, from) + sum(f, stem, from + 1, to) : 0;
}

static void put_text(u8* at, int size, char padding, const struct file* f, const char* key)
{
    char word[96] = "";
    replay(f, key, word);
    memset(at, padding, size);
    memcpy(at, word, strnlen(word, size));
}

// One line a request: "read", "refused" for one that met silence, or "WRITE" for a Set or a clear bit.
static void note(const char* kind, const struct node* n, const u8* mad, int reg)
{
    static FILE* out;
    if (!out && getenv("PHY_LOG"))
        out = fopen(getenv("PHY_LOG"), "ae");
    if (!out)
        return;
    fprintf(out, "%s %016llx class %02x attr %04llx reg %04x\n", kind, n->guid, mad[1], get(mad + 16, 2),
            reg);
    fflush(out);
}

// ---- Registers
// PDDR's code as PortInfoExtended names it: 0 none, 1 Fire, 2 RS(528), 3 low-latency, 4 RS(544).
static int fec_family(const struct file* f)
{
    int code = (int)count(f, "fec");
    return code <= 3 ? code : code == 9 || code == 10 || (code >= 13 && code <= 15) ? 3 : 4;
}

static void put_ber(u8* at, number errors, number bits)
{
    int digit = 15, magnitude = 255; // "no errors"
    if (errors > 0 && bits >= errors) {
        number ratio = errors / bits * (1 + 1e-9L);
        magnitude = (int)-floorl(log10l(ratio));
        digit = (int)(ratio * powl(10, magnitude));
    }
    at[2] = (u8)magnitude, at[3] = (u8)digit;
}

// Values that go from the file straight into a PPCNT group or a PDDR page. `times` numbers the key.
static const struct {
    int id, page, at, bytes;
    const char* key;
    int times;
} plain[] = {{PPCNT, 0x12, 0, 8, "age_ms", 0},
             {PPCNT, 0x12, 8, 8, "symbol_errors", 0},
             {PPCNT, 0x12, 0x88, 8, "bin0", 0},
             {PPCNT, 0x12, 0x80, 8, "uncorrectable", 0},
             {PPCNT, 0x12, 0xC0, 4, "link_downs", 0},
             {PPCNT, 0x12, 0xA0, 8, "lane", 4},
             {PPCNT, 0x12, 0xC4, 4, "recoveries", 0},
             {PPCNT, 0x12, 0xF0, 4, "link_downs", 0},
             {PPCNT, 0x16, 0, 8, "age_ms", 0},
             {PPCNT, 0x16, 8, 8, "bits", 0},
             {PPCNT, 0x16, 0x10, 8, "symbol_errors", 0},
             {PPCNT, 0x16, 0x20, 8, "lane", LANES},
             {PPCNT, 0x16, 0x7C, 8, "effective_errors", 0},
             {PPCNT, 0x20, 2, 1, "recoveries", 0},
             {PPCNT, 0x20, 3, 1, "link_downs", 0},
             {PPCNT, 0x23, 0, 8, "bin", BINS},
             {PPCNT, 0x22, 0, 8, "plr_received", 0},
             {PPCNT, 0x22, 8, 8, "plr_rejected", 0},
             {PPCNT, 0x22, 0x10, 8, "uncorrectable", 0},
             {PPCNT, 0x22, 0x18, 8, "plr_sent", 0},
             {PPCNT, 0x22, 0x20, 8, "plr_resent", 0},
             {PPCNT, 0x22, 0x28, 8, "plr_retries", 0},
             {PDDR, 0, 4, 1, "state", 0},
             {PDDR, 0, 0x1C, 2, "fec", 0},
             {PDDR, 3, 0x4C, 1, "celsius", 0},
             {PDDR, 6, 7, 1, "down_local", 0},
             {PDDR, 6, 0xB, 1, "down_remote", 0}};

// Clears the data and fills in the plain values. False for a page that has none.
static bool put_plain(u8* d, int id, int page, const struct file* f)
{
    bool found = false;
    memset(d, 0, MAD - 8);
    for (__auto_type p = plain; p < plain + sizeof plain / sizeof *plain; p++) {
        if (p->id != id || p->page != page)
            continue;
        found = true;
        if (!p->times)
            put(d + p->at, p->bytes, count(f, p->key));
        for (int i = 0; i < p->times; i++)
            put(d + p->at + i * p->bytes, p->bytes, nth(f, p->key, i));
    }
    return found;
}

static int counter_group(u8* d, int group, const struct file* f)
{
    number corrected = sum(f, "lane", 0, LANES), bits = count(f, "bits");
    if (!put_plain(d, PPCNT, group, f))
        return BAD_PARAMETER;
    if (group == 0x12)
        put(d + 0x78, 8, sum(f, "bin", 1, BINS)), put(d + 0x98, 8, corrected);
    if (group != 0x16)
        return OK;
    put(d + 0x18, 8, corrected);
    put_ber(d + 0x60, corrected, bits);
    put_ber(d + 0x64, count(f, "effective_errors"), bits);
    put_ber(d + 0x68, count(f, "symbol_errors"), bits);
    return OK;
}

static void put_light(u8* at, number microwatts, bool as_dbm)
{
    put(at, 2,
        !as_dbm ? microwatts : (uint16_t)(microwatts > 0 ? lroundl(10 * log10l(microwatts / 1000)) : -40));
}

static int diagnostics_page(u8* d, int page, bool as_dbm, const struct file* f)
{
    if (!put_plain(d, PDDR, page, f) && page > 9)
        return BAD_PARAMETER; // mstlink wants the others, if blank
    if (page == 0)
        d[1] = 0x10, d[0x15] = 4, d[0x17] = 0x40; // InfiniBand, 4x HDR
    if (page == 6)
        put(d + 3, 1, 16 * count(f, "down_intent") + count(f, "down_blame"));
    if (page != 3)
        return OK;
    put(d + 4, 1, 16 * count(f, "module"));
    put_text(d + 0x14, 16, ' ', f, "vendor");
    put_text(d + 0x24, 16, ' ', f, "part");
    put_text(d + 0x3C, 16, ' ', f, "serial");
    for (int i = 0; i < LANES; i++) {
        put_light(d + 0x50 + 2 * i, nth(f, "rx", i), as_dbm);
        put_light(d + 0x60 + 2 * i, nth(f, "tx", i), as_dbm);
    }
    put_light(d + 0x88, count(f, "rx_high"), as_dbm);
    put_light(d + 0x8A, count(f, "rx_low"), as_dbm);
    put_light(d + 0x8C, count(f, "tx_high"), as_dbm);
    put_light(d + 0x8E, count(f, "tx_low"), as_dbm);
    return OK;
}

// Page 0 of an SFF-8636 module; other pages are blank.
static int module_memory(u8* r, const struct file* f)
{
    u8 image[256] = {0x11};
    u64 offset = get(r + 6, 2), size = get(r + 10, 2);
    if (size > 128 || offset + size > sizeof image)
        return BAD_PARAMETER;
    for (int i = 0; i < 4; i++)
        put(image + 34 + 2 * i, 2, 10 * nth(f, "rx", i));
    for (int i = 0; i < 4; i++)
        put(image + 50 + 2 * i, 2, 10 * nth(f, "tx", i));
    put_text(image + 148, 16, ' ', f, "vendor");
    put_text(image + 168, 16, ' ', f, "part");
    put_text(image + 196, 16, ' ', f, "serial");
    if (r[5])
        memset(image + 128, 0, 128);
    if (count(f, "module") == 4)
        r[3] = 3;
    else
        memcpy(r + 16, image + offset, size);
    return OK;
}

// Fills a register in place. A switch's local ports run backwards, to catch confused callers.
static int read_register(u8* r, int id, const struct node* n, struct file* f)
{
    if (id == SLTP)
        return r[0] = 3, OK; // for mstlink: a 16 nm chip,
    if (id == MGIR || id == PMPT)
        return OK; // no firmware version, no test pattern
    if (id == MSGI && !n->is_switch)
        return BAD_REGISTER;
    if (id == MSGI)
        return put_text(r, 24, 0, f, "serial"), put_text(r + 0x20, 20, 0, f, "part"), OK;
    bool by_module = id == MCIA || id == PMAOS;
    bool by_ib_port = (id == PPCNT || id == PPHCR || id == PDDR) && r[2] >> 6 == 1;
    int index = r[1] + by_module;
    int port = !n->is_switch             ? (index == 1) * n->entry
               : by_module || by_ib_port ? index
                                         : n->ports + 1 - index;
    if (port < 1 || port > n->ports)
        return BAD_PARAMETER;
    load(f, n, port);
    int family = fec_family(f), width = (int)fmaxl(1, count(f, "bin_width"));
    int bins = (family == 4 ? BINS : family >= 2 ? 8 : 0) / width;
    switch (id) {
    case PPCNT:
        return counter_group(r + 8, r[3] & 0x3F, f);
    case PDDR:
        return diagnostics_page(r + 8, r[7], !(r[4] & 0x20) || count(f, "whole_dbm"), f);
    case MCIA:
        return module_memory(r, f);
    case PPHCR:
        r[0] = (u8)(bins ? (5 - family) << 4 : 0), r[5] = (u8)bins, r[9] = (u8)(bins ? bins - 1 : 0);
        for (int i = 0; i < bins; i++)
            r[17 + 4 * i] = (u8)(width * (i + 1) - 1), r[19 + 4 * i] = (u8)(width * i);
        return OK;
    case PLIB:
        return r[3] = (u8)port, OK;
    case PLLP:
        return put(r + 3, 1, count(f, "label")), OK;
    case PMLP:
        for (int i = 0; i < 4; i++)
            r[5 + 4 * i] = (u8)(count(f, "first_lane") + i);
        for (int i = 0; i < 4; i++)
            r[7 + 4 * i] = (u8)(n->is_switch ? port - 1 : 0);
        return r[3] = 4, OK;
    case PAOS:
        return r[2] = r[3] = 1, OK; // enabled and up
    case PTYS:
        return r[0x29] = 4, r[0x2B] = 0x40, OK;
    case PMAOS:
        return r[3] = count(f, "module") == 4 ? 2 : 1, OK;
    }
    return BAD_REGISTER;
}

// Both transports. Writes are logged and refused; `clr` is logged and clears nothing.
static int access_register(u8* mad, const struct node* n, struct file* f)
{
    bool tlv = get(mad + 16, 2) == TLV_REGISTER;
    u8 r[2 * BLOCK] = {0}, *op = mad + (mad[1] == VENDOR ? 32 : DATA), *body = tlv ? op + 20 : mad + 36;
    int id = (int)(tlv ? get(op + 4, 2) : get(mad + 22, 2)), method = tlv ? op[6] : mad[3];
    int size = !tlv ? BLOCK : mad[1] == VENDOR ? 204 : 44, block = tlv ? 0 : (int)get(mad + 32, 2);
    if (block > 1 || (tlv && (mad[3] != SET || get(op, 2) != 0x0804 || op[16] >> 3 != 3)))
        return BAD_PARAMETER;
    memcpy(r, body, size);
    note(method != GET || (id == PPCNT && r[4] & 0x80) ? "WRITE" : "read", n, mad, id);
    int status = method == GET ? read_register(r, id, n, f) : BAD_METHOD;
    if (status == OK)
        memcpy(body, r + block * BLOCK, size);
    if (!tlv)
        return status;
    op[2] = status == OK ? 0 : status == BAD_REGISTER ? 4 : status == BAD_METHOD ? 6 : 7;
    op[6] |= 0x80;
    return OK;
}

// Just enough device memory for mstlink to name the chip and find an obliging command mailbox.
static int access_memory(u8* mad, const struct node* n)
{
    enum { CHIP = 0xF0014, MAILBOX = 0x200000 };
    u64 address = (u64)mad[20] << 16 | get(mad + 22, 2);
    u8* d = mad + (mad[1] == VENDOR ? 32 : DATA + 8);
    if (mad[3] != GET)
        return OK;
    if (address == CHIP)
        put(d, 4, n->is_switch ? 0x24D : 0x20F); // Quantum, ConnectX-6
    if (address == (n->is_switch ? 0x100000 : 0))
        put(d, 4, 1 << 24 | MAILBOX);
    if (address == MAILBOX)
        d[0] = 0x20; // every register is allowed
    return OK;
}

// ---- Attributes
static void speeds_counters(u8* d, const struct file* f)
{
    bool rs = fec_family(f) >= 2;
    memset(d + 16, 0, MAD - DATA - 16);
    for (int i = 0; i < LANES; i++)
        put(d + 44 + 4 * i, 4, nth(f, "lane", i));
    put(d + (rs ? 144 : 92), 4, count(f, "uncorrectable"));
    if (rs)
        put(d + 140, 4, sum(f, "bin", 1, BINS)), put(d + 148, 4, sum(f, "lane", 0, LANES));
}

// Turns a request that ibsim doesn't know into its reply. `f` holds the node's file.
static int answer(u8* mad, const struct node* n, struct file* f)
{
    int attribute = (int)get(mad + 16, 2), port = mad[1] == PMA ? mad[DATA + 1] : mad[23];
    if ((attribute == TLV_REGISTER || attribute == GMP_REGISTER) && count(f, "registers"))
        return access_register(mad, n, f);
    note(mad[3] == GET ? "read" : "WRITE", n, mad, 0);
    if (attribute == MEMORY || attribute == SMP_MEMORY)
        return access_memory(mad, n);
    if (mad[3] != GET)
        return BAD_METHOD;
    if (attribute == GENERAL_INFO)
        return put(mad + 160, 4, count(f, "registers") ? 1 << 20 : 0), OK;
    if (mad[1] == VENDOR || attribute == TLV_REGISTER || (attribute == SPEEDS && !count(f, "rs_counters")))
        return BAD_METHOD;
    if (port > n->ports)
        return BAD_PARAMETER;
    load(f, n, port || n->is_switch ? port : n->entry);
    if (attribute == SPEEDS)
        speeds_counters(mad + DATA, f);
    else
        put(mad + DATA, 4, 1), put(mad + DATA + 4, 2, fec_family(f)); // PortInfoExtended
    return OK;
}

// Adds the file's errors to the simulator's, which `legacy` holds as PortCounters.
static void amend(u8* mad, const u8* legacy, const struct node* n, struct file* f)
{
    static const struct {
        int at, bytes;
        const char* key;
    } errors[] = {// in the 64-bit order
                  {4, 2, "symbol_errors"},
                  {6, 1, "recoveries"},
                  {7, 1, "link_downs"},
                  {8, 2, "rcv_errors"},
                  {10, 2, ""},
                  {12, 2, ""},
                  {14, 2, ""},
                  {16, 1, ""},
                  {17, 1, ""},
                  {0, 0, ""},
                  {0, 0, ""},
                  {22, 2, ""},
                  {40, 4, ""}};
    u8* d = mad + DATA;
    u64 attribute = get(mad + 16, 2);
    bool wide = count(f, "wide_errors");
    if (attribute == CLASS_INFO)
        d[2] |= count(f, "rs_counters") ? 0x40 : 0, d[7] |= wide ? 2 << 5 : 0;
    if (attribute == CLASS_INFO || (attribute == COUNTERS_EXT && !wide))
        return;
    load(f, n, d[1]);
    for (int i = 0; i < 13; i++) {
        number total = get(legacy + errors[i].at, errors[i].bytes) + count(f, errors[i].key);
        if (attribute == COUNTERS_EXT)
            put(d + 72 + 8 * i, 8, total);
        else if (errors[i].bytes)
            put(d + errors[i].at, errors[i].bytes, total);
    }
    if (attribute == COUNTERS_EXT)
        put(d + 144, 8, legacy[19] >> 4), put(d + 152, 8, legacy[19] & 15);
}

// Widths are PortInfo's masks. XDR has bits of its own, which a switch announces on port 0 alone.
static void amend_rates(u8* d, int port, const struct node* n, struct file* f)
{
    if (count(f, "xdr") && (port == 0 || !n->is_switch))
        d[60] |= 8;
    load(f, n, n->is_switch ? port : n->entry);
    if (count(f, "widths"))
        d[29] = d[30] = (u8)count(f, "widths");
    if (count(f, "width"))
        d[31] = (u8)count(f, "width");
    d[56] |= (count(f, "xdr_offered") ? 0x09 : 0) | (count(f, "xdr_active") ? 0x20 : 0);
}

// ---- Between the client and libumad2sim
// A held request. `awaited` is the attribute now under way for it, or 0 for a free slot.
static struct held {
    int fd, awaited;
    size_t header;
    struct node node;
    u8 packet[sizeof(struct ib_user_mad) + MAD], legacy[64];
} slots[SLOTS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The next library's function of that name, looked up once.
#define NEXT(name)                                                                                           \
    ({                                                                                                       \
        static __typeof__(&name) next;                                                                       \
        next ? next : (next = dlsym(RTLD_NEXT, #name));                                                      \
    })

// libumad2sim numbers its files from 1024. The kernel's header has 56 or 64 bytes.
static bool is_datagram(int fd, size_t size)
{
    return fd >= 1024 && fd < 2048 && (size == 56 + MAD || size == 64 + MAD) && getenv("PHY_DIR");
}

static struct held* slot_of(const u8* mad)
{
    return &slots[get(mad + 12, 4) % SLOTS];
}

static bool is_amended(const u8* mad)
{
    u64 a = get(mad + 16, 2);
    return mad[1] == PMA && mad[3] == GET && (a == CLASS_INFO || a == COUNTERS || a == COUNTERS_EXT);
}

// Holding every PortInfo back would slow the sweeps that are timed.
static bool has_rates(const u8* mad)
{
    return (mad[1] & 0x7F) == SMP && mad[3] == GET && get(mad + 16, 2) == PORT_INFO && getenv("PHY_RATES");
}

static bool is_answered(const u8* mad)
{
    u64 a = get(mad + 16, 2);
    if (mad[3] != GET && mad[3] != SET)
        return false;
    if ((mad[1] & 0x7F) == SMP)
        return a == PORT_INFO_EXT || a == TLV_REGISTER || a == SMP_MEMORY;
    return mad[1] == VENDOR || (mad[1] == PMA && a == SPEEDS);
}

// Sends a Get of `attribute` along the held request's route.
static ssize_t send_for(struct held* h, int attribute, bool subnet)
{
    _Alignas(8) u8 packet[sizeof h->packet];
    u8* mad = packet + h->header;
    memcpy(packet, h->packet, sizeof packet);
    if (subnet) {
        ((struct ib_user_mad*)packet)->addr.qpn = 0;
        if (mad[1] != DIRECTED)
            mad[1] = SMP;
        put(mad + 20, 4, 0);
    }
    mad[3] = GET;
    put(mad + 16, 2, h->awaited = attribute);
    return NEXT(write)(h->fd, packet, h->header + MAD);
}

// Takes the simulator's reply for a held request. True when `packet` is ready for the client.
static bool advance(struct held* h, u8* packet)
{
    static struct file f;
    struct ib_user_mad* head = (struct ib_user_mad*)packet;
    u8 *mad = packet + h->header, *request = h->packet + h->header;
    int attribute = (int)get(request + 16, 2), status = SILENCE;
    bool located = h->awaited == NODE_INFO && mad[1] != PMA;
    h->awaited = 0;
    if (!head->status) {
        if (located)
            h->node = (struct node){get(mad + 76, 8), mad[66] == 2, mad[67], mad[100]};
        bool known = load(&f, &h->node, -1);
        const char* key = request[1] == VENDOR ? "vs_key" : request[1] == PMA ? "pm_key" : "m_key";
        bool admitted = !count(&f, key) || count(&f, key) == get(request + 24, 8);
        if (has_rates(request)) {
            if (located)
                return send_for(h, attribute, false) < 0;
            return amend_rates(mad + DATA, request[23], &h->node, &f), true;
        }
        if (admitted && is_amended(request)) {
            if (located)
                return send_for(h, known && attribute == COUNTERS_EXT ? COUNTERS : attribute, false) < 0;
            if (get(mad + 16, 2) == COUNTERS)
                memcpy(h->legacy, mad + DATA, sizeof h->legacy);
            if ((int)get(mad + 16, 2) != attribute)
                return send_for(h, attribute, false) < 0;
            if (known && !get(mad + 4, 2))
                amend(mad, h->legacy, &h->node, &f);
            return true;
        }
        if (admitted && known)
            status = answer(request, &h->node, &f);
        else
            note(request[3] == GET ? "refused" : "WRITE", &h->node, request, 0);
    }
    memcpy(request + 8, mad + 8, 8); // the transaction ID, as the layers below stamped it
    memcpy(mad, request, MAD);
    head->addr.qpn = ((struct ib_user_mad*)h->packet)->addr.qpn;
    if (status == SILENCE)
        head->status = ETIMEDOUT;
    else
        mad[3] = REPLY, put(mad + 4, 2, status | (mad[1] == DIRECTED ? 0x8000 : 0));
    return true;
}

ssize_t write(int fd, const void* packet, size_t size)
{
    if (!is_datagram(fd, size))
        return NEXT(write)(fd, packet, size);
    const u8* mad = (const u8*)packet + size - MAD;
    if (!is_amended(mad) && !is_answered(mad) && !has_rates(mad)) {
        if (mad[3] == SET)
            note("WRITE", &(struct node){0}, mad, 0);
        return NEXT(write)(fd, packet, size);
    }
    pthread_mutex_lock(&lock);
    struct held* h = slot_of(mad);
    *h = (struct held){.fd = fd, .header = size - MAD};
    memcpy(h->packet, packet, size);
    ssize_t sent = send_for(h, NODE_INFO, true);
    pthread_mutex_unlock(&lock);
    return sent;
}

ssize_t read(int fd, void* packet, size_t size)
{
    for (;;) {
        ssize_t got = NEXT(read)(fd, packet, size);
        if (got < 0 || !is_datagram(fd, got))
            return got;
        u8* mad = (u8*)packet + got - MAD;
        if ((mad[1] & 0x7F) == SMP && mad[3] == REPLY && get(mad + 16, 2) == PORT_INFO)
            mad[DATA + 22] |= 0x80, mad[DATA + 61] |= 2; // announces PortInfoExtended
        pthread_mutex_lock(&lock);
        struct held* h = slot_of(mad);
        bool ours = h->awaited && h->fd == fd && h->awaited == (int)get(mad + 16, 2) &&
                    !memcmp(h->packet + h->header + 12, mad + 12, 4);
        bool ready = !ours || advance(h, packet);
        pthread_mutex_unlock(&lock);
        if (ready)
            return got;
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 1000) <= 0)
            return errno = EAGAIN, -1;
    }
}
