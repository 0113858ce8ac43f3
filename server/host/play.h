// A room's match, from the network thread's side: starting it, feeding it commands, and passing on what it reports.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/state.h"

// For a room that is starting. Takes the match, if there is one; otherwise its runner makes it from the set-up.
void play_launch(Server *server, HostedRoom *hosted, const MatchSetup *setup, Match *match);

// For a client who is in a room.
bool play_start(Server *server, Client *client, GError **error);
bool play_set_pace(Server *server, Client *client, const M44__Pace *pace, GError **error);
// After the Room's pace has changed.
void play_follow_pace(Server *server, HostedRoom *hosted);

// These take any client. Those of another epoch, and repeats, are passed over.
void play_command(Client *client, const M44__NumberedCommand *command);
void play_input(Client *client, const M44__Input *input);
