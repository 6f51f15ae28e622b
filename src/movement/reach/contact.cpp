#include "movement/reach/contact.h"

namespace sightline {
namespace {

// Any slanted solid may stop a body, since a move across many of them can run out of contacts.
Deflection deflection_by_facets(const Surroundings::Nearby& solid, const Limits& swept, const Altitudes& altitudes,
                                const Rules& rules) {
  bool turns = false;
  bool launches = false;
  for (const auto& [normal, offset] : solid.facets) {
    // The body's least and greatest distance in front of the facet.
    const float now = -dot(normal, solid.center) - (std::abs(normal.x) + std::abs(normal.z)) * rules.width / 2 - offset;
    const auto [away, towards] = limits_along(swept, normal);
    const float up = most(normal.y, 0);
    const float down = least(normal.y, 0);
    if (now - towards + up * altitudes.lowest + down * (altitudes.highest + rules.height) > kTouch)
      return Deflection::kNone;
    const bool in_front =
        now + away + up * altitudes.highest + down * (altitudes.lowest + rules.crouched_height) >= -kTouch;
    const bool is_wall = in_front & !rules.is_ground(normal);
    launches |= is_wall & (normal.y > 0);
    turns |= is_wall & (normal.x != 0) & (normal.z != 0);
  }
  return launches ? Deflection::kLaunch : turns ? Deflection::kTurn : Deflection::kStop;
}

}  // namespace

Deflection worst_deflection(const Surroundings::Nearby& solid, const Limits& swept, const Limits& velocity,
                            const Altitudes& altitudes, const Rules& rules) {
  // Beyond each side of the solid's bounds, the feet are clear of it. These are in the order of the directions.
  const float half = rules.width / 2;
  const Box& bounds = solid.bounds;
  const std::array<float, 4> sides{bounds.max.x + half, half - bounds.min.x, bounds.max.z + half, half - bounds.min.z};
  bool apart = false;
  bool nudges = false;
  // A body that is rounded into a gap of just its own height stops dead.
  bool stops = (bounds.min.y > altitudes.lowest + rules.crouched_height - kTouch) &
               (bounds.min.y < altitudes.highest_ground + rules.height + kTouch);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const bool outside = swept[i] >= sides[i] - kTouch;
    apart |= -swept[i ^ 1U] > sides[i] + kTouch;
    nudges |= outside;
    stops |= outside & (velocity[i ^ 1U] > 0);
  }
  if (apart) return Deflection::kNone;
  if (solid.doubt >= Doubt::kMovesSquarely)
    return solid.doubt == Doubt::kMovesSquarely ? Deflection::kStop : Deflection::kLaunch;
  if (!solid.facets.empty()) return deflection_by_facets(solid, swept, altitudes, rules);
  return stops ? Deflection::kStop : nudges ? Deflection::kNudge : Deflection::kNone;
}

}  // namespace sightline
