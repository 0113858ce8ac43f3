#include "common/base/random.h"
#include "protocol/channel/cipher.h"
#include "tests/support/test.h"

enum { PLAIN_BYTES = 8 };

typedef struct {
    uint8_t bytes[PLAIN_BYTES + CIPHER_OVERHEAD_BYTES];
} Packet;

static const uint8_t PLAIN[PLAIN_BYTES] = "a secret";
static const Cipher SENDER = {.send_key = {1}, .receive_key = {2}};
static const Cipher RECEIVER = {.send_key = {2}, .receive_key = {1}};

static Packet seal(Cipher *cipher, Lane lane) {
    Packet packet;
    cipher_seal(cipher, lane, PLAIN, sizeof PLAIN, packet.bytes);
    return packet;
}

static bool opens(Cipher *cipher, Lane lane, Packet packet) {
    uint8_t plain[PLAIN_BYTES];
    const bool opened = cipher_open(cipher, lane, packet.bytes, sizeof packet.bytes, plain);
    ck_assert(!opened || memcmp(plain, PLAIN, sizeof plain) == 0);
    return opened;
}

TEST_LOOP(any_changed_bit_is_refused_and_spoils_nothing, LANE_COUNT) {
    Cipher sender = SENDER, receiver = RECEIVER;
    const Packet packet = seal(&sender, (Lane)run);
    ck_assert_ptr_null(memmem(packet.bytes, sizeof packet.bytes, PLAIN, sizeof PLAIN));
    for (size_t bit = 0; bit < 8 * sizeof packet.bytes; bit++) {
        Packet garbled = packet;
        garbled.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        ck_assert(!opens(&receiver, (Lane)run, garbled));
    }
    ck_assert(opens(&receiver, (Lane)run, packet));
}

TEST(a_packet_cannot_be_reflected_or_moved_to_the_other_lane) {
    Cipher sender = SENDER, receiver = RECEIVER;
    const Packet packet = seal(&sender, LANE_RELIABLE);
    ck_assert(!opens(&sender, LANE_RELIABLE, packet));
    ck_assert(!opens(&receiver, LANE_UNRELIABLE, packet));
}

TEST(the_reliable_lane_takes_only_the_next_packet) {
    Cipher sender = SENDER, receiver = RECEIVER;
    const Packet first = seal(&sender, LANE_RELIABLE);
    const Packet second = seal(&sender, LANE_RELIABLE);
    ck_assert(!opens(&receiver, LANE_RELIABLE, second));
    ck_assert(opens(&receiver, LANE_RELIABLE, first));
    ck_assert(!opens(&receiver, LANE_RELIABLE, first));
    ck_assert(opens(&receiver, LANE_RELIABLE, second));
}

TEST_LOOP(a_datagram_opens_once_and_only_within_the_window, 4) {
    enum { COUNT = 1000 };
    Cipher sender = SENDER, receiver = RECEIVER;
    Packet packets[COUNT];
    for (int i = 0; i < COUNT; i++)
        packets[i] = seal(&sender, LANE_UNRELIABLE);
    bool opened[COUNT] = {false};
    Random random = {(uint64_t)run};
    for (int newest = -1, step = 0; step < 2 * COUNT; step++) {
        const int ahead = random_below(&random, 200) == 0 ? 2 * REPLAY_WINDOW : 8;
        const int drawn = newest + random_between(&random, -2 * REPLAY_WINDOW, ahead);
        const int index = CLAMP(drawn, 0, COUNT - 1);
        const bool expected = !opened[index] && newest - index < REPLAY_WINDOW;
        ck_assert(opens(&receiver, LANE_UNRELIABLE, packets[index]) == expected);
        opened[index] = opened[index] || expected;
        newest = MAX(newest, index);
    }
}
