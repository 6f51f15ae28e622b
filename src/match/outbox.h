// The payloads made in one tick or frame. Their memory is used again in the next.
#pragma once

#include <span>
#include <vector>

#include "replication/channel.h"
#include "sightline/payload.h"

namespace sightline {

class Outbox {
 public:
  void clear() { count_ = 0; }
  std::span<const Payload> payloads() const { return std::span(payloads_).first(count_); }

  /// Adds a packet: the channel's header, and then whatever `write_body(out, sequence)` writes.
  template <typename WriteBody>
  void add(PlayerId player, Channel& channel, Seconds now, Channel::Chunk carry, const WriteBody& write_body) {
    if (count_ == payloads_.size()) payloads_.emplace_back();
    Payload& payload = payloads_[count_++];
    BitWriter out(payload.data);
    const std::int64_t sequence = channel.write_header(out, now, carry);
    write_body(out, sequence);
    payload.player = player;
    payload.size = out.finish();
  }

  /// Adds a packet with nothing after the header, for acknowledgements and reliable messages.
  void add_bare(PlayerId player, Channel& channel, Seconds now) {
    add(player, channel, now, Channel::Chunk::kIfDue,
        [](BitWriter& out, std::int64_t /*sequence*/) { out.put_flag(false); });
  }

  /// Adds packets for the reliable messages that are still due, up to a limit that sets the rate of a download.
  void flush_reliable(PlayerId player, Channel& channel, Seconds now) {
    constexpr int kMaxPackets = 15;
    for (int i = 0; i < kMaxPackets && channel.has_chunk_due(now); ++i) add_bare(player, channel, now);
  }

 private:
  std::vector<Payload> payloads_;
  std::size_t count_ = 0;
};

}  // namespace sightline
