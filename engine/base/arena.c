#include "base/arena.h"

#include "base/status.h"
#include "base/system/platform.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGE_BLOCK = 1 << 22
};

/* Each allocation is its own heap block, so that sanitizers see its bounds. */
typedef struct arena_block {
    alignas(max_align_t) struct arena_block *older;
    struct arena_block *newer;
} arena_block;

typedef struct guard {
    void (*release)(void *object);
    void *object;
    struct guard *older;
} guard;

/* On the heap, as the frame that holds the arena is gone when an abandoned call frees it. */
typedef struct arena_state {
    context_item item;
    arena_block *newest;
    guard *guards;
} arena_state;

void *memory_require(void *allocation)
{
    if (!allocation) {
        context_abandon(STATUS_NO_MEMORY);
    }
    return allocation;
}

static void release_resources(context_item *item)
{
    arena_state *state = (arena_state *)item;
    for (; state->guards; state->guards = state->guards->older) {
        state->guards->release(state->guards->object);
    }
}

static void free_blocks(context_item *item)
{
    arena_state *state = (arena_state *)item;
    while (state->newest) {
        arena_block *block = state->newest;
        state->newest = block->older;
        free(block);
    }
    free(state);
}

static arena_state *state_of(arena *memory)
{
    if (!memory->state) {
        memory->state = memory_require(calloc(1, sizeof(arena_state)));
        memory->state->item = (context_item){.close = release_resources, .free = free_blocks};
        context_remember(&memory->state->item);
    }
    return memory->state;
}

/* A size that overflows becomes one that no allocator grants. */
static size_t block_bytes(size_t count, size_t size)
{
    const size_t most = PTRDIFF_MAX;
    return count > (most - sizeof(arena_block)) / size ? most : sizeof(arena_block) + count * size;
}

static void *link_block(arena *memory, arena_block *block)
{
    if (block->older) {
        block->older->newer = block;
    }
    if (block->newer) {
        block->newer->older = block;
    } else {
        memory->state->newest = block;
    }
    return block + 1;
}

void *arena_allocate(arena *memory, size_t count, size_t size)
{
    const arena_state *state = state_of(memory);
    arena_block *block = memory_require(calloc(1, block_bytes(count, size)));
    block->older = state->newest;
    return link_block(memory, block);
}

void *arena_allocate_unset(arena *memory, size_t count, size_t size)
{
    const arena_state *state = state_of(memory);
    arena_block *block = memory_require(malloc(block_bytes(count, size)));
    if (count * size >= LARGE_BLOCK) {
        platform_use_large_pages(block, count * size);
    }
    *block = (arena_block){.older = state->newest};
    return link_block(memory, block);
}

void *arena_copy(arena *memory, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate_unset(memory, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *arena_resize(arena *memory, void *items, size_t count, size_t size)
{
    if (!items) {
        return arena_allocate(memory, count, size);
    }
    arena_block *block = (arena_block *)items - 1;
    return link_block(memory, memory_require(realloc(block, block_bytes(count, size))));
}

void *arena_extend(arena *memory, void *items, size_t count, size_t size)
{
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? arena_resize(memory, items, count ? 2 * count : 1, size) : items;
}

void *arena_guard(arena *memory, size_t size, void (*release)(void *object))
{
    guard *added = NEW(memory, guard, 1);
    *added = (guard){release, arena_allocate(memory, 1, size), memory->state->guards};
    memory->state->guards = added;
    return added->object;
}

void arena_free(arena *memory)
{
    if (memory->state) {
        context_item *item = &memory->state->item;
        context_forget(item);
        release_resources(item);
        free_blocks(item);
    }
    memory->state = NULL;
}

void arena_keep(arena *memory)
{
    context_forget(&state_of(memory)->item);
}
