// All the segments from one region to another.
#pragma once

#include <array>

#include "sightline/geometry.h"

namespace sightline {

/// At the fraction t of its way, each such segment is inside (1 - t) from + t to. That can touch a portal only
/// when each of its ten sides is on the right side of the portal's opposite one, and each side moves linearly, so each
/// is one bound on t.
struct Shaft {
  struct Side {
    float start = 0;
    /// Of how far the side moves.
    float inverse = 0;
    /// Added to the time at which the side passes the portal's. One is zero, and the other puts it out of the running.
    float as_earliest = 0;
    float as_latest = 0;
  };

  Shaft(const Reach& from, const Reach& to) {
    for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
      low[axis] = side(from.min[axis], to.min[axis], -1);
      high[axis] = side(from.max[axis], to.max[axis], 1);
    }
  }

  /// Each low side is tested against portals' max, and each high side against their min.
  std::array<Side, Reach::kAxes> low;
  std::array<Side, Reach::kAxes> high;

 private:
  static Side side(float start, float end, float outward) {
    constexpr float kLeastTravel = 1e-4F;
    constexpr float kNever = 1e30F;
    // A side that stays still is made to creep outward, which only widens the shaft.
    const float travel = std::abs(end - start) < kLeastTravel ? outward * kLeastTravel : end - start;
    const bool opens = travel * outward > 0;
    return {start, 1 / travel, opens ? 0 : -kNever, opens ? kNever : 0};
  }
};

}  // namespace sightline
