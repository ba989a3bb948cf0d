/* Finds the blocks that some memory leads to. Any word that points into a block counts. */

/* All blocks, by address. */
static Block **sorted;
/* The blocks that are reached, and not yet looked into. */
static Block **pending;
static size_t pending_count;

static void sort_with_gap(size_t gap) {
    for (size_t i = gap; i < block_count; i++) {
        Block *block = sorted[i];
        size_t place = i;
        while (place >= gap && sorted[place - gap]->address > block->address) {
            sorted[place] = sorted[place - gap];
            place -= gap;
        }
        sorted[place] = block;
    }
}

/* Starts a search, with no block reached. */
static void sort_blocks(void) {
    __libc_free(sorted);
    __libc_free(pending);
    sorted = new_records(block_count + 1, sizeof *sorted);
    pending = new_records(block_count + 1, sizeof *pending);
    size_t count = 0;
    for (size_t i = 0; blocks && i < BLOCK_BUCKETS; i++) {
        for (Block *block = blocks[i]; block; block = block->next) {
            sorted[count++] = block;
            block->is_reached = false;
        }
    }
    for (size_t gap = count / 3; gap > 1; gap = gap * 5 / 11) {
        sort_with_gap(gap);
    }
    sort_with_gap(1);
}

/* A pointer just past the end counts too: that is where `new T[0]` points. */
static Block *block_around(uintptr_t address) {
    size_t low = 0;
    size_t high = block_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sorted[middle]->address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Block *block = low > 0 ? sorted[low - 1] : NULL;
    return block && address - block->address <= block->size ? block : NULL;
}

static void reach(Block *block) {
    if (block && !block->is_reached) {
        block->is_reached = true;
        pending[pending_count++] = block;
    }
}

static void look_into(uintptr_t start, uintptr_t end) {
    const size_t word = sizeof(uintptr_t);
    for (uintptr_t place = (start + word - 1) / word * word; place + word <= end; place += word) {
        uintptr_t content = *(const uintptr_t *)place;
        if (content) {
            reach(block_around(content));
        }
    }
}

static void reach_kept_blocks(void) {
    for (size_t i = 0; i < block_count; i++) {
        if (!sorted[i]->site) {
            reach(sorted[i]);
        }
    }
}

static void reach_the_rest(void) {
    while (pending_count > 0) {
        Block *block = pending[--pending_count];
        look_into(block->address, block->address + block->size);
    }
}

/* The adapter's hook, which hooks.h describes. */
int gabarito_is_taken(const void *pointer, void *const *holders, size_t count) {
    lock();
    sort_blocks();
    look_into((uintptr_t)holders, (uintptr_t)(holders + count));
    reach_the_rest();
    Block *block = block_around((uintptr_t)pointer);
    bool is_taken = !block || block->is_reached;
    unlock();
    return is_taken;
}
