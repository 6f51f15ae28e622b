// The server time at which to draw the others: far enough in the past that the next snapshot has usually arrived.
#pragma once

#include <optional>

#include "match/client/steered_clock.h"
#include "match/recent_samples.h"
#include "replication/ring.h"
#include "sightline/types.h"

namespace sightline {

/// All times are in ticks.
class ViewClock {
 public:
  explicit ViewClock(int tick_rate);

  /// `trail` is how far behind this snapshot the server has allowed for us to draw.
  void note_snapshot(Tick tick, int trail, double local);

  /// Call once a frame, after a snapshot has arrived. The moment never goes back, never passes the newest snapshot and
  /// is never behind its trail, which is what lets the server know all that can be drawn from a snapshot.
  Moment advance(double local);

  std::optional<Tick> newest() const { return newest_; }
  /// How far behind the soonest that snapshots arrive the clock is running.
  double delay() const { return newest_ ? arrivals_.quantile(0.99) - clock_.offset() : 0; }
  /// The trail that this link needs.
  int wanted_trail() const;

 private:
  double aim() const;

  int tick_rate_;
  SteeredClock clock_;
  std::optional<double> last_local_;
  double time_ = 0;
  std::optional<Tick> newest_;
  Ring<bool, 64> received_;
  /// Offsets from the local clock: of each snapshot as it arrived, and of the newest one just before that.
  RecentSamples<double> arrivals_;
  RecentSamples<double> shortfalls_;
};

}  // namespace sightline
