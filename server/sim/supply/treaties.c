#include "server/sim/supply/treaties.h"

#include "server/sim/core/report.h"
#include "server/sim/supply/stores.h"

enum { MOST_TREATIES = MAX_COLONIES * MAX_COLONIES * (RESOURCE_COUNT + 1) };

static Treaty *treaty_at(const Supply *supply, guint index) {
    return &g_array_index(supply->treaties, Treaty, index);
}

bool treaties_have_route(const Supply *supply, size_t colony, size_t other) {
    return (supply->owners[colony].reaches >> other & 1) || (supply->owners[other].reaches >> colony & 1);
}

int32_t treaties_spare_sources(const Supply *supply, size_t colony, RareResource resource) {
    const Owner *owner = &supply->owners[colony];
    return (owner->capital ? owner->capital->sources[resource] : 0) - owner->exports[resource];
}

void treaties_tell(World *world, size_t colony, size_t other, AlertKind kind) {
    const Alert alert = {.kind = kind, .subject = (uint16_t)other};
    Owner *owner = &world->supply->owners[colony];
    bool is_news = true; // a program that offers on every tick must not flood the other's player
    for (guint i = 0; i < owner->alerts->len; i++) {
        const Alert *earlier = &g_array_index(owner->alerts, Alert, i);
        is_news &= earlier->kind != kind || earlier->subject != other;
    }
    if (is_news)
        owner_alert(owner, alert);
    const GArray *events = world->colonies[colony].events;
    const Event *last = events->len > 0 ? &g_array_index(events, Event, events->len - 1) : NULL;
    if (!last || last->kind != EVENT_DIPLOMACY || last->amount != (int64_t)other)
        report_event(&world->colonies[colony], (Event){.kind = EVENT_DIPLOMACY, .amount = (int64_t)other});
}

void treaties_tally(World *world) {
    Supply *supply = world->supply;
    for (size_t i = 0; i < world->colony_count; i++) {
        for (int resource = 0; resource < RESOURCE_COUNT; resource++)
            supply->owners[i].imports[resource] = supply->owners[i].exports[resource] = 0;
    }
    for (guint i = 0; i < supply->treaties->len; i++) {
        const Treaty *treaty = treaty_at(supply, i);
        supply->owners[treaty->giver].exports[treaty->resource] += treaty->in_force;
        supply->owners[treaty->taker].imports[treaty->resource] += treaty->in_force;
    }
}

void treaties_end(World *world, guint index) {
    const Treaty treaty = *treaty_at(world->supply, index);
    g_array_remove_index(world->supply->treaties, index);
    treaties_tally(world);
    if (treaty.in_force) {
        treaties_tell(world, treaty.giver, treaty.taker, ALERT_TREATY_ENDED);
        treaties_tell(world, treaty.taker, treaty.giver, ALERT_TREATY_ENDED);
    }
}

void treaties_enforce(World *world) {
    const Supply *supply = world->supply;
    for (guint i = supply->treaties->len; i-- > 0;) {
        const Treaty *treaty = treaty_at(supply, i);
        if (treaty->in_force && !treaties_have_route(supply, treaty->giver, treaty->taker))
            treaties_end(world, i);
    }
    for (guint i = supply->treaties->len; i-- > 0;) {
        const Treaty *treaty = treaty_at(supply, i);
        if (treaty->in_force && treaties_spare_sources(supply, treaty->giver, treaty->resource) < 0)
            treaties_end(world, i);
    }
}

void treaties_pay(World *world) {
    const Supply *supply = world->supply;
    for (guint i = 0; i < supply->treaties->len;) {
        const Treaty *treaty = treaty_at(supply, i);
        const int64_t due_g = treaty->in_force ? treaty->price_t * TONNE / 60 : 0;
        if (due_g > 0 && supply->owners[treaty->taker].capital->pooled_g[STORE_METAL] < due_g) {
            treaties_end(world, i);
            continue;
        }
        stores_change(world, &world->colonies[treaty->taker], NULL, STORE_METAL, -due_g);
        stores_change(world, &world->colonies[treaty->giver], NULL, STORE_METAL, due_g);
        i++;
    }
}

static void peace_archive(World *world, Archive *archive) {
    for (size_t side = 0; side < world->side_count; side++) {
        for (size_t other = 0; other < side; other++) {
            bool at_peace = (world->sides[side].at_peace >> other & 1) != 0;
            if (!ARCHIVE_IN(archive, "side.at_peace", at_peace, 0, 1))
                continue;
            world->sides[side].at_peace |= side_set_of(other);
            world->sides[other].at_peace |= side_set_of(side);
        }
    }
}

void treaties_archive(World *world, Archive *archive) {
    peace_archive(world, archive);
    archive_array_length(archive, "supply.treaties", world->supply->treaties, MOST_TREATIES);
    const int64_t last_colony = (int64_t)world->colony_count - 1;
    for (guint i = 0; i < world->supply->treaties->len; i++) {
        Treaty *treaty = treaty_at(world->supply, i);
        ARCHIVE_IN(archive, "treaty.giver", treaty->giver, 0, last_colony);
        ARCHIVE_IN(archive, "treaty.taker", treaty->taker, 0, last_colony);
        ARCHIVE_IN(archive, "treaty.proposer", treaty->proposer, 0, last_colony);
        ARCHIVE_IN(archive, "treaty.is_peace", treaty->is_peace, 0, 1);
        ARCHIVE_IN(archive, "treaty.resource", treaty->resource, 0, RESOURCE_COUNT - 1);
        ARCHIVE_IN(archive, "treaty.price_t", treaty->price_t, 0, MAX_TREATY_PRICE_T);
        ARCHIVE_IN(archive, "treaty.in_force", treaty->in_force, 0, !treaty->is_peace);
    }
    treaties_tally(world);
}
