// Work that the network thread hands to another, and the queues that carry it there and back. A job belongs to one
// thread at a time. These use POSIX locks, since ThreadSanitizer cannot see GLib's.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Job Job;
typedef struct Server Server;
typedef struct Client Client;

// The first member of a larger structure.
struct Job {
    void (*work)(Job *job); // on a crew's thread
    // On the network thread; it frees the job. `client` is NULL if none asked, or it has gone.
    void (*finish)(Job *job, Server *server, Client *client);
    uint64_t client_serial; // of the client whose later requests wait for this job, or 0
};

// A copy on the heap of a structure that begins with a Job.
#define JOB_COPY(value) ((Job *)g_memdup2(&(value), sizeof(value)))

// ---- Finished jobs, on their way to the network thread

typedef struct Mailbox Mailbox;

Mailbox *mailbox_new(void);
void mailbox_free(Mailbox *mailbox);
void mailbox_post(Mailbox *mailbox, Job *job);
// Readable while there is something to take.
int mailbox_descriptor(const Mailbox *mailbox);
GQueue mailbox_take_all(Mailbox *mailbox);

// ---- One thread, which works on jobs in order and posts each when done

typedef struct Crew Crew;

Crew *crew_new(const char *name, Mailbox *finished);
void crew_add(Crew *crew, Job *job);
// From a long job, on the crew's thread: works on the jobs that are waiting behind it.
void crew_yield(Crew *crew);
// Waits for the jobs that were added.
void crew_free(Crew *crew);
