/* The places that allocate, each as the calls that led to it. */

/* The allocator under glibc's `malloc`, which our own records come from too. */
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

/* The linker marks where the program's own code is. */
extern char __executable_start[], __etext[];

/* A container's `new` is many calls below the student's line. */
enum { MAX_CALLS = 24, SITE_BUCKETS = 65521 };

typedef struct Site {
    /* Return addresses, innermost first. The rest are zero. */
    uintptr_t calls[MAX_CALLS];
    size_t leaked_blocks;
    size_t leaked_bytes;
    struct Site *next;
} Site;

/* What a frame pointer points to. */
typedef struct Frame {
    const struct Frame *caller;
    uintptr_t return_address;
} Frame;

static Site **sites;

static void *new_records(size_t count, size_t size) {
    void *records = __libc_calloc(count, size);
    if (!records) {
        abort();
    }
    return records;
}

static bool is_in_program(uintptr_t code) {
    return code >= (uintptr_t)__executable_start && code < (uintptr_t)__etext;
}

static bool has_same_calls(const Site *one, const Site *other) {
    for (int i = 0; i < MAX_CALLS; i++) {
        if (one->calls[i] != other->calls[i]) {
            return false;
        }
    }
    return true;
}

static bool has_call(const Site *site, uintptr_t address) {
    for (int i = 0; i < MAX_CALLS && site->calls[i]; i++) {
        if (site->calls[i] == address) {
            return true;
        }
    }
    return false;
}

/* Returns the site of up to `depth` calls, from `frame` outwards. It stops at a library's code,
 * which keeps no frame pointers. */
static Site *site_of(const Frame *frame, int depth) {
    Site wanted = {0};
    uintptr_t hash = 0;
    int count = 0;
    for (int i = 0; i < depth && is_in_program(frame->return_address); i++) {
        /* Otherwise each path through a recursion would be a site of its own. */
        if (!has_call(&wanted, frame->return_address)) {
            wanted.calls[count++] = frame->return_address;
            hash = hash * 31 + frame->return_address;
        }
        if (frame->caller <= frame) {
            break;
        }
        frame = frame->caller;
    }
    if (!sites) {
        sites = new_records(SITE_BUCKETS, sizeof *sites);
    }
    Site **bucket = &sites[hash % SITE_BUCKETS];
    for (Site *site = *bucket; site; site = site->next) {
        if (has_same_calls(site, &wanted)) {
            return site;
        }
    }
    wanted.next = *bucket;
    *bucket = new_records(1, sizeof wanted);
    **bucket = wanted;
    return *bucket;
}
