#include "protocol/codec/envelope.h"

#include <string.h>

enum { MAX_DETAIL_BYTES = 32 << 10 };

static M44__Refusal refusal_of(const char *reason, const char *detail) {
    return (M44__Refusal){MESSAGE_OF(refusal), .reason = field_of_text(reason), .has_detail = *detail != '\0',
                          .detail = field_of(detail, strnlen(detail, MAX_DETAIL_BYTES))};
}

GBytes *refusal_pack(const char *reason, const char *detail) {
    M44__Refusal refusal = refusal_of(reason, detail);
    return SERVER_MESSAGE(REFUSAL, .refusal = &refusal);
}

GBytes *goodbye_pack(const char *reason, const char *detail) {
    M44__Refusal refusal = refusal_of(reason, detail);
    return SERVER_MESSAGE(GOODBYE, .goodbye = &refusal);
}
