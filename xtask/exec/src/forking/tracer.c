// What a program that is built with `-fsanitize-coverage=trace-pc,trace-cmp` calls at each branch and
// each comparison. It keeps a summary in the fork server's notes, which trace.rs reads.
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { MAX_BRANCHES = 4096, MAX_COMPARISONS = 2048, SLOTS = 1 << 16 };

struct Branch {
    int64_t place, count;
};

// The best pair of operands by some measure. A `rank` of 0 means that there is none.
struct Pair {
    int64_t rank, left, right;
};

struct Comparison {
    int64_t place, ties, least, greatest;
    struct Pair last, equal, below, above;
};

static struct Notes {
    int64_t branches, comparisons;
    struct Branch branch[MAX_BRANCHES];
    struct Comparison comparison[MAX_COMPARISONS];
} *notes;

// For each place in the code, the position of its record, from 1. Each run starts with zeros.
static uint16_t slots[SLOTS];

long syscall(long, ...);
extern char __executable_start;

void __hardcase_map_trace(int file) {
    long address = syscall(SYS_mmap, 0L, sizeof *notes, (long)(PROT_READ | PROT_WRITE), (long)MAP_SHARED, (long)file, 0L);
    notes = address == -1 ? 0 : (struct Notes *)address;
}

void __hardcase_begin_trace(void) {
    if (notes) notes->branches = notes->comparisons = 0;
}

// Two calls are at least four bytes apart.
#define PLACE() (((char *)__builtin_return_address(0) - &__executable_start) >> 2)

void __sanitizer_cov_trace_pc(void) {
    int64_t place = PLACE();
    uint16_t *slot = &slots[place & (SLOTS - 1)];
    if (!*slot) {
        if (!notes || notes->branches >= MAX_BRANCHES) return;
        notes->branch[notes->branches] = (struct Branch){place, 0};
        *slot = (uint16_t)++notes->branches;
    }
    notes->branch[(*slot - 1) & (MAX_BRANCHES - 1)].count++;
}

static inline int digits(uint64_t value) { return 64 - __builtin_clzll(value | 1); }

static inline uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

static inline void keep_best(struct Pair *best, int64_t rank, int64_t left, int64_t right) {
    if (__builtin_expect(rank > best->rank, 0)) *best = (struct Pair){rank, left, right};
}

static inline void compare(int64_t place, int64_t left, int64_t right) {
    uint16_t *slot = &slots[place & (SLOTS - 1)];
    if (!*slot) {
        if (!notes || notes->comparisons >= MAX_COMPARISONS) return;
        notes->comparison[notes->comparisons] = (struct Comparison){.place = place};
        *slot = (uint16_t)++notes->comparisons;
    }
    struct Comparison *it = &notes->comparison[(*slot - 1) & (MAX_COMPARISONS - 1)];
    int64_t low = left < right ? left : right, high = left < right ? right : left;
    if (low < it->least) it->least = low;
    if (high > it->greatest) it->greatest = high;
    it->last = (struct Pair){1, left, right};
    int size = digits(magnitude(left) | magnitude(right));
    if (left == right) {
        it->ties++;
        keep_best(&it->equal, size, left, right);
        return;
    }
    // A miss is the nearer, the smaller its distance is, and the larger the operands are.
    uint64_t distance = (uint64_t)high - (uint64_t)low;
    keep_best(&it->below + (left > right), 129 + size - 2 * digits(distance), left, right);
}

// Real numbers count in steps of 2^-20.
static inline int64_t in_steps(double value) {
    value *= 1 << 20;
    return value > 9e18 ? INT64_MAX : value > -9e18 ? (int64_t)value : INT64_MIN;
}

#define INTEGERS(bytes, given, meant)                                                                        \
    void __sanitizer_cov_trace_cmp##bytes(given a, given b) { compare(PLACE(), (meant)a, (meant)b); }        \
    void __sanitizer_cov_trace_const_cmp##bytes(given a, given b) { compare(PLACE(), (meant)a, (meant)b); }

INTEGERS(1, uint8_t, int8_t)
INTEGERS(2, uint16_t, int16_t)
INTEGERS(4, uint32_t, int32_t)
INTEGERS(8, uint64_t, int64_t)

void __sanitizer_cov_trace_cmpf(float a, float b) { compare(PLACE(), in_steps(a), in_steps(b)); }

void __sanitizer_cov_trace_cmpd(double a, double b) { compare(PLACE(), in_steps(a), in_steps(b)); }

// Each case of a `switch` is a branch already.
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) { (void)value, (void)cases; }
