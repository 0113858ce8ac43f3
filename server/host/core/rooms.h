// The server's rooms and who is in them. The lobby's Room has the rules; this keeps clients and runners in step with
// it.
#pragma once

#include "server/host/core/state.h"

// Closed rooms are found too, until they are removed.
HostedRoom *rooms_find(const Server *server, uint32_t id);
// The room that keeps a slot for this player, or NULL.
HostedRoom *rooms_awaiting(const Server *server, PlayerId player);

// An empty room, which its maker must then enter or close.
HostedRoom *rooms_add(Server *server, const Client *maker, const char *name, const RoomOptions *options,
                      GError **error);
// The same for a room that exists already. It keeps its number, unless that is 0 or taken.
HostedRoom *rooms_adopt(Server *server, const Room *room);
RoomLimits rooms_limits(const Server *server);
size_t rooms_in_matches(const Server *server);
// Both take NULL, for none.
RoomMission rooms_summarise_mission(const Mission *mission);
void rooms_hold_mission(HostedRoom *hosted, Mission *mission);
void rooms_free_room(HostedRoom *hosted);

// Puts everybody out with this reason, and stops the match. The room may be gone on return.
void rooms_close(Server *server, HostedRoom *hosted, const char *reason);
// After any change: tells the members and the runner, or closes the room if it is deserted. The room may be gone on
// return.
void rooms_changed(Server *server, HostedRoom *hosted);

// For a client whom the Room has just taken in.
void rooms_admit(Server *server, HostedRoom *hosted, Client *client, ChatKind announcement);
// Starts the client's view of the room's running match, if there is one and it is not watching an encore.
void rooms_attach_view(Server *server, Client *client);
// For a client whom the Room has just let go.
void rooms_show_out(Server *server, Client *client);

// These do nothing to a client who is in no room.
void rooms_leave(Server *server, Client *client);
void rooms_drop(Server *server, Client *client);

void rooms_send_list(const Server *server, Client *client);
// Sends the list if it has changed and chat that is due, ends pauses that are over, and closes matches whose players
// have not come back.
void rooms_maintain(Server *server, int64_t now_us);

// To the members who are not watching an encore. Takes the message.
void rooms_update(const HostedRoom *hosted, GBytes *message);
// To the members, or with a sender only to their team. Takes the message.
void rooms_broadcast(const HostedRoom *hosted, const Client *team_of, GBytes *message);
