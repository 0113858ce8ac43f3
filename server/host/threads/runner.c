#include "server/host/threads/runner.h"

#include "common/base/clock.h"
#include "common/base/units.h"
#include "protocol/codec/envelope.h"
#include "server/host/threads/debug_desk.h"
#include "server/host/threads/gallery.h"
#include "server/match/fight.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum {
    FRAME_US = G_USEC_PER_SEC / TICKS_PER_SECOND,
    MAX_CATCH_UP_US = 5 * FRAME_US, // further behind than this, the lost time is given up
};

typedef enum {
    RUNNER_ATTACH,
    RUNNER_DETACH,
    RUNNER_COMMAND,
    RUNNER_ACKNOWLEDGE,
    RUNNER_CONFIRM,
    RUNNER_DEBUG,
    RUNNER_RESIGN,
    RUNNER_PACE,
    RUNNER_SAVE,
    RUNNER_STOP,
    RUNNER_SUSPEND,
} RunnerOrderKind;

typedef struct {
    RunnerOrderKind kind;
    uint32_t epoch;  // 0 unless it concerns a viewer
    uint32_t number; // of a command; or a speed
    size_t slot;
    ProtobufCBinaryData bytes; // owned
    SaveJob *save;
} RunnerOrder;

struct Runner {
    RunnerConfig config;
    MatchSetup setup;
    pthread_t thread;

    pthread_mutex_t lock;
    GArray *orders; // under the lock
    atomic_int_least64_t tick;
    atomic_int_least64_t ticks_run, late_ticks, cpu_us;

    // The runner's thread alone uses the rest.
    Match *match;
    Keeper *keeper;
    Audience audience;
    Gallery *gallery;        // once a delayed spectator has come
    DebugDesk *desk;         // if it allows debugging
    uint32_t awaited_pauses; // that the debugger has asked the room for; until they come, any pace is out of date
    GArray *taken_orders;
    uint32_t speed_percent;
    uint32_t tick_credit; // hundredths of a tick that are owed
    bool stopping;
    bool suspended;
};

// ---- Reports

static Report *report_new(const Runner *runner, ReportKind kind) {
    Report *report = g_new(Report, 1);
    *report = (Report){
        .job.finish = runner->config.finish_report, .kind = kind, .room_id = runner->config.room_id, .runner = runner};
    return report;
}

void report_free(Report *report) {
    g_clear_pointer(&report->deliveries, g_array_unref);
    keepsake_clear(&report->keepsake);
    g_clear_error(&report->error);
    arena_free(&report->memory);
    g_free(report);
}

// ---- The runner's thread

static bool apply(Runner *runner, size_t slot, const M44__Command *command, GError **error) {
    if (runner->desk)
        debug_desk_note_command(runner->desk, slot, command);
    if (match_over(runner->match))
        return true;
    keeper_note_command(runner->keeper, slot, command);
    if (runner->gallery)
        gallery_note_command(runner->gallery, slot, command);
    // It takes a tick to judge a resignation, even in a pause.
    if (command->kind == M44__COMMAND__KIND__RESIGN && !world_colony(match_world(runner->match), slot)->resigned)
        runner->tick_credit =
            MAX(runner->tick_credit, NORMAL_SPEED_PERCENT - MIN(runner->speed_percent, NORMAL_SPEED_PERCENT));
    return match_apply_command(runner->match, slot, command, error);
}

// NULL for a spectator who could not be given a view.
static Audience *audience_of(Runner *runner, uint32_t epoch) {
    Audience *delayed = runner->gallery ? gallery_audience(runner->gallery) : NULL;
    if (delayed && audience_has(delayed, epoch))
        return delayed;
    return audience_has(&runner->audience, epoch) ? &runner->audience : NULL;
}

static void obey_command(Runner *runner, Audience *audience, const RunnerOrder *order) {
    size_t slot = 0;
    const M44__Command *command = audience_read_command(audience, order->epoch, order->number, order->bytes, &slot);
    g_autoptr(GError) error = NULL;
    if (command && !apply(runner, slot, command, &error))
        audience_refuse(audience, order->epoch, error->message);
}

