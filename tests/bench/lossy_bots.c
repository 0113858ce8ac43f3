// Times orders over a bad network: each of a few bots plays through a relay of its own, on a server of this machine.
#include "common/base/cli.h"
#include "common/base/compare.h"
#include "server/lab/bot.h"
#include "tests/e2e/support/relay.h"

enum { BOTS = 20, SECONDS = 20, ONE_WAY_US = 100000, LOSS_PERCENT = 10, REST_US = 1000 };

static void play(Bot *bots, Relay **relays, BotFigures *figures) {
    const int64_t end_us = g_get_monotonic_time() + (int64_t)SECONDS * G_USEC_PER_SEC;
    for (; g_get_monotonic_time() < end_us; g_usleep(REST_US)) {
        for (int i = 0; i < BOTS; i++) {
            relay_pump(relays[i]);
            bot_play(&bots[i], figures);
        }
    }
}

static json_t *measure(uint16_t port, GError **error) {
    Bot bots[BOTS] = {0};
    Relay *relays[BOTS];
    g_autoptr(GArray) latencies = g_array_new(false, false, sizeof(double));
    BotFigures figures = {.latencies_ms = latencies};
    bool opened = true;
    for (int i = 0; i < BOTS; i++) {
        relays[i] = relay_new(port);
        relays[i]->random.state = (uint64_t)i;
        relays[i]->delay_us = ONE_WAY_US;
        relays[i]->loss_percent = LOSS_PERCENT;
        g_autofree char *address = g_strdup_printf("127.0.0.1:%u", relays[i]->port);
        bots[i] = (Bot){.number = i + 1, .role = i % 2 ? BOT_GUEST : BOT_FOUNDER, .partner = &bots[i ^ 1]};
        opened = opened && invite_parse(&bots[i].server, address, error) && bot_open(&bots[i], error);
    }
    if (opened)
        play(bots, relays, &figures);
    int dropped = 0;
    for (int i = 0; i < BOTS; i++) {
        dropped += bots[i].was_dropped;
        bot_close(&bots[i]);
        relay_free(relays[i]);
    }
    if (!opened || (latencies->len == 0 && !error_set(error, "no order took effect")))
        return NULL;
    g_array_sort(latencies, compare_doubles);
    return json_pack("{si si si sf sf}", "matches_started", figures.matches_started, "dropped", dropped, "orders",
                     (int)latencies->len, "order_latency_ms_median",
                     g_array_index(latencies, double, latencies->len / 2), "order_latency_ms_p99",
                     g_array_index(latencies, double, (size_t)latencies->len * 99 / 100));
}

int main(int argc, char **argv) {
    cli_parse(&(CommandLine){.name = "lossy-bots",
                             .operands = "PORT",
                             .summary = "Times orders to the server on 127.0.0.1:PORT, with a round trip of 200 ms "
                                        "and a tenth lost each way. Prints JSON.",
                             .min_operands = 1,
                             .max_operands = 1},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    uint64_t port = 0;
    json_t *figures =
        cli_number("PORT", argv[1], 1, UINT16_MAX, &port, &error) ? measure((uint16_t)port, &error) : NULL;
    if (!figures)
        return cli_fail(error);
    cli_print_json(figures);
    return EXIT_DONE;
}
