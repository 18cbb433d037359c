/* Saves the process's memory once, and puts back the pages that a run has written. */
#pragma once
#include "messages.h"

static long hexadecimal(char **text) {
    long value = 0;
    for (char c; (c = *(*text)++) >= '0';) value = 16 * value + (c > '9' ? c - 'a' + 10 : c - '0');
    return value;
}

/* A line of /proc/self/maps is "START-END rwxp OFFSET DEVICE INODE PATH". */
static void find_regions(char *stack_pointer) {
    int maps = needed(call(SYS_open, "/proc/self/maps", O_RDONLY));
    char *end = self->buffer, *limit = self->buffer + sizeof self->buffer;
    for (long step; (step = needed(call(SYS_read, maps, end, limit - end)));) end += step;
    call(SYS_close, maps);
    for (char *at = self->buffer; at < end;) {
        if (end == limit || self->region_count == MAX_REGIONS - 1) give_up("it is too large");
        struct region *region = &self->regions[self->region_count];
        region->start = (char *)hexadecimal(&at);
        region->end = (char *)hexadecimal(&at);
        if (at[1] == 'w' && at[3] == 'p') self->region_count++;
        for (int spaces = 0; spaces < 3; at++) spaces += *at == ' ';
        region->of_a_file = *at != '0';
        if (region->start <= stack_pointer && stack_pointer < region->end)
            self->stack_bottom = region->start;
        while (*at++ != '\n') {}
    }
}

static void each_page(void (*visit)(struct region *, long offset, uint64_t flags)) {
    uint64_t *flags = (uint64_t *)self->buffer;
    for (struct region *r = self->regions; r < self->regions + self->region_count; r++) {
        for (long first = 0, count; r->start + first < r->end; first += count * PAGE) {
            long size = (r->end - r->start - first) / PAGE * sizeof *flags;
            long position = (long)(r->start + first) / PAGE * sizeof *flags;
            if (size > (long)sizeof self->buffer) size = sizeof self->buffer;
            count = needed(call(SYS_pread64, PAGEMAP, flags, size, position)) / sizeof *flags;
            needed(count - 1);
            for (long i = 0; i < count; i++)
                if (flags[i] & (PRESENT | SWAPPED) || r->of_a_file)
                    visit(r, first + i * PAGE, flags[i]);
        }
    }
}

static void save_page(struct region *region, long offset, uint64_t flags) {
    copy(region->saved + offset, region->start + offset, PAGE);
}

/* A page that is still shared, with a file or with the parent of a fork, has not been written. */
static void note_if_dirty(struct region *region, long offset, uint64_t flags) {
    if (!(flags & SWAPPED) && (flags & OF_A_FILE || !(flags & EXCLUSIVE))) return;
    struct page *page = &self->dirty[self->dirty_count++];
    page->live = region->start + offset;
    page->saved = region->saved + offset;
}

static void take_snapshot(char *stack_pointer) {
    *(volatile char *)(stack_pointer - STACK_ROOM) = 0;
    find_regions(stack_pointer);
    self->first_break = self->program_break = (char *)call(SYS_brk, 0);
    struct region *heap = self->heap = &self->regions[self->region_count++];
    heap->start = heap->end = page_up(self->first_break);
    heap->of_a_file = 0;
    long pages = 0;
    for (struct region *region = self->regions; region <= heap; region++) {
        long size = region == heap ? HEAP_ROOM : region->end - region->start;
        region->saved = allocate(size, MAP_PRIVATE);
        pages += size / PAGE;
    }
    self->dirty = allocate((pages + 1) * sizeof *self->dirty, MAP_PRIVATE);
    each_page(save_page);
}

static void find_dirty_pages(void) {
    char present;
    if (!call(SYS_mincore, self->stack_bottom - PAGE, PAGE, &present)) self->spoiled = 1;
    self->dirty_count = 0;
    each_page(note_if_dirty);
    if (!self->dirty_count) needed(-1); /* the stack always is */
}

/* Whether it had changed. Most of a dirty page has not, and reading is cheaper than writing. */
static int restore_page(const struct page *page, const struct page *next) {
    int changed = 0;
    for (int at = 0; at < PAGE; at += 64) {
        __builtin_prefetch(next->live + at);
        __builtin_prefetch(next->saved + at);
        __m128i *live = (__m128i *)(page->live + at), *saved = (__m128i *)(page->saved + at);
        __m128i difference = (live[0] ^ saved[0]) | (live[1] ^ saved[1]) | (live[2] ^ saved[2]) |
                             (live[3] ^ saved[3]);
        if (_mm_movemask_epi8(_mm_cmpeq_epi8(difference, _mm_setzero_si128())) == 0xFFFF) continue;
        live[0] = saved[0], live[1] = saved[1], live[2] = saved[2], live[3] = saved[3];
        changed = 1;
    }
    return changed;
}

static void restore(void) {
    while (self->mapping_count) {
        struct range *mapping = &self->mappings[--self->mapping_count];
        call(SYS_munmap, mapping->start, mapping->end - mapping->start);
    }
    self->program_break = self->first_break;
    long changed = 0;
    for (struct page *page = self->dirty; page < self->dirty + self->dirty_count; page++)
        changed += restore_page(page, page + 1);
    /* A page counts as dirty for good, so one large run would slow all that follow. */
    self->wasted += self->dirty_count > 2 * changed ? self->dirty_count - 2 * changed : 0;
    if (self->wasted > WORTH_A_NEW_PROCESS + USUAL_WASTE * self->runs) self->spoiled = 1;
}
