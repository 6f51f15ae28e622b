// Decides which of a player's commands run on each tick.
//
// A command names its tick and never runs before it, so no client gets more time than has passed. One that is late is
// waited for, up to the credit; after that a stand-in takes its place, so no client gets less.
#pragma once

#include <optional>

#include "match/command_packet.h"
#include "replication/ring.h"

namespace sightline {

class CommandQueue {
 public:
  CommandQueue(Tick now, int credit) : last_run_(now), credit_(credit) {}

  /// Keeps the first version of each command that has not run yet and is not absurdly early. Returns false if
  /// one differs from a version that came before.
  bool add(const CommandPacket& packet, Tick now) {
    bool consistent = true;
    for (int i = 0; i < packet.count; ++i) {
      const Tick tick = packet.newest_command - i;
      if (const PlayerCommand* known = waiting_.find(tick.count)) {
        consistent &= *known == packet.commands[i];
      } else if (tick > last_run_ && tick - last_run_ < kCapacity) {
        waiting_.claim(tick.count) = packet.commands[i];
      }
    }
    if (packet.newest_command - now < kMaxReported) {
      newest_ = std::max(newest_.value_or(packet.newest_command), packet.newest_command);
    }
    return consistent;
  }

  /// The next command to run, until there are no more for this tick.
  const PlayerCommand* next(Tick now) {
    if (last_run_ >= now) return nullptr;
    const PlayerCommand* waiting = waiting_.find(last_run_.count + 1);
    if (waiting == nullptr && now - last_run_ <= credit_) return nullptr;
    stood_in_ = waiting == nullptr;
    current_ = waiting != nullptr ? *waiting : current_.stand_in();
    ++last_run_;
    return &current_;
  }

  Tick last_run() const { return last_run_; }
  /// Whether that was a stand-in.
  bool stood_in() const { return stood_in_; }
  /// The newest command that has arrived, even if too late or too early to run. The client sets its clock by it.
  std::optional<Tick> newest() const { return newest_; }

 private:
  static constexpr std::int64_t kCapacity = 128;
  static constexpr std::int64_t kMaxReported = 1024;

  Tick last_run_;
  int credit_;
  PlayerCommand current_;
  bool stood_in_ = false;
  std::optional<Tick> newest_;
  Ring<PlayerCommand, kCapacity> waiting_;
};

}  // namespace sightline
