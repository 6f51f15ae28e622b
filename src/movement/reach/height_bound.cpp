#include "movement/reach/height_bound.h"

#include <algorithm>

namespace sightline {
namespace {

// Covers the gap that a body keeps from the ground, on any slope.
constexpr float kGap = 3 * Surroundings::kRestGap;

}  // namespace

Box HeightBound::in_free_flight(const Character& character, int ticks, const Rules& rules) {
  bounds_.resize(static_cast<std::size_t>(ticks) + 1);
  if (jumped_.size() < bounds_.size()) {
    jumped_.resize(1);
    dropped_.resize(1);
    for (float rising = rules.jump_speed, falling = 0; jumped_.size() < bounds_.size();) {
      jumped_.push_back(jumped_.back() + std::max(0.0F, rules.fly(rising)) + Rules::kMaxNudge);
      dropped_.push_back(dropped_.back() - rules.fly(falling) + Rules::kMaxNudge);
    }
  }
  const float fall = std::min(0.0F, character.velocity.y) * rules.dt * static_cast<float>(ticks);
  return {{0, fall - dropped_[bounds_.size() - 1], 0}, {0, jumped_[bounds_.size() - 1], 0}};
}

Box HeightBound::on_ground(const Character& character, std::span<const Surroundings::Nearby> nearby,
                           const Rules& rules) {
  const float run = rules.longest_run(character, static_cast<int>(bounds_.size()) - 1);
  list_grounds(nearby, run, rules);
  bounds_[0] = {character.grounded ? Heights{} : Heights{Box::kFar, -Box::kFar}};
  first_grounded_ = character.grounded ? 0 : static_cast<int>(bounds_.size());

  // A ceiling can stop a rise at once.
  float rising = character.velocity.y;
  float falling = std::min(0.0F, character.velocity.y);
  Heights first_flight;
  for (std::size_t tick = 1; tick < bounds_.size(); ++tick) {
    first_flight.max += std::max(0.0F, rules.fly(rising)) + Rules::kMaxNudge;
    first_flight.min += rules.fly(falling) - Rules::kMaxNudge;
    Heights air = first_flight;
    for (auto left = static_cast<std::size_t>(first_grounded_); left < tick; ++left) {
      air.max = std::max(air.max, bounds_[left].ground.max + jumped_[tick - left]);
      air.min = std::min(air.min, bounds_[left].ground.min - dropped_[tick - left]);
    }
    land(tick, air, falling <= -rules.wedged_speed, run, rules);
    const Heights& ground = bounds_[tick].ground;
    if (ground.max > -Box::kFar) first_grounded_ = std::min(first_grounded_, static_cast<int>(tick));
    bounds_[tick].feet = {std::min(air.min, ground.min), std::max(air.max, ground.max)};
  }
  return {{0, bounds_.back().feet.min, 0}, {0, bounds_.back().feet.max, 0}};
}

void HeightBound::list_grounds(std::span<const Surroundings::Nearby> nearby, float run, const Rules& rules) {
  grounds_.clear();
  for (const Surroundings::Nearby& solid : nearby) {
    const Vec3 apart =
        upper(solid.bounds.min, -solid.bounds.max) - Vec3{1, 1, 1} * (rules.width / 2 + Surroundings::kRestGap);
    const float ticks = length(flat(upper(apart, Vec3{}))) / run;
    if (ticks < static_cast<float>(bounds_.size()))
      grounds_.push_back({&solid, static_cast<std::size_t>(std::ceil(ticks))});
  }
  // From the bottom up, so that one pass climbs a whole flight of stairs.
  std::sort(grounds_.begin(), grounds_.end(), [](const Ground& a, const Ground& b) {
    return std::pair(a.solid->lowest_ground, a.solid->index) < std::pair(b.solid->lowest_ground, b.solid->index);
  });
}

// Adds the ground that can be landed on, stepped up to or dropped down to on this tick.
void HeightBound::land(std::size_t tick, Heights& air, bool may_wedge, float run, const Rules& rules) {
  Heights& ground = bounds_[tick].ground = bounds_[tick - 1].ground;
  const float lowest = std::min(air.min, ground.min - rules.ground_snap(run));
  for (const auto& [solid, first_tick] : grounds_) {
    const float highest = std::max(air.max, ground.max + rules.step_height) + kGap;
    if (solid->lowest_ground > highest && !may_wedge) break;
    if (tick < first_tick || solid->bounds.max.y + kGap < lowest) continue;
    if (may_wedge && !solid->facets.empty()) {
      // Only a body that has been falling for a while gets its footing, so it is no higher than it was by then.
      const auto fall_ticks = std::min(tick, static_cast<std::size_t>(rules.wedged_speed / rules.gravity_per_tick));
      ground = {std::min(ground.min, air.min), std::max(ground.max, bounds_[tick - fall_ticks].feet.max + kGap)};
    }
    Heights on = heights_on(*solid, run * static_cast<float>(tick), rules);
    if (on.min > highest || on.max + kGap < lowest) continue;
    // Running up a slope can carry a body past its top, and can lift one that is in mid-jump.
    if (solid->lowest_ground < solid->bounds.max.y) on.max += run * rules.steepest_rise + jumped_[1];
    ground = {std::min(ground.min, std::max(on.min, lowest)), std::max(ground.max, on.max + kGap)};
  }
}

// The heights at which a body no further than `distance` from its start could stand on the solid.
HeightBound::Heights HeightBound::heights_on(const Surroundings::Nearby& solid, float distance, const Rules& rules) {
  Heights heights{solid.bounds.max.y, solid.bounds.max.y};
  if (solid.lowest_ground >= solid.bounds.max.y) return heights;
  const Vec3 body{rules.width / 2, 0, rules.width / 2};
  for (const Facet& facet : solid.facets) {
    if (facet.normal.y < Solid::kMinGroundNormalY) continue;
    const float middle = facet.offset + dot(facet.normal, solid.center) + dot(magnitudes(facet.normal), body);
    const float spread = length(flat(facet.normal)) * distance;
    heights.min = std::min(heights.min, (middle - spread) / facet.normal.y);
    heights.max = std::min(heights.max, (middle + spread) / facet.normal.y);
  }
  heights.min = std::max(heights.min, solid.lowest_ground);
  return heights;
}

}  // namespace sightline