static void attach(Runner *runner, uint32_t epoch, size_t slot) {
    const bool delayed = slot == VIEWER_ALL_SEEING && runner->config.spectator_delay_s > 0;
    if (delayed && !runner->gallery)
        runner->gallery = gallery_new(runner->match, runner->config.spectator_delay_s * TICKS_PER_SECOND);
    if (delayed && !runner->gallery)
        audience_tell(&runner->audience, epoch, refusal_pack(N_("This match is too large to watch."), ""));
    else
        audience_attach(delayed ? gallery_audience(runner->gallery) : &runner->audience, epoch, slot);
}

static void set_pace(Runner *runner, uint32_t speed_percent) {
    if (runner->awaited_pauses > 0) {
        runner->awaited_pauses -= speed_percent == 0;
        return;
    }
    if (runner->desk && speed_percent == 0 && runner->speed_percent > 0)
        debugger_note_pause(runner->desk->debugger);
    runner->speed_percent = speed_percent;
}

// The room's pause is the only one, so that everybody sees and lifts the same.
static void ask_for_pace(void *context, bool runs) {
    Runner *runner = context;
    if (!runs) {
        runner->speed_percent = runner->tick_credit = 0;
        runner->awaited_pauses++;
    }
    Report *report = report_new(runner, REPORT_PACE);
    report->paused = !runs;
    mailbox_post(runner->config.mailbox, &report->job);
}

static void obey(Runner *runner, const RunnerOrder *order) {
    Audience *audience = audience_of(runner, order->epoch);
    if (!audience && order->epoch != 0 && order->kind != RUNNER_ATTACH)
        return;
    switch (order->kind) {
    case RUNNER_ATTACH:
        attach(runner, order->epoch, order->slot);
        break;
    case RUNNER_DETACH:
        if (runner->desk)
            debug_desk_detach(runner->desk, order->epoch);
        audience_detach(audience, order->epoch);
        break;
    case RUNNER_COMMAND:
        obey_command(runner, audience, order);
        break;
    case RUNNER_ACKNOWLEDGE:
        audience_acknowledge(audience, order->epoch, order->number, order->bytes);
        break;
    case RUNNER_CONFIRM:
        audience_confirm(audience, order->epoch);
        break;
    case RUNNER_DEBUG:
        debug_desk_obey(runner->desk, order->epoch, order->bytes);
        break;
    case RUNNER_RESIGN:
        apply(runner, order->slot, &(M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__RESIGN}, NULL);
        break;
    case RUNNER_PACE:
        set_pace(runner, order->number);
        break;
    case RUNNER_SAVE:
        if (!match_over(runner->match))
            order->save->game = keeper_saved_game(runner->keeper);
        mailbox_post(runner->config.mailbox, &order->save->job);
        break;
    case RUNNER_STOP:
    case RUNNER_SUSPEND:
        // Whichever comes first decides.
        runner->suspended = runner->stopping ? runner->suspended : order->kind == RUNNER_SUSPEND;
        runner->stopping = true;
        break;
    }
}

static void obey_orders(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    GArray *orders = runner->orders;
    runner->orders = runner->taken_orders;
    pthread_mutex_unlock(&runner->lock);
    runner->taken_orders = orders;
    for (guint i = 0; i < orders->len; i++) {
        const RunnerOrder *order = &g_array_index(orders, RunnerOrder, i);
        obey(runner, order);
        g_free(order->bytes.data);
    }
    g_array_set_size(orders, 0);
}

static bool goes_on(const Runner *runner) {
    return !match_over(runner->match) || (runner->desk && debugger_holds_match(runner->desk->debugger));
}

static void run_tick(Runner *runner) {
    if (runner->desk) {
        debugger_tick(runner->desk->debugger);
        return;
    }
    match_tick(runner->match);
    keeper_observe(runner->keeper);
    audience_observe(&runner->audience);
}

// At a raised speed, ticks that do not fit in the frame are given up, so that orders and pictures keep flowing.
static void run_ticks(Runner *runner, int64_t frame_end_us) {
    runner->tick_credit += runner->speed_percent;
    while (runner->tick_credit >= NORMAL_SPEED_PERCENT && goes_on(runner)) {
        runner->tick_credit -= NORMAL_SPEED_PERCENT;
        run_tick(runner);
        runner->ticks_run++;
        if (g_get_monotonic_time() > frame_end_us)
            runner->tick_credit %= NORMAL_SPEED_PERCENT;
    }
    runner->tick = match_now(runner->match);
}

