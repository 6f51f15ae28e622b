#include "movement/eye_reach.h"

#include <algorithm>
#include <cstdlib>

namespace sightline {
namespace {

// Covers the gap that a body keeps from the ground, on any slope.
constexpr float kGap = 3 * Surroundings::kRestGap;

struct Heights {
  float min = 0;
  float max = 0;
};

// The heights at which a body with its feet somewhere in `feet` could stand on the solid.
Heights ground_heights(const Surroundings::Nearby& solid, const Box& feet, const Rules& rules) {
  Heights heights{solid.bounds.max.y, solid.bounds.max.y};
  if (solid.lowest_ground >= solid.bounds.max.y) return heights;
  const Vec3 center = flat(feet.center() - solid.center);
  const Vec3 half = flat(feet.size()) * 0.5F;
  const Vec3 body{rules.width / 2, 0, rules.width / 2};
  for (const Facet& facet : solid.facets) {
    if (facet.normal.y < Solid::kMinGroundNormalY) continue;
    const float middle = facet.offset - dot(facet.normal, center) + dot(magnitudes(facet.normal), body);
    const float spread = dot(magnitudes(facet.normal), half);
    heights.min = std::min(heights.min, solid.center.y + (middle - spread) / facet.normal.y);
    heights.max = std::min(heights.max, solid.center.y + (middle + spread) / facet.normal.y);
  }
  heights.min = std::max(heights.min, solid.lowest_ground);
  return heights;
}

bool under(const Box& solid, const Box& feet, float half_width) {
  const Box body = feet.grown(half_width + Surroundings::kRestGap);
  return solid.min.x <= body.max.x && body.min.x <= solid.max.x && solid.min.z <= body.max.z &&
         body.min.z <= solid.max.z;
}

float top_speed(const Character& character, const Rules& rules) {
  return std::max(rules.speed, length(flat(character.velocity)));
}

}  // namespace

Box EyeReach::find(const Character& character, int ticks, const Rules& rules, const Solids& solids) {
  bound_running(character, ticks, rules);
  tabulate_flight(ticks, rules);

  // Gather for a likely range of heights, and again for a larger one if the ground leads out of it.
  const float margin = rules.ground_snap(top_speed(character, rules) * rules.dt) * 2;
  Box range = bounds_.back().feet;
  range.min.y = std::min(0.0F, character.velocity.y) * rules.dt * static_cast<float>(ticks) - dropped_.back() - margin;
  range.max.y = jumped_.back() + margin;
  for (;;) {
    surroundings_.gather(solids, character.feet, range.grown({rules.width / 2, 0, rules.width / 2}));
    bound_heights(character, rules);
    const Box needed = bounds_.back().feet.grown({0, margin / 2, 0});
    if (range.contains(needed)) break;
    range.add(needed.grown({0, margin, 0}));
  }

  // The eye may lag a step that it has climbed, but never drops below both where it was and where the feet put it.
  const float stance_change = quantized(rules.crouch_rate * rules.dt) * static_cast<float>(ticks);
  const float lag = character.height - rules.above_eye - character.eye_height;
  Box eye = bounds_.back().feet;
  eye.max.y += std::min(rules.height, character.height + stance_change) - rules.above_eye;
  eye.min.y = std::min(eye.min.y, -lag) + std::max(rules.crouched_height, character.height - stance_change) -
              rules.above_eye;
  return eye.grown(2 * Character::kQuantum).moved(character.feet);
}

// Walls can turn a velocity to any direction, and a steep slope can bring it to the top speed at once.
void EyeReach::bound_running(const Character& character, int ticks, const Rules& rules) {
  bounds_.assign(static_cast<std::size_t>(ticks) + 1, {.feet = {{}, {}}});
  static const int mode = getenv("X_REACH") ? atoi(getenv("X_REACH")) : 0;
  const float speed = top_speed(character, rules);
  Vec3 hi = flat(character.velocity), lo = hi;
  if (mode == 1) { hi = upper(hi, Vec3{}); lo = lower(lo, Vec3{}); }
  for (std::size_t tick = 1; tick < bounds_.size(); ++tick) {
    const float run = (speed + Character::kQuantum * static_cast<float>(tick)) * rules.dt + Rules::kMaxNudge;
    bounds_[tick].feet = bounds_[tick - 1].feet.grown({run, 0, run});
    if (mode) {
      float a = rules.acceleration * rules.dt;
      hi = lower(hi + Vec3{a, 0, a}, Vec3{speed, 0, speed}); lo = upper(lo - Vec3{a, 0, a}, Vec3{-speed, 0, -speed});
      static thread_local Vec3 p, q; if (tick == 1) p = q = {};
      p += hi * rules.dt; q += lo * rules.dt;
      bounds_[tick].feet = bounds_[tick - 1].feet; bounds_[tick].feet.add(p); bounds_[tick].feet.add(q);
    }
  }
}

void EyeReach::tabulate_flight(int ticks, const Rules& rules) {
  if (jumped_.size() == static_cast<std::size_t>(ticks) + 1) return;
  jumped_.assign(1, 0);
  dropped_.assign(1, 0);
  float rising = rules.jump_speed;
  float falling = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    jumped_.push_back(jumped_.back() + std::max(0.0F, rules.fly(rising)) + Rules::kMaxNudge);
    dropped_.push_back(dropped_.back() - rules.fly(falling) + Rules::kMaxNudge);
  }
}

