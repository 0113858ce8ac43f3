#include "protocol/session/outbox.h"

#include "protocol/channel/link.h"
#include "protocol/codec/message.h"

uint32_t outbox_add(Outbox *outbox, GBytes *command) {
    g_queue_push_tail(&outbox->commands, command);
    return outbox->done + outbox->commands.length;
}

void outbox_acknowledge(Outbox *outbox, uint32_t done) {
    for (; outbox->done < done && outbox->commands.length > 0; outbox->done++)
        g_bytes_unref(g_queue_pop_head(&outbox->commands));
}

void outbox_reset(Outbox *outbox) {
    g_queue_clear_full(&outbox->commands, (GDestroyNotify)g_bytes_unref);
    outbox->done = 0;
}

void outbox_fill(const Outbox *outbox, M44__Input *input, ProtobufCBinaryData fields[MAX_REPEATED_COMMANDS]) {
    input->first_number = outbox->done + 1;
    input->commands = fields;
    input->n_commands = 0;
    for (const GList *node = outbox->commands.head; node && input->n_commands < MAX_REPEATED_COMMANDS;
         node = node->next) {
        fields[input->n_commands++] = field_of_bytes(node->data);
        if (m44__input__get_packed_size(input) > MAX_DATAGRAM_BYTES) {
            input->n_commands--;
            return;
        }
    }
}
