#include "server/behaviour/api/natives.h"
#include "server/behaviour/values.h"
#include "server/sim/knowledge.h"

void contact_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const ObjectId id = values_id(call->arguments->handle);
    Contact contact;
    const bool known = world_contact(runtime->world, runtime->side, id, &contact);
    if (!known) {
        const Remains remains = remains_find(runtime->remains, id);
        contact = (Contact){.position = remains.position, .seen_tick = remains.seen_tick};
    }
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_CONTACT_ID:
    case API_WRECK_ID:
        result->integer = id;
        break;
    case API_CONTACT_POSITION:
    case API_WRECK_POSITION:
        values_set_point(result, contact.position);
        break;
    case API_CONTACT_MASS:
    case API_WRECK_MASS:
        result->number = in_tonnes(contact.mass_g);
        break;
    case API_CONTACT_KNOWN:
    case API_WRECK_KNOWN:
        result->integer = known;
        break;
    case API_CONTACT_VELOCITY:
        values_set_velocity(result, contact.velocity);
        break;
    case API_CONTACT_RADIUS:
        result->number = in_metres(contact.radius);
        break;
    case API_CONTACT_ARMOUR:
        result->number = in_megajoules(contact.armour_j);
        break;
    case API_CONTACT_SHIELD:
        result->number = in_megajoules(contact.shield_j);
        break;
    case API_CONTACT_VISIBLE:
        result->integer = contact.visible;
        break;
    case API_CONTACT_SEEN_AT:
        result->number = in_seconds(contact.seen_tick);
        break;
    case API_CONTACT_FLYING:
        result->integer = contact.flying;
        break;
    case API_CONTACT_ARMED:
        result->integer = (contact.blocks & BLOCK_SET_WEAPONS) != 0;
        break;
    case API_CONTACT_HAS:
        result->integer = block_set_has(contact.blocks, (BlockKind)call->arguments[1].integer);
        break;
    default:
        g_assert_not_reached();
    }
}

void deposit_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const uint64_t index = call->arguments->handle - 1;
    if (index >= world_deposit_count(runtime->world, runtime->side))
        return;
    const KnownDeposit deposit = world_deposit_at(runtime->world, runtime->side, index);
    if (call->api_id == API_DEPOSIT_POSITION)
        values_set_point(call->result, deposit.centre);
    else if (call->api_id == API_DEPOSIT_RADIUS)
        call->result->number = deposit.radius_m;
    else
        call->result->number = in_tonnes(world_deposit_ore_g(runtime->world, runtime->side, index));
}
