// A site in each square of a grid that has open land, and roads between neighbours where the land lets them through.
#include "maps/generator/land.h"
#include "maps/generator/steps.h"

enum {
    MOST_SQUARES_ACROSS = 56, // leaves room among the regions for the sites that colonies share
    LEAST_SQUARE = 96 * METRE,
    DETAILED_SQUARE = 200 * METRE, // in larger squares, roads cut through outcrops and ponds instead of avoiding them
    OPEN_DEPTH = -11 * METRE,
    SITE_TRIES = 6,
    ROAD_SAMPLES = 12,
    LEAST_JOINED_SITES = 6, // a smaller pocket of land is not worth a pass
    NO_SITE = -1,
};

typedef struct {
    Draft *draft;
    int32_t across, down;
    Point square;
    bool with_detail;
    int32_t first_site;
    GArray *points;  // Point: the draft's sites, then the candidates
    int32_t *grid;   // the index of each square's point, or NO_SITE
    GArray *open;    // Road
    GArray *blocked; // Road
    int32_t *leader; // of each point's group, by way of others; a leader holds minus the size of its group
} Wilds;

static Point point_of(const Wilds *wilds, int32_t index) {
    return g_array_index(wilds->points, Point, index);
}

static bool is_open(const Wilds *wilds, Point point) {
    return land_obstacle_depth(wilds->draft->plan, point, wilds->with_detail) < OPEN_DEPTH;
}

static int32_t choose_point(Wilds *wilds, int32_t x, int32_t y) {
    for (int try = 0; try < SITE_TRIES; try++) {
        Point point = {x * wilds->square.x, y * wilds->square.y};
        point.x += draft_roll_share(wilds->draft, wilds->square.x, 200, 800);
        point.y += draft_roll_share(wilds->draft, wilds->square.y, 200, 800);
        if (is_open(wilds, point)) {
            g_array_append_val(wilds->points, point);
            return (int32_t)wilds->points->len - 1;
        }
    }
    return NO_SITE;
}

static void survey(Wilds *wilds, int32_t from, int32_t x, int32_t y) {
    if (from == NO_SITE || x < 0 || y < 0 || x >= wilds->across || y >= wilds->down ||
        wilds->grid[y * wilds->across + x] == NO_SITE)
        return;
    const Road road = {(uint16_t)from, (uint16_t)wilds->grid[y * wilds->across + x]};
    const Point start = point_of(wilds, from);
    const Point line = point_sub(point_of(wilds, road.to), start);
    const int32_t samples = wilds->with_detail ? point_length(line) / (8 * METRE) + 1 : ROAD_SAMPLES;
    int32_t sample = 1;
    while (sample < samples && is_open(wilds, point_add(start, point_scale(line, sample, samples))))
        sample++;
    g_array_append_val(sample < samples ? wilds->blocked : wilds->open, road);
}

static void survey_all(Wilds *wilds) {
    for (int32_t y = 0; y < wilds->down; y++) {
        for (int32_t x = 0; x < wilds->across; x++) {
            const int32_t from = wilds->grid[y * wilds->across + x];
            survey(wilds, from, x + 1, y);
            survey(wilds, from, x, y + 1);
            if ((x + y) % 2 == 0) {
                survey(wilds, from, x + 1, y + 1);
                survey(wilds, from, x - 1, y + 1);
            }
        }
    }
    for (int32_t site = 0; site < wilds->first_site; site++) {
        const Point point = point_of(wilds, site);
        const Cell first = {(point.x + wilds->square.x / 2) / wilds->square.x - 1,
                            (point.y + wilds->square.y / 2) / wilds->square.y - 1};
        for (int32_t corner = 0; corner < 4; corner++)
            survey(wilds, site, first.x + corner % 2, first.y + corner / 2);
    }
}

static int32_t leader_of(const Wilds *wilds, int32_t index) {
    while (wilds->leader[index] >= 0)
        index = wilds->leader[index];
    return index;
}

// Joins the groups at the road's ends, if they differ and each has `least_size` points.
static bool join(Wilds *wilds, Road road, int32_t least_size) {
    const int32_t a = leader_of(wilds, road.from);
    const int32_t b = leader_of(wilds, road.to);
    if (a == b || MAX(wilds->leader[a], wilds->leader[b]) > -least_size)
        return false;
    const int32_t larger = wilds->leader[a] <= wilds->leader[b] ? a : b;
    const int32_t smaller = a + b - larger;
    wilds->leader[larger] += wilds->leader[smaller];
    wilds->leader[smaller] = larger;
    return true;
}

static void join_groups(Wilds *wilds) {
    wilds->leader = g_new(int32_t, wilds->points->len);
    for (int32_t i = 0; i < (int32_t)wilds->points->len; i++)
        wilds->leader[i] = i < wilds->first_site ? 0 : -1;
    wilds->leader[0] = -MAX(wilds->first_site, LEAST_JOINED_SITES);
    for (guint i = 0; i < wilds->open->len; i++)
        join(wilds, g_array_index(wilds->open, Road, i), 1);
    for (guint i = 0; i < wilds->blocked->len; i++)
        if (join(wilds, g_array_index(wilds->blocked, Road, i), LEAST_JOINED_SITES))
            g_array_append_val(wilds->open, g_array_index(wilds->blocked, Road, i));
}

// Only what the starts can reach goes into the draft.
static void keep_joined(const Wilds *wilds) {
    g_autofree int32_t *sites = g_new(int32_t, wilds->points->len);
    for (int32_t i = 0; i < (int32_t)wilds->points->len; i++) {
        if (leader_of(wilds, i) != leader_of(wilds, 0))
            sites[i] = NO_SITE;
        else
            sites[i] = i < wilds->first_site ? i : draft_add_site(wilds->draft, point_of(wilds, i), 0);
    }
    for (guint i = 0; i < wilds->open->len; i++) {
        const Road road = g_array_index(wilds->open, Road, i);
        if (sites[road.from] != NO_SITE)
            draft_add_road(wilds->draft, sites[road.from], sites[road.to], 0);
    }
}

void lay_wilds(Draft *draft) {
    const Point size = {draft->plan->spec.width * METRE, draft->plan->spec.height * METRE};
    Wilds wilds = {
        .draft = draft,
        .across = CLAMP(size.x / LEAST_SQUARE, 1, MOST_SQUARES_ACROSS),
        .down = CLAMP(size.y / LEAST_SQUARE, 1, MOST_SQUARES_ACROSS),
        .first_site = (int32_t)draft->sites->len,
        .points = g_array_copy(draft->sites),
        .open = g_array_new(false, false, sizeof(Road)),
        .blocked = g_array_new(false, false, sizeof(Road)),
    };
    wilds.square = (Point){size.x / wilds.across, size.y / wilds.down};
    wilds.with_detail = MAX(wilds.square.x, wilds.square.y) <= DETAILED_SQUARE;
    wilds.grid = g_new(int32_t, (size_t)(wilds.across * wilds.down));
    for (int32_t i = 0; i < wilds.across * wilds.down; i++)
        wilds.grid[i] = choose_point(&wilds, i % wilds.across, i / wilds.across);
    survey_all(&wilds);
    join_groups(&wilds);
    keep_joined(&wilds);
    g_free(wilds.leader);
    g_free(wilds.grid);
    g_array_unref(wilds.blocked);
    g_array_unref(wilds.open);
    g_array_unref(wilds.points);
}
