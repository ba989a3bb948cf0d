/* Reports what is left, once the `atexit` functions and the global destructors have run.
 *
 * Each site gets a line, `leak BLOCKS BYTES ADDRESS...`, and the last line is `counted`. */

enum { CHANNEL = 4, MAX_SITES_REPORTED = 2000 };

extern char __data_start[], _end[];
extern void *__libc_stack_end;

static long first_process;
static bool keeps_globals;
static bool has_destructors;
static bool ends_by_freeing;
/* The top of the stack when the program called `exit`, which destroys no local object. */
static uintptr_t stack_at_exit;

__attribute__((constructor(101))) static void read_settings(void) {
    first_process = syscall(SYS_getpid);
    keeps_globals = getenv("GABARITO_KEEPS_GLOBALS");
    has_destructors = getenv("GABARITO_HAS_DESTRUCTORS");
    ends_by_freeing = getenv("GABARITO_ENDS_BY_FREEING");
}

/* The adapter's hook, which hooks.h describes. */
int gabarito_hand_over(const void *address) {
    /* An object of C++ may rightly leave the rest to its destructor, which a session never runs. */
    if (ends_by_freeing && !has_destructors) {
        gabarito_release_block(address);
    }
    return ends_by_freeing;
}

/* The program is the first object that is listed. */
static int take_first_object(struct dl_phdr_info *object, size_t size, void *program) {
    *(struct dl_phdr_info *)program = *object;
    return 1;
}

static void look_into_globals(const struct dl_phdr_info *program) {
    look_into((uintptr_t)__data_start, (uintptr_t)_end);
    uintptr_t thread_locals = (uintptr_t)program->dlpi_tls_data;
    for (int i = 0; thread_locals && i < program->dlpi_phnum; i++) {
        if (program->dlpi_phdr[i].p_type == PT_TLS) {
            look_into(thread_locals, thread_locals + program->dlpi_phdr[i].p_memsz);
        }
    }
}

static void add_up_leaks(void) {
    for (size_t i = 0; i < block_count; i++) {
        Block *block = sorted[i];
        if (!block->is_reached) {
            block->site->leaked_blocks++;
            block->site->leaked_bytes += block->size;
        }
    }
}

static void send_site(const Site *site, uintptr_t base) {
    char line[64 + 20 * MAX_CALLS];
    int length = sprintf(line, "\nleak %zu %zu", site->leaked_blocks, site->leaked_bytes);
    for (int i = 0; i < MAX_CALLS && site->calls[i]; i++) {
        /* A return address may belong to the line after the call. */
        length += sprintf(line + length, " %zx", (size_t)(site->calls[i] - base - 1));
    }
    syscall(SYS_write, CHANNEL, line, length);
}

static void send_sites(uintptr_t base) {
    int count = 0;
    for (size_t i = 0; sites && i < SITE_BUCKETS; i++) {
        for (Site *site = sites[i]; site; site = site->next) {
            if (site->leaked_blocks > 0 && count++ < MAX_SITES_REPORTED) {
                send_site(site, base);
            }
        }
    }
    static const char END[] = "\ncounted\n";
    syscall(SYS_write, CHANNEL, END, sizeof END - 1);
}

__attribute__((destructor(101))) static void report(void) {
    if (syscall(SYS_getpid) != first_process) {
        return;
    }
    struct dl_phdr_info program;
    dl_iterate_phdr(take_first_object, &program);
    lock();
    sort_blocks();
    if (keeps_globals) {
        look_into_globals(&program);
    }
    if (stack_at_exit) {
        look_into(stack_at_exit, (uintptr_t)__libc_stack_end);
    }
    reach_kept_blocks();
    reach_the_rest();
    add_up_leaks();
    unlock();
    send_sites(program.dlpi_addr);
}
