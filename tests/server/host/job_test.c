#include "server/host/threads/job.h"
#include "tests/support/test.h"

typedef struct {
    Job job;
    Crew *crew;
    Job *later;
} LongJob;

static void do_nothing(Job *job G_GNUC_UNUSED) {
}

static void yield_to_a_later_job(Job *job) {
    const LongJob *long_job = (LongJob *)job;
    crew_add(long_job->crew, long_job->later);
    crew_yield(long_job->crew);
}

TEST(a_job_that_yields_is_overtaken) {
    Mailbox *mailbox = mailbox_new();
    Job later = {.work = do_nothing};
    LongJob first = {{.work = yield_to_a_later_job}, crew_new("test", mailbox), &later};
    crew_add(first.crew, &first.job);
    crew_free(first.crew);
    GQueue finished = mailbox_take_all(mailbox);
    ck_assert_ptr_eq(g_queue_pop_head(&finished), &later);
    ck_assert_ptr_eq(g_queue_pop_head(&finished), &first.job);
    mailbox_free(mailbox);
}
