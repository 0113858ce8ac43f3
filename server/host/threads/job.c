#include "server/host/threads/job.h"

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Mailbox {
    pthread_mutex_t lock;
    GQueue jobs;
    int event;
};

Mailbox *mailbox_new(void) {
    Mailbox *mailbox = g_new(Mailbox, 1);
    *mailbox = (Mailbox){.lock = PTHREAD_MUTEX_INITIALIZER, .event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (mailbox->event < 0)
        g_error("cannot make an event descriptor: %s", g_strerror(errno));
    return mailbox;
}

void mailbox_free(Mailbox *mailbox) {
    g_assert(mailbox->jobs.length == 0);
    close(mailbox->event);
    pthread_mutex_destroy(&mailbox->lock);
    g_free(mailbox);
}

void mailbox_post(Mailbox *mailbox, Job *job) {
    pthread_mutex_lock(&mailbox->lock);
    const bool first = mailbox->jobs.length == 0;
    g_queue_push_tail(&mailbox->jobs, job);
    if (first)
        eventfd_write(mailbox->event, 1);
    pthread_mutex_unlock(&mailbox->lock);
}

int mailbox_descriptor(const Mailbox *mailbox) {
    return mailbox->event;
}

GQueue mailbox_take_all(Mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    const GQueue jobs = mailbox->jobs;
    g_queue_init(&mailbox->jobs);
    eventfd_t count = 0;
    if (jobs.length > 0)
        eventfd_read(mailbox->event, &count);
    pthread_mutex_unlock(&mailbox->lock);
    return jobs;
}

struct Crew {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GQueue jobs;
    bool closing;
    Mailbox *finished;
};

// NULL once the crew is closing and has nothing left.
static Job *next_job(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    while (crew->jobs.length == 0 && !crew->closing)
        pthread_cond_wait(&crew->changed, &crew->lock);
    Job *job = g_queue_pop_head(&crew->jobs);
    pthread_mutex_unlock(&crew->lock);
    return job;
}

static void work_on(const Crew *crew, Job *job) {
    job->work(job);
    mailbox_post(crew->finished, job);
}

void crew_yield(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    GQueue waiting = crew->jobs;
    g_queue_init(&crew->jobs);
    pthread_mutex_unlock(&crew->lock);
    for (Job *job; (job = g_queue_pop_head(&waiting));)
        work_on(crew, job);
}

static void *crew_main(void *context) {
    Crew *crew = context;
    for (Job *job; (job = next_job(crew));)
        work_on(crew, job);
    return NULL;
}

Crew *crew_new(const char *name, Mailbox *finished) {
    Crew *crew = g_new(Crew, 1);
    *crew = (Crew){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .finished = finished};
    const int failure = pthread_create(&crew->thread, NULL, crew_main, crew);
    if (failure)
        g_error("cannot start the %s thread: %s", name, g_strerror(failure));
    pthread_setname_np(crew->thread, name);
    return crew;
}

void crew_add(Crew *crew, Job *job) {
    pthread_mutex_lock(&crew->lock);
    g_queue_push_tail(&crew->jobs, job);
    pthread_cond_signal(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

void crew_free(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_signal(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    pthread_join(crew->thread, NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    g_free(crew);
}
