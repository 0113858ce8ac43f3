// A machine's logic as the Mirror source that it compiles to, and the ways from there into a colony.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"

typedef struct CodePage CodePage;

// The hangar must outlive it.
CodePage *code_page_new(App *app, const Hangar *hangar);
void code_page_free(CodePage *page);

// Fills a row.
void code_page_build(CodePage *page, const Machine *machine);
