// A* from gate to gate, over tiles' ready-made legs.
#pragma once

#include "server/nav/crossings.h"

typedef struct Search Search;

typedef enum {
    SEARCH_FOUND,
    SEARCH_EXHAUSTED, // there is no way
    SEARCH_CUT_SHORT, // the limit came first
} SearchOutcome;

typedef struct {
    SearchOutcome outcome;
    int32_t nodes; // the work done, the same whether or not the chart had been drawn
} SearchResult;

Search *search_new(void);
void search_free(Search *search);

// `start` must be open. `goal` must be in the sector.
SearchResult search_run(Search *search, Chart *chart, Cell start, Cell goal, int32_t node_limit);
// Replaces `corners`, an array of Corner, with the last search's way from its start to its goal; if it found none,
// to the nearest place that it came to.
void search_trace(Search *search, GArray *corners);

// Gates are too far apart for a short way, which is better found by one wave over the cells round its ends. Returns
// whether it has found one that is worth having, and if so leaves it in `corners`. `start` must be open.
bool search_nearby(Search *search, Chart *chart, Cell start, Cell goal, GArray *corners);

enum { SEARCH_WAVE_NODES = 8 }; // a wave takes about as long as this many nodes
