// Messages as expressions: SERVER_MESSAGE(CHAT, .chat = &line).
#pragma once

#include "common/base/limits.h"
#include "protocol/codec/message.h"
#include "protocol/schema/wire.pb-c.h"

// The largest messages. An upload is a zip made by a session, of a colony within its limits.
enum {
    MAX_COMMAND_BYTES = 512 << 10,
    MAX_UPLOAD_BYTES = MAX_COLONY_BYTES + (2 << 20),
    MAX_TRANSFER_BYTES = 200 << 20, // a save, to or from a private server
    ENVELOPE_BYTES = 64,
};

// The first initialiser of a message, for use before designated ones: {MESSAGE_OF(pace), .paused = true}.
#define MESSAGE_OF(type) .base = PROTOBUF_C_MESSAGE_INIT(&m44__##type##__descriptor)

#define EMPTY_MESSAGE (&(M44__Empty){MESSAGE_OF(empty)})

// A command that starts an algorithm of the army's, with no arguments.
#define ARMY_ORDER(algorithm)                                                                                \
    (&(M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER, .has_army = true, .army = true, \
                     .has_name = true, .name = field_of_text(algorithm)})

// These two give packed bytes, which the caller releases.
#define SERVER_MESSAGE(BODY, member) \
    message_pack(                    \
        &(M44__ServerMessage){MESSAGE_OF(server_message), .body_case = M44__SERVER_MESSAGE__BODY_##BODY, member}.base)

#define CLIENT_MESSAGE(BODY, member) \
    message_pack(                    \
        &(M44__ClientMessage){MESSAGE_OF(client_message), .body_case = M44__CLIENT_MESSAGE__BODY_##BODY, member}.base)

// `reason` is one fixed sentence, marked with N_(); `detail` may be empty, and is cut if it is very long.
GBytes *refusal_pack(const char *reason, const char *detail);
GBytes *goodbye_pack(const char *reason, const char *detail);
