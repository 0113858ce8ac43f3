// How parts are named and described. The texts are translated, and last for the pass.
#pragma once

#include "client/screens/arena/model/refit.h"
#include "client/ui/ui.h"

const char *part_name(const Part *part);
const char *socket_title(Ui *ui, Socket socket);
// What the choice of such a part is about.
const char *part_kind_help(PartKind kind);

// Its chief figure, in a few words; and the rest, in a line or two.
const char *part_headline(Ui *ui, PartKind kind, const Part *part);
const char *part_details(Ui *ui, PartKind kind, const Part *part, const Parts *parts);