static void report_frame(const Runner *runner, GArray *deliveries, Keepsake keepsake) {
    if (!deliveries && keepsake.sequence == 0)
        return;
    Report *report = report_new(runner, REPORT_FRAME);
    report->deliveries = deliveries;
    report->keepsake = keepsake;
    mailbox_post(runner->config.mailbox, &report->job);
}

static void show_gallery(const Runner *runner) {
    if (runner->gallery && gallery_follow(runner->gallery))
        report_frame(runner, audience_send(gallery_audience(runner->gallery)), (Keepsake){0});
}

static void run_frame(Runner *runner, int64_t due_us) {
    if (runner->speed_percent > 0 && g_get_monotonic_time() > due_us + FRAME_US)
        runner->late_ticks++;
    const double began_s = clock_thread_cpu_seconds();
    obey_orders(runner);
    run_ticks(runner, due_us + FRAME_US);
    if (runner->desk)
        debug_desk_report(runner->desk);
    report_frame(runner, audience_send(&runner->audience), (Keepsake){0});
    show_gallery(runner);
    Keepsake keepsake;
    if (keeper_take(runner->keeper, &keepsake))
        report_frame(runner, NULL, keepsake);
    runner->cpu_us += (int64_t)((clock_thread_cpu_seconds() - began_s) * G_USEC_PER_SEC);
}

// Sleeps until the frame after the one that was due at `last_us`, and returns its time.
static int64_t await_frame(int64_t last_us) {
    const int64_t time_us = MAX(last_us + FRAME_US, g_get_monotonic_time() - MAX_CATCH_UP_US);
    const struct timespec time = {.tv_sec = time_us / G_USEC_PER_SEC, .tv_nsec = time_us % G_USEC_PER_SEC * 1000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL) == EINTR)
        continue;
    return time_us;
}

static bool owes_encore(const Runner *runner) {
    return !runner->stopping && runner->gallery && gallery_audience(runner->gallery)->members->len > 0 &&
           !gallery_has_caught_up(runner->gallery);
}

// Gives the runner's last report.
static Report *play(Runner *runner, Report *ended) {
    runner->keeper = keeper_new(runner->match, runner->config.keeping);
    runner->config.keeping.earlier_replay = NULL;
    runner->tick = match_now(runner->match);
    mailbox_post(runner->config.mailbox, &report_new(runner, REPORT_STARTED)->job);

    audience_init(&runner->audience, runner->match);
    runner->audience.is_local = runner->config.is_private;
    if (runner->config.allows_debugging)
        runner->desk = debug_desk_new(runner->keeper, &runner->audience, ask_for_pace, runner);
    int64_t due_us = g_get_monotonic_time();
    while (!runner->stopping && goes_on(runner)) {
        due_us = await_frame(due_us);
        run_frame(runner, due_us);
    }
    g_clear_pointer(&runner->desk, debug_desk_free);
    if (runner->suspended && !match_over(runner->match)) {
        ended->keepsake = keeper_checkpoint(runner->keeper);
    } else {
        ended->keepsake = keeper_finish(runner->keeper);
        ended->result = match_result(runner->match, &ended->memory);
    }
    if (owes_encore(runner)) {
        ended->encore = true;
        mailbox_post(runner->config.mailbox, &ended->job);
        ended = report_new(runner, REPORT_ENCORE_ENDED);
    }
    while (owes_encore(runner)) {
        due_us = await_frame(due_us);
        obey_orders(runner);
        show_gallery(runner);
    }
    audience_clear(&runner->audience);
    g_clear_pointer(&runner->gallery, gallery_free);
    keeper_free(runner->keeper);
    return ended;
}

static Match *make_match(Runner *runner, GError **error) {
    const ArenaStart arena = runner->config.arena;
    const FightStart start = arena == ARENA_RANDOM ? FIGHT_START_RANDOM : FIGHT_START_FACING;
    return arena == ARENA_NONE || fight_prepare(&runner->setup, start, error) ? match_new(&runner->setup, error) : NULL;
}

static void *runner_main(void *context) {
    Runner *runner = context;
    Report *ended = report_new(runner, REPORT_ENDED);
    if (!runner->match)
        runner->match = make_match(runner, &ended->error);
    if (runner->match)
        ended = play(runner, ended);
    g_clear_pointer(&runner->match, match_free);
    malloc_trim(0); // or each of the allocator's arenas would keep the most that any match has needed
    mailbox_post(runner->config.mailbox, &ended->job);
    return NULL;
}

