// A client's part in a match once it has the level: snapshots in, commands out, and a frame to draw.
#pragma once

#include <optional>

#include "match/client/command_clock.h"
#include "match/client/prediction.h"
#include "match/client/view_clock.h"
#include "match/protocol.h"
#include "replication/snapshot_reader.h"
#include "sightline/client.h"

namespace sightline {

class Session {
 public:
  Session(const Welcome& welcome, Movement movement);

  /// Returns false if the part could not be used, and so must not be acknowledged.
  bool read_snapshot(BitReader& in, Seconds now, Seconds round_trip, ClientStats& stats);

  /// Returns the packet to send, if any command fell due.
  std::optional<CommandPacket> update(const Input& input, Seconds now, Frame& frame);

  bool synchronized() const { return command_clock_.synchronized(); }

 private:
  double in_ticks(Seconds time) const { return time.count() * tick_rate_; }
  void latch(const Input& input, const Frame& frame);
  int make_commands(const Input& input, Tick due);
  CommandPacket pack(int new_commands) const;
  void draw(Frame& frame, double local);

  int tick_rate_;
  SnapshotReader snapshots_;
  CommandClock command_clock_;
  ViewClock view_clock_;
  /// Held here until the first snapshot gives the prediction a tick to start from.
  std::optional<Movement> movement_;
  std::optional<Prediction> prediction_;
  std::optional<Tick> newest_report_;
  Tick newest_arrived_;
  /// Presses made between two commands, which would be lost at a high frame rate.
  PlayerCommand latched_;
  bool was_firing_ = false;
  float eye_fraction_ = 0;
};

}  // namespace sightline
