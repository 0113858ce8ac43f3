// The colours, icons and tags by which the parts of the supply interface show the same things alike.
#pragma once

#include "client/screens/match/control/network.h"
#include "client/screens/match/hud/hud.h"

Colour colour_of_link(SiteLink link);
Icon icon_of_link(SiteLink link);
Icon icon_of_resource(RareResource resource);

// "Harbour 12", or just "Unit" if it is unknown.
const char *unit_title(const Hud *hud, uint32_t unit);

// An icon for each resource, lit if the station's network has it, and explained on hover. `station` may be NULL.
void build_resource_icons(Hud *hud, const StationRecord *station);

// A tooltip's paragraph.
void build_remark(Ui *ui, const char *text, Colour colour);

// A label over the battlefield, whose middle is at that pixel. `detail` may be empty.
void draw_tag(Hud *hud, Vec2 centre, Icon icon, Colour colour, const char *title, const char *detail);

// A line on the ground, the short way round. `dash` is in pixels, and 0 for an unbroken line.
void draw_ground_line(Hud *hud, WorldPoint from, WorldPoint to, float width, float dash, Colour colour);
