/* The blocks that the program has allocated and not freed. */

typedef struct Block {
    uintptr_t address;
    size_t size;
    /* Null for a block that someone else keeps, with all that it points to. */
    Site *site;
    bool is_reached;
    struct Block *next;
} Block;

enum { BLOCK_BUCKETS = 262139 };
static Block **blocks;
static size_t block_count;
static bool is_locked;

static void lock(void) {
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {
        syscall(SYS_sched_yield);
    }
}

static void unlock(void) {
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

/* Returns the link to the block at an address, which is null if there is none. */
static Block **link_to(const void *address) {
    if (!blocks) {
        blocks = new_records(BLOCK_BUCKETS, sizeof *blocks);
    }
    Block **link = &blocks[(uintptr_t)address % BLOCK_BUCKETS];
    while (*link && (*link)->address != (uintptr_t)address) {
        link = &(*link)->next;
    }
    return link;
}

static void put_block(const void *address, size_t size, Site *site) {
    Block **link = link_to(address);
    if (!*link) {
        *link = new_records(1, sizeof **link);
        block_count++;
    }
    (*link)->address = (uintptr_t)address;
    (*link)->size = size;
    (*link)->site = site;
}

static void drop_block(Block **link) {
    Block *block = *link;
    if (block) {
        *link = block->next;
        block_count--;
        __libc_free(block);
    }
}

static void forget(const void *address) {
    lock();
    drop_block(link_to(address));
    unlock();
}

/* For a block that the program has given to a library for good. */
static void excuse(const void *address) {
    lock();
    Block *block = *link_to(address);
    if (block) {
        block->site = NULL;
    }
    unlock();
}

/* These two replace the library's, since `delete` and `getline` call them from within it. */
static void counted_free(void *address) {
    forget(address);
    __libc_free(address);
}

static void *counted_realloc(void *address, size_t size) {
    lock();
    Block **link = link_to(address);
    void *moved = __libc_realloc(address, size);
    if (*link && (moved || size == 0)) {
        Site *site = (*link)->site;
        drop_block(link);
        if (moved) {
            put_block(moved, size, site);
        }
    }
    unlock();
    return moved;
}

void free(void *) __attribute__((weak, alias("counted_free")));
void *realloc(void *, size_t) __attribute__((weak, alias("counted_realloc")));

/* A `free` of the program's own never tells us of a block, and its own `operator new` would be
 * charged with what the library keeps. */
__attribute__((weak)) void *__real__Znwm(size_t size);
static bool has_own_allocator(void) {
    void (*volatile free_in_use)(void *) = free;
    return free_in_use != counted_free || is_in_program((uintptr_t)__real__Znwm);
}

/* Records a block that the caller of `frame` asked for, and returns it. */
static void *note(void *address, size_t size, const Frame *frame, int depth) {
    if (address && !has_own_allocator()) {
        lock();
        put_block(address, size, site_of(frame, depth));
        unlock();
    }
    return address;
}

/* The adapter's hooks, which hooks.h describes. */
int gabarito_counts_leaks(void) {
    return true;
}

void gabarito_ignore_block(const void *address) {
    forget(address);
}

void gabarito_keep_block(const void *address, size_t size) {
    lock();
    put_block(address, size, NULL);
    unlock();
}

void gabarito_release_block(const void *address) {
    lock();
    Block **link = link_to(address);
    if (*link && !(*link)->site) {
        drop_block(link);
    }
    unlock();
}
