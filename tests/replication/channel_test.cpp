#include <set>

#include "match/outbox.h"
#include "tests/support/common.h"
#include "transport/simulated_link.h"

namespace sightline {
namespace {

struct End {
  explicit End(std::uint64_t seed) : link({Milliseconds{100}, Milliseconds{60}, 0.2, 0.1, 0.1}, seed) {}

  void send(Seconds now) {
    outbox.clear();
    outbox.add_bare({}, channel, now);
    outbox.flush_reliable({}, channel, now);
    for (const Payload& payload : outbox.payloads()) link.send(payload.bytes(), now);
  }

  void receive_from(End& other, Seconds now) {
    while (const auto arrival = other.link.receive(now)) {
      BitReader in(arrival->bytes);
      Channel::Header header;
      if (!channel.read_header(in, header)) continue;
      EXPECT_TRUE(received.insert(header.sequence).second);
      for (const std::int64_t sequence : channel.accept(header, now)) EXPECT_TRUE(other.received.contains(sequence));
      while (const auto message = channel.incoming().take())
        messages.emplace_back(message->body.begin(), message->body.end());
    }
  }

  Channel channel;
  Outbox outbox;
  SimulatedLink link;
  std::set<std::int64_t> received;
  std::vector<std::vector<std::uint8_t>> messages;
};

}  // namespace

// Long enough for the 16-bit packet and chunk numbers to wrap.
TEST(Channel, DeliversEveryMessageOnceAndInOrderOverABadLink) {
  Random random(1);
  End a(1);
  End b(2);
  std::vector<std::vector<std::uint8_t>> sent;
  for (int tick = 0; tick < 70500; ++tick) {
    if (tick < 70000) {
      sent.push_back(random_bytes(tick % 5000 == 0 ? kMaxMessageSize : random.below(20), random));
      ASSERT_TRUE(a.channel.outgoing().send(0, sent.back()));
    }
    const Seconds now{tick / 60.0};
    a.send(now);
    b.send(now);
    a.receive_from(b, now);
    b.receive_from(a, now);
  }
  EXPECT_TRUE(b.messages == sent);
  EXPECT_NEAR(must(a.channel.round_trip()).count(), 0.11, 0.04);
}

TEST(Channel, RefusesToQueueWithoutBound) {
  ReliableSender sender;
  EXPECT_FALSE(sender.send(0, std::vector<std::uint8_t>(kMaxMessageSize + 1)));
  const std::vector<std::uint8_t> message(60000);
  int queued = 0;
  while (queued < 100 && sender.send(0, message)) ++queued;
  EXPECT_EQ(queued, 17);
}

}  // namespace sightline