void EyeReach::bound_heights(const Character& character, const Rules& rules) {
  grounds_.clear();
  for (const Surroundings::Nearby& solid : surroundings_.nearby()) grounds_.push_back(&solid);
  // From the bottom up, so that one pass climbs a whole flight of stairs.
  std::sort(grounds_.begin(), grounds_.end(), [](auto* a, auto* b) { return a->lowest_ground < b->lowest_ground; });

  const float run = top_speed(character, rules) * rules.dt;
  const float snap = rules.ground_snap(run);
  float rising = character.velocity.y;
  float falling = std::min(0.0F, character.velocity.y);
  Heights flight;
  bounds_[0].highest_ground = character.grounded ? 0 : -Box::kFar;
  bounds_[0].lowest_ground = character.grounded ? 0 : Box::kFar;

  for (std::size_t tick = 1; tick < bounds_.size(); ++tick) {
    // In the air: still on the first flight, or on one that left the ground at an earlier tick.
    flight.max += std::max(0.0F, rules.fly(rising)) + Rules::kMaxNudge;
    flight.min += rules.fly(falling) - Rules::kMaxNudge;
    Heights air = flight;
    for (std::size_t left = 0; left < tick; ++left) {
      air.max = std::max(air.max, bounds_[left].highest_ground + jumped_[tick - left]);
      air.min = std::min(air.min, bounds_[left].lowest_ground - dropped_[tick - left]);
    }

    Bound& bound = bounds_[tick];
    bound.highest_ground = bounds_[tick - 1].highest_ground;
    bound.lowest_ground = bounds_[tick - 1].lowest_ground;
    const float floor = std::min(air.min, bound.lowest_ground - snap);
    bool may_wedge = false;
    for (const Surroundings::Nearby* solid : grounds_) {
      const float ceiling = std::max(air.max, bound.highest_ground + rules.step_height);
      if (solid->bounds.min.y > ceiling + kGap || solid->bounds.max.y + kGap < floor || !under(solid->bounds, bound.feet, rules.width / 2)) continue;
      if (falling <= -rules.wedged_speed && !solid->facets.empty()) may_wedge = true;
      Heights heights = ground_heights(*solid, bound.feet, rules);
      if (heights.min > ceiling + kGap || heights.max + kGap < floor) continue;
      if (solid->lowest_ground < solid->bounds.max.y) {
        // Running up a slope can carry a body past its top, and can lift one that is in mid-jump.
        heights.max += run * rules.steepest_rise;
        air.max = std::max(air.max, heights.max + kGap + jumped_[1]);
        heights.max += jumped_[1];
      }
      bound.highest_ground = std::max(bound.highest_ground, heights.max + kGap);
      bound.lowest_ground = std::min(bound.lowest_ground, std::max(heights.min, floor));
    }
    if (may_wedge) {
      // Only a body that has been falling for a while gets its footing, so it is no higher than it was by then.
      const auto fall_ticks = std::min(tick, static_cast<std::size_t>(rules.wedged_speed / rules.gravity_per_tick));
      bound.highest_ground = std::max(bound.highest_ground, bounds_[tick - fall_ticks].feet.max.y + kGap);
      bound.lowest_ground = std::min(bound.lowest_ground, air.min);
    }
    bound.feet.max.y = std::max(air.max, bound.highest_ground);
    bound.feet.min.y = std::min(air.min, bound.lowest_ground);
  }
}

}  // namespace sightline
