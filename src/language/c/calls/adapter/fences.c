/* In the sanitized build that explains a failure, fences off the room after a list of numbers for
 * the length of one call. A loop that reads one too far is then reported at its line. */

typedef void Marker(const volatile void *address, size_t size);

/* The sanitizer's own functions, which are null in any other build. */
#ifdef __ELF__
Marker __asan_poison_memory_region __attribute__((weak));
Marker __asan_unpoison_memory_region __attribute__((weak));
#else
static Marker *__asan_poison_memory_region, *__asan_unpoison_memory_region;
#endif

typedef struct Fence {
    void *room;
    size_t size;
    struct Fence *next;
} Fence;

static Fence *fences;

static void plan_fence(void *room, size_t size) {
    if (!__asan_poison_memory_region) {
        return;
    }
    Fence *fence = allocate(sizeof *fence);
    fence->room = room;
    fence->size = size;
    fence->next = fences;
    fences = fence;
}

static void raise_fences(void) {
    for (Fence *fence = fences; fence; fence = fence->next) {
        __asan_poison_memory_region(fence->room, fence->size);
    }
}

static void remove_fences(void) {
    for (; fences; fences = fences->next) {
        __asan_unpoison_memory_region(fences->room, fences->size);
    }
}
