// Sites, rare deposits and treaties, as records.
#include "server/match/viewer_state.h"
#include "server/sim/diplomacy.h"
#include "server/sim/supply.h"
#include "server/sim/unit.h"

// A spectator knows units by their serials.
static int32_t shown_id(const Viewer *viewer, size_t colony, ObjectId id) {
    if (id == 0 || !viewer_is_spectator(viewer))
        return (int32_t)id;
    return (int32_t)unit_serial(world_unit(viewer->world, world_side_of(viewer->world, colony), id));
}

static void show_station(Viewer *viewer, size_t colony, const StationStatus *station) {
    const StationRecord record = {
        .id = (uint32_t)shown_id(viewer, colony, station->id),
        .colony = (int32_t)colony,
        .place = station->standing ? station->place : (Point){0},
        .flags = (station->is_site ? STATION_SITE : 0) | (station->is_capital ? STATION_CAPITAL : 0) |
                 (station->coastal ? STATION_COASTAL : 0) | (station->standing ? STATION_STANDING : 0),
        .site = shown_id(viewer, colony, station->site),
        .network = shown_id(viewer, colony, station->network),
        .land_network = shown_id(viewer, colony, station->land_network),
        .connection = (int32_t)station->connection,
        .causes = (int32_t)station->causes,
        .metal_t = viewer_tonnes(station->metal_g),
        .concentrate_t = viewer_tonnes(station->concentrate_g),
        .resources = (int32_t)station->resources,
        .sources = (int32_t)station->sources,
        .sea_yield = viewer_tonnes(station->sea_yield_g * 60 * GAUGE_UNIT),
        .harbour = (int32_t)station->harbour,
        .airfield = (int32_t)station->airfield,
        .beacon = (int32_t)station->beacon,
        .harbour_unit = shown_id(viewer, colony, station->harbour_unit),
    };
    sender_show(viewer->sender, RECORD_STATION, &record, URGENCY_ON_SCREEN);
}

static void show_foreign_site(Viewer *viewer, ObjectId id, size_t colony, Point place) {
    const StationRecord record = {id, (int32_t)colony, place, .flags = STATION_SITE | STATION_STANDING};
    sender_show(viewer->sender, RECORD_STATION, &record, URGENCY_OFF_SCREEN);
}

static void show_stations(Viewer *viewer, size_t colony) {
    const bool is_own = viewer_is_spectator(viewer) || colony == viewer->slot;
    if (!is_own && world_side_of(viewer->world, colony) != viewer->side)
        return;
    for (size_t i = 0; i < world_station_count(viewer->world, colony); i++) {
        const StationStatus station = world_station_at(viewer->world, colony, i);
        if (is_own)
            show_station(viewer, colony, &station);
        else if (station.is_site)
            show_foreign_site(viewer, station.id, colony, station.place);
    }
}

static void show_sighted_sites(Viewer *viewer) {
    for (size_t i = 0; i < world_contact_count(viewer->world, viewer->side, CONTACT_ENEMY); i++) {
        const Contact contact = world_contact_at(viewer->world, viewer->side, CONTACT_ENEMY, i);
        if (world_contact_is_site(viewer->world, &contact))
            show_foreign_site(viewer, contact.id, contact.colony, contact.position);
    }
}

static void show_rare_deposits(Viewer *viewer) {
    for (size_t i = 0; i < world_rare_deposit_count(viewer->world); i++) {
        KnownRareDeposit deposit;
        if (!world_rare_deposit(viewer->world, viewer_is_spectator(viewer) ? ALL_SEEING : viewer->slot, i, &deposit))
            continue;
        if (deposit.site == 0 && !viewer_knows_land(viewer, deposit.place))
            continue;
        const RareDepositRecord record = {
            .id = (uint32_t)i + 1,
            .place = deposit.place,
            .resource = (int32_t)deposit.resource,
            .flags = (deposit.at_sea ? RARE_AT_SEA : 0) | (deposit.site != 0 ? RARE_CLAIMED : 0) |
                     (deposit.joined ? RARE_JOINED : 0) | (deposit.counts ? RARE_COUNTS : 0),
            .site = shown_id(viewer, (size_t)deposit.colony, deposit.site),
        };
        sender_show(viewer->sender, RECORD_RARE_DEPOSIT, &record, URGENCY_OFF_SCREEN);
    }
}

static void show_treaties(Viewer *viewer, size_t colony) {
    g_autoptr(GArray) treaties = g_array_new(FALSE, FALSE, sizeof(Treaty));
    world_treaties(viewer->world, colony, treaties);
    for (guint i = 0; i < treaties->len; i++) {
        const Treaty *treaty = &g_array_index(treaties, Treaty, i);
        const TreatyRecord record = {
            .id = treaty_id(treaty),
            .giver = treaty->giver,
            .taker = treaty->taker,
            .proposer = treaty->proposer,
            .is_peace = treaty->is_peace,
            .resource = (int32_t)treaty->resource,
            .price_t = treaty->price_t,
            .in_force = treaty->in_force,
            .has_route = world_trade_route(viewer->world, treaty->giver, treaty->taker),
        };
        sender_show(viewer->sender, RECORD_TREATY, &record, URGENCY_ON_SCREEN);
    }
}

void viewer_show_supply(Viewer *viewer) {
    for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++) {
        show_stations(viewer, colony);
        if (viewer_is_spectator(viewer) || colony == viewer->slot)
            show_treaties(viewer, colony);
    }
    show_sighted_sites(viewer);
    show_rare_deposits(viewer);
}

void viewer_add_relations(const Viewer *viewer, ColonyRecord *record) {
    const World *world = viewer->world;
    record->water_rights = world_water_rights(world, record->id);
    for (size_t other = 0; other < world_colony_count(world); other++) {
        if (world_side_of(world, other) != world_side_of(world, record->id))
            record->at_peace |= world_at_peace(world, record->id, other) << other;
        if (other != record->id)
            record->trade_routes |= world_trade_route(world, record->id, other) << other;
    }
}
