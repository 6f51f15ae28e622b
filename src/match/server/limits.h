// The server's settings that are times, as whole ticks.
#pragma once

#include <cmath>

#include "sightline/server.h"

namespace sightline {

struct TickLimits {
  explicit TickLimits(const ServerSettings& settings)
      : rate(settings.movement.tick_rate),
        horizon(ticks(settings.max_horizon)),
        lost_snapshots(settings.lost_snapshots),
        trail(ticks(settings.max_interpolation)),
        rewind(ticks(settings.max_rewind)),
        credit(ticks(settings.command_credit)) {}

  int ticks(Seconds time) const { return static_cast<int>(std::floor(time.count() * rate + 1e-6)); }
  Seconds time(std::int64_t ticks) const { return Seconds{static_cast<double>(ticks) / rate}; }

  int rate;
  int horizon;
  int lost_snapshots;
  int trail;
  int rewind;
  int credit;
};

}  // namespace sightline
