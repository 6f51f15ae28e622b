#include "movement/reach/eye_reach.h"

#include "movement/reach/floor_cover.h"

namespace sightline {

// Heights limit what a run can meet, and the run limits what can be climbed, so each is used to tighten the other.
Reach EyeReach::find(const Character& character, int ticks, const Rules& rules, const Solids& solids) {
  const Altitudes loose = survey(character, ticks, rules, solids);
  Heights feet = heights_.feet();
  const Floor floor = bound_run(character, ticks, loose, rules);
  if (floor.until > static_cast<std::size_t>(ticks) && loose.highest_ground < floor.height + 8 * kTouch) {
    feet.min = most(feet.min, floor.height);
  } else {
    heights_.tighten(character, run_.swept(), floor, rules);
    feet = heights_.feet();
  }

  // The eye may lag a step that it has climbed, but never drops below both where it was and where the feet put it.
  const float stance_change = quantized(rules.crouch_rate * rules.dt) * static_cast<float>(ticks);
  const float lag = character.height - rules.above_eye - character.eye_height;
  Reach eye = run_.reach();
  eye.max[1] = feet.max + least(rules.height, character.height + stance_change) - rules.above_eye;
  eye.min[1] = least(feet.min, -lag) + most(rules.crouched_height, character.height - stance_change) - rules.above_eye;
  return eye.grown(2 * Character::kQuantum).moved(character.feet);
}

// Takes the body to run at top speed in any direction. Solids are gathered for a likely range of heights, and again for
// a larger one if the ground leads out of that.
Altitudes EyeReach::survey(const Character& character, int ticks, const Rules& rules, const Solids& solids) {
  const float run = rules.longest_run(character, ticks);
  const float margin = rules.ground_snap(run) + run * rules.steepest_rise;
  const float across = run * static_cast<float>(ticks) + rules.width / 2;
  Heights range = heights_.in_free_flight(character, ticks, rules);
  const float spare = 2.5F * margin;
  for (;;) {
    range = {range.min - spare, range.max + spare};
    const Box space{{-across, range.min, -across}, {across, range.max + rules.height, across}};
    surroundings_.gather(solids, character.feet, space, Surroundings::Order::kAny);
    heights_.on_ground(character, surroundings_.nearby(), range.max + kTouch, rules);
    const Heights feet = heights_.feet();
    if (feet.min - margin >= range.min && feet.max + margin <= range.max) {
      const float ground = heights_.highest_ground();
      return {feet.min, most(feet.max, ground + margin), ground, heights_.first_grounded_tick()};
    }
    range = {least(range.min, feet.min), most(range.max, feet.max)};
  }
}

Floor EyeReach::bound_run(const Character& character, int ticks, Altitudes altitudes, const Rules& rules) {
  run_.begin(character, ticks, altitudes.first_grounded, rules);
  Floor floor;
  if (const std::optional<float> height = floor_beneath(surroundings_.nearby(), altitudes.lowest, rules)) {
    Altitudes above = altitudes;
    above.lowest = *height;
    run_.run_from(1, above, obstacles_within(above, *height + kSameLevel, rules), rules);
    floor = {*height, first_tick_over_a_hole(surroundings_.nearby(), *height, run_.swept(), altitudes.highest, rules)};
  }
  if (floor.until <= static_cast<std::size_t>(ticks)) {
    run_.run_from(floor.until, altitudes, obstacles_within(altitudes, altitudes.lowest - kTouch, rules), rules);
  }
  return floor;
}

RunBound::Obstacles EyeReach::obstacles_within(const Altitudes& altitudes, float lowest_side, const Rules& rules) {
  obstacles_.clear();
  for (const Surroundings::Nearby& solid : surroundings_.nearby()) {
    if (solid.bounds.max.y > lowest_side && solid.bounds.min.y <= altitudes.highest + rules.height + kTouch)
      obstacles_.push_back(&solid);
  }
  return obstacles_;
}

}  // namespace sightline
