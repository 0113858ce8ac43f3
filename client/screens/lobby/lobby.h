// The state that the lobby's panels share.
#pragma once

#include "client/screens/arena/lineup.h"
#include "client/screens/colony_picker.h"
#include "client/screens/connection.h"
#include "client/screens/sector_picture.h"

typedef struct {
    App *app;
    const RoomState *room; // these three are renewed for each pass
    bool is_host;
    bool may_edit; // the player is the host, and no match is starting

    // The host's changes show here at once, without waiting for the server.
    RoomOptions options;

    SectorPicture *picture;
    int picture_px; // the longer side that there is room for
    GString *sector_text, *width_text, *height_text, *chat_text, *password;
    bool asks_size, asks_password;
    ColonyPicker *picker;                // while its dialog is open
    GPtrArray *packs;                    // likewise, of Pack
    char *mission_title, *mission_label; // as the server last named it, and in the player's language
    Lineup *lineup;                      // in an arena room; otherwise NULL
} Lobby;

void sector_panel_build(Lobby *lobby);
void colonies_panel_build(Lobby *lobby);
void rules_panel_build(Lobby *lobby);
void chat_panel_build(Lobby *lobby);
void lobby_mission_panel_build(Lobby *lobby);
void lobby_mission_dialog_build(Lobby *lobby);
void arena_sides_build(Lobby *lobby);
void arena_rules_build(Lobby *lobby);

// Parts of the colonies' panel that an arena room has too.
void slot_readiness_build(const Lobby *lobby, const Slot *slot);
void slot_removal_build(const Lobby *lobby, const Slot *slot);
void spectators_build(const Lobby *lobby);
