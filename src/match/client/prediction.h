// The client's own body: run ahead of the server, and rolled back and replayed when the server disagrees.
#pragma once

#include <optional>

#include "match/command_packet.h"
#include "match/quantize.h"
#include "replication/ring.h"

namespace sightline {

class Prediction {
 public:
  /// Commands further than this from the last one confirmed are forgotten.
  static constexpr std::int64_t kHistory = 256;

  /// The first command will be for the tick after `start`.
  Prediction(Movement movement, Tick start);

  /// Runs the command for the tick after newest().
  void run(const PlayerCommand& command);

  /// Leaves out the commands up to `tick`, for which the server will run stand-ins.
  void skip_to(Tick tick);

  /// Takes the server's word for the state after command `tick`. Returns true if that was mispredicted.
  bool reconcile(Tick tick, const OwnerReport& report);

  Tick newest() const { return newest_; }
  /// Null if it was skipped or is forgotten.
  const PlayerCommand* command(Tick tick) const;
  const std::optional<Character>& character() const { return character_; }
  std::uint32_t life() const { return life_; }

  /// The eye at this fraction of the way through the newest command. The character must be alive.
  Vec3 eye(float fraction) const { return lerp(previous_eye_, character_->eye(), fraction); }

 private:
  struct Entry {
    PlayerCommand command;
    bool skipped = false;
    std::optional<Character> result;
  };

  void step(Entry& entry);

  Movement movement_;
  Tick newest_;
  Ring<Entry, kHistory> history_;
  std::optional<Character> character_;
  Vec3 previous_eye_;
  std::uint32_t life_ = 0;
};

}  // namespace sightline
