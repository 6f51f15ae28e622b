#include "sight/settings.h"

#include "geometry/limit.h"

namespace sightline {

std::optional<Error> check(const SightSettings& settings) {
  constexpr double kMaxIds = 1 << 16;
  const RaySettings& rays = settings.rays;
  return first_broken(
      "the sight setting",
      {{"max_viewers", static_cast<double>(settings.max_viewers), 0, kMaxIds},
       {"max_targets", static_cast<double>(settings.max_targets), 0, kMaxIds},
       {"max_viewers times max_targets", static_cast<double>(settings.max_viewers) * settings.max_targets, 0, 1 << 27},
       {"hold", Milliseconds(hold_of(settings)).count(), 0, 60000},
       {"radius", settings.radius.value_or(1), 0, 1e6},
       {"rays.body_height", rays.body_height, 0.01, 1000},
       {"grid_cell", grid_cell_of(settings), 0.001, 1e6},
       {"rays.peek", rays.peek, 0, 1000},
       {"rays.moving_speed", rays.moving_speed, 0, 1e6},
       {"rays.max_speed", rays.max_speed, 0, 1e6},
       {"rays.lookahead_margin", rays.lookahead_margin.count(), 0, 60000},
       {"rays.max_lookahead", rays.max_lookahead.count(), 0, 60000}});
}

}  // namespace sightline