// ---- The network thread

static void release(Runner *runner) {
    for (guint i = 0; i < runner->orders->len; i++) {
        const RunnerOrder *order = &g_array_index(runner->orders, RunnerOrder, i);
        g_free(order->bytes.data);
        if (order->save)
            mailbox_post(runner->config.mailbox, &order->save->job);
    }
    g_array_unref(runner->orders);
    g_array_unref(runner->taken_orders);
    g_clear_pointer(&runner->config.keeping.earlier_replay, g_bytes_unref);
    g_clear_pointer(&runner->match, match_free);
    match_setup_clear(&runner->setup);
    pthread_mutex_destroy(&runner->lock);
    g_free(runner);
}

Runner *runner_start(const RunnerConfig *config, GError **error) {
    Runner *runner = g_new(Runner, 1);
    *runner = (Runner){
        .config = *config,
        .match = config->match,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .orders = g_array_new(FALSE, FALSE, sizeof(RunnerOrder)),
        .taken_orders = g_array_new(FALSE, FALSE, sizeof(RunnerOrder)),
    };
    if (config->setup)
        runner->setup = *config->setup;
    match_setup_hold(&runner->setup);
    const int failure = pthread_create(&runner->thread, NULL, runner_main, runner);
    if (failure) {
        error_set(error, "cannot start a thread: %s", g_strerror(failure));
        release(runner);
        return NULL;
    }
    pthread_setname_np(runner->thread, "match");
    return runner;
}

void runner_free(Runner *runner) {
    pthread_join(runner->thread, NULL);
    release(runner);
}

static void give(Runner *runner, RunnerOrder order) {
    order.bytes.data = g_memdup2(order.bytes.data, order.bytes.len);
    pthread_mutex_lock(&runner->lock);
    g_array_append_val(runner->orders, order);
    pthread_mutex_unlock(&runner->lock);
}

void runner_attach(Runner *runner, uint32_t epoch, size_t slot) {
    give(runner, (RunnerOrder){.kind = RUNNER_ATTACH, .epoch = epoch, .slot = slot});
}

void runner_detach(Runner *runner, uint32_t epoch) {
    give(runner, (RunnerOrder){.kind = RUNNER_DETACH, .epoch = epoch});
}

void runner_command(Runner *runner, uint32_t epoch, uint32_t number, ProtobufCBinaryData command) {
    give(runner, (RunnerOrder){.kind = RUNNER_COMMAND, .epoch = epoch, .number = number, .bytes = command});
}

void runner_acknowledge(Runner *runner, uint32_t epoch, uint32_t number, ProtobufCBinaryData acknowledgement) {
    give(runner, (RunnerOrder){.kind = RUNNER_ACKNOWLEDGE, .epoch = epoch, .number = number, .bytes = acknowledgement});
}

void runner_confirm(Runner *runner, uint32_t epoch) {
    give(runner, (RunnerOrder){.kind = RUNNER_CONFIRM, .epoch = epoch});
}

void runner_debug(Runner *runner, uint32_t epoch, GBytes *request) {
    give(runner, (RunnerOrder){.kind = RUNNER_DEBUG, .epoch = epoch, .bytes = field_of_bytes(request)});
    g_bytes_unref(request);
}

void runner_resign(Runner *runner, size_t slot) {
    give(runner, (RunnerOrder){.kind = RUNNER_RESIGN, .slot = slot});
}

void runner_set_pace(Runner *runner, uint32_t speed_percent) {
    give(runner, (RunnerOrder){.kind = RUNNER_PACE, .number = speed_percent});
}

void runner_stop(Runner *runner) {
    give(runner, (RunnerOrder){.kind = RUNNER_STOP});
}

void runner_suspend(Runner *runner) {
    give(runner, (RunnerOrder){.kind = RUNNER_SUSPEND});
}

void runner_save(Runner *runner, SaveJob *job) {
    give(runner, (RunnerOrder){.kind = RUNNER_SAVE, .save = job});
}

int64_t runner_tick(const Runner *runner) {
    return runner->tick;
}

void runner_add_load(const Runner *runner, RunnerLoad *total) {
    total->ticks += runner->ticks_run;
    total->late_ticks += runner->late_ticks;
    total->cpu_us += runner->cpu_us;
}
