#include "movement/reach/eye_reach.h"

#include "movement/reach/floor_cover.h"
#include "movement/reach/run_bound.h"

namespace sightline {

Reach EyeReach::find(const Character& character, int ticks, const Rules& rules, const Solids& solids) {
  // First a loose box for the feet: top speed in any direction. It is gathered for a likely range of heights, and again
  // for a larger one if the ground leads out of that.
  const float run = rules.longest_run(character, ticks);
  const float margin = rules.ground_snap(run);
  const Vec3 half_body{rules.width / 2, 0, rules.width / 2};
  Box feet = Box{{}, {}}.grown(Vec3{run, 0, run} * static_cast<float>(ticks));
  Box range = heights_.in_free_flight(character, ticks, rules).grown({0, 1.5F * margin, 0});
  for (;;) {
    range.add(feet);
    Box space = range.grown(half_body);
    space.max.y += rules.height;
    surroundings_.gather(solids, character.feet, space);
    const Box needed = heights_.on_ground(character, surroundings_.nearby(), rules);
    feet.min.y = needed.min.y;
    feet.max.y = needed.max.y;
    if (range.contains(feet.grown({0, margin, 0}))) break;
    range.add(feet.grown({0, 2 * margin, 0}));
  }

  // Then tighten it by what the body cannot fall through, and by how late it can first touch anything else.
  const std::optional<float> floor = unbroken_floor(surroundings_.nearby(), feet, rules);
  if (floor) feet.min.y = std::max(feet.min.y, *floor);
  obstacles_.clear();
  for (const Surroundings::Nearby& solid : surroundings_.nearby()) {
    const float lowest_side = floor ? *floor + kSameLevel : feet.min.y - margin;
    if (solid.bounds.max.y > lowest_side && solid.bounds.min.y <= feet.max.y + rules.height + margin) {
      obstacles_.push_back(&solid);
    }
  }
  Reach eye = bound_running(character, ticks, heights_.first_grounded_tick(), obstacles_, rules);

  // The eye may lag a step that it has climbed, but never drops below both where it was and where the feet put it.
  const float stance_change = quantized(rules.crouch_rate * rules.dt) * static_cast<float>(ticks);
  const float lag = character.height - rules.above_eye - character.eye_height;
  eye.max[1] = feet.max.y + std::min(rules.height, character.height + stance_change) - rules.above_eye;
  eye.min[1] =
      std::min(feet.min.y, -lag) + std::max(rules.crouched_height, character.height - stance_change) - rules.above_eye;
  return eye.grown(2 * Character::kQuantum).moved(character.feet);
}

}  // namespace sightline
