/* The adapter's requests and replies, which resident.py documents. */
#pragma once
#include "state.h"

static void transfer(long direction, int fd, void *data, long size) {
    for (long done = 0, step; done < size; done += step) {
        step = call(direction, fd, (char *)data + done, size - done);
        if (step <= 0) call(SYS_exit_group, 0);
    }
}

static void give_up(const char *reason) {
    struct reply reply = {.ending = UNUSUAL};
    while (reason[reply.error_size]) reply.error_size++;
    transfer(SYS_write, REPLIES, &reply, sizeof reply);
    transfer(SYS_write, REPLIES, (char *)reason, reply.error_size);
    call(SYS_exit_group, 0);
}

static long needed(long result) {
    if (result < 0) give_up("this system lacks something that reruns need");
    return result;
}

static void *allocate(long size, int sharing) {
    int flags = sharing | MAP_ANONYMOUS | MAP_NORESERVE;
    return (void *)needed(call(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, flags, -1));
}

/* Also empties the output streams. */
static void send_reply(struct reply *reply) {
    long sizes[3], used = sizeof *reply;
    reply->output_size = sizes[1] = call(SYS_lseek, STREAMS + 1, 0, SEEK_END);
    reply->error_size = sizes[2] = call(SYS_lseek, STREAMS + 2, 0, SEEK_END);
    copy(self->buffer, reply, used);
    for (int i = 1; i < 3; i++) {
        if (!sizes[i]) continue;
        for (long done = 0, step; done < sizes[i]; done += step) {
            long room = sizeof self->buffer - used;
            used += step = needed(call(SYS_pread64, STREAMS + i, self->buffer + used, room, done));
            if (step < room) continue;
            transfer(SYS_write, REPLIES, self->buffer, used);
            used = 0;
        }
        call(SYS_ftruncate, STREAMS + i, 0);
        call(SYS_lseek, STREAMS + i, 0, SEEK_SET);
    }
    transfer(SYS_write, REPLIES, self->buffer, used);
}

static void receive_request(void) {
    struct request *request = (struct request *)self->buffer;
    transfer(SYS_read, REQUESTS, request, sizeof *request);
    transfer(SYS_read, REQUESTS, request + 1, request->words_size + request->input_size);
    char *words = (char *)(request + 1), *input = words + request->words_size;
    copy(self->text, words, request->words_size);
    self->word_count = 0;
    for (int at = 0; at < request->words_size; at++) {
        if (self->word_count == MAX_WORDS) give_up("it has too many arguments");
        self->words[self->word_count++] = self->text + at;
        while (self->text[at]) at++;
    }
    self->words[self->word_count] = NULL;
    needed(call(SYS_pwrite64, STREAMS, input, request->input_size, 0));
    call(SYS_ftruncate, STREAMS, request->input_size);
    call(SYS_lseek, STREAMS, 0, SEEK_SET);
}
