// Missions written for one test.
#pragma once

#include "missions/pack.h"
#include "tests/support/test.h"

#define SAMPLE_MANIFEST "[mission]\nreferee = Judge\n[player]\nbase = yes\n"
#define SAMPLE_REFEREE "module Judge : Scenario { algorithm Main() { } }\n"

// A path and a text in turn. A manifest and a referee are added where those are left out.
Bundle *sample_files(const char *const *pairs);
#define SAMPLE_FILES(...) sample_files((const char *const[]){__VA_ARGS__, NULL})

Mission *sample_compile(Bundle *files, GError **error);
