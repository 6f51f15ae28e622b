#include "movement/reach/eye_reach.h"

#include "movement/reach/floor_cover.h"
#include "movement/reach/outlook.h"
#include "movement/step/volumes.h"

namespace sightline {

EyeReach::EyeReach() {
  exits_.reserve(4 * Movement::kMaxEyeRegions);
  regions_.reserve(Movement::kMaxEyeRegions);
}

std::span<const EyeRegion> EyeReach::find(const Character& character, int ticks, const StepContext& context) {
  exits_.clear();
  regions_.assign(1, {character.eye(), bound({character, context, ticks, ticks})});
  // Taking the one with most time left first means that no other can lead back to it with more.
  for (;;) {
    const auto next =
        std::ranges::max_element(exits_, {}, [](const Exit& exit) { return exit.bounded ? -1 : exit.ticks; });
    if (next == exits_.end() || next->bounded) return regions_;
    next->bounded = true;
    Character beyond = character;
    if (!pass_through(beyond, context.scenery.slots()[next->slot].fixture, context)) continue;
    if (regions_.size() == Movement::kMaxEyeRegions) {
      regions_.back().reach = {};
      return regions_;
    }
    regions_.push_back({beyond.eye(), bound({beyond, context, next->ticks, ticks, true})});
  }
}

// The feet are bounded again for as long as the fixtures that they could meet allow them more.
Reach EyeReach::bound(const Start& start) {
  const Character& character = start.character;
  const Rules& rules = start.context.rules;
  Freedom freedom = Freedom::of_character(character, start.ticks, start.horizon - start.ticks, start.context);
  for (;;) {
    bound_feet(start, freedom);
    const Freedom before = freedom;
    freedom.add(meet_fixtures(start));
    if (freedom == before) break;
  }
  Reach eye = run_.reach();
  if (freedom.level_from == Freedom::kNever) stop_at_doors(eye, rules);

  const float stance_change =
      start.teleported ? rules.height : quantized(rules.crouch_rate * rules.dt) * static_cast<float>(start.ticks);
  const float lag = character.height - rules.above_eye - character.eye_height;
  eye.max[1] = most(feet_.max, -lag) + least(rules.height, character.height + stance_change) - rules.above_eye;
  eye.min[1] = least(feet_.min, -lag) + most(rules.crouched_height, character.height - stance_change) - rules.above_eye;
  return eye.grown(2 * kQuantum).moved(character.feet);
}

// Heights limit what a run can meet, and the run limits what can be climbed, so each is used to tighten the other.
void EyeReach::bound_feet(const Start& start, const Freedom& freedom) {
  const Rules& rules = start.context.rules;
  altitudes_ = survey(start, freedom);
  feet_ = heights_.feet();
  run_.begin(start.character, start.ticks, altitudes_.first_grounded, freedom, rules);
  Floor floor = freedom.level_from > 1 ? bound_run(start, altitudes_) : Floor{};
  if (freedom.level_from != Freedom::kNever) {
    run_.loosen(freedom.level_from, freedom.run(start.character, start.ticks, rules), freedom.ejection);
    floor.until = std::min(floor.until, freedom.level_from);
  }
  if (floor.until > static_cast<std::size_t>(start.ticks) && altitudes_.highest_ground < floor.height + 8 * kTouch) {
    feet_.min = most(feet_.min, floor.height);
  } else {
    heights_.tighten(start.character, run_.swept(), floor, rules);
    feet_ = heights_.feet();
  }
}

// Takes the body to run at top speed in any direction. Solids are gathered for a likely range of heights, and again for
// a larger one if the ground leads out of that.
Altitudes EyeReach::survey(const Start& start, const Freedom& freedom) {
  const Character& character = start.character;
  const Rules& rules = start.context.rules;
  const float run = freedom.run(character, start.ticks, rules);
  const float margin = rules.ground_snap(run) + run * rules.steepest_rise;
  const float across = run * static_cast<float>(start.ticks) + freedom.ejection + rules.width / 2;
  const Box body = Box::standing({}, rules.width, start.teleported ? rules.height : character.height);
  Heights range = heights_.in_free_flight(character, start.ticks, freedom, rules);
  const float spare = 2.5F * margin;
  for (;;) {
    range = {range.min - spare, range.max + spare};
    const Box space{{-across, range.min, -across}, {across, range.max + rules.height, across}};
    gather_outlook(character, body, space, start.horizon, start.context, surroundings_);
    heights_.on_ground(character, surroundings_.nearby(), range.max + kTouch, rules);
    const Heights feet = heights_.feet();
    if (feet.min - margin >= range.min && feet.max + margin <= range.max) {
      const float ground = freedom.any() ? feet.max : heights_.highest_ground();
      return {feet.min, most(feet.max, ground + margin), ground, freedom.any() ? 0 : heights_.first_grounded_tick()};
    }
    range = {least(range.min, feet.min), most(range.max, feet.max)};
  }
}

Floor EyeReach::bound_run(const Start& start, Altitudes altitudes) {
  const Rules& rules = start.context.rules;
  Floor floor;
  if (const std::optional<float> height = floor_beneath(surroundings_.nearby(), altitudes.lowest, rules)) {
    Altitudes above = altitudes;
    above.lowest = *height;
    run_.run_from(1, above, obstacles_within(above, *height + kSameLevel, rules), rules);
    floor = {*height, first_tick_over_a_hole(surroundings_.nearby(), *height, run_.swept(), altitudes.highest, rules)};
  }
  if (floor.until <= static_cast<std::size_t>(start.ticks)) {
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

// Also notes the teleporters among them.
Freedom EyeReach::meet_fixtures(const Start& start) {
  const StepContext& context = start.context;
  const Vec3 origin = start.character.feet;
  const float half = context.rules.width / 2 + 2 * kTouch;
  Box space = run_.reach().box().grown({half, 0, half});
  space.min.y = feet_.min - 2 * kTouch;
  space.max.y = feet_.max + context.rules.height + 2 * kTouch;

  Freedom all;
  float ejection = 0;
  context.scenery.each_near(space.moved(origin), [&](std::uint32_t slot) {
    const Installed& fixture = context.scenery.slots()[slot];
    if (!exists_within(fixture, context.tick, start.horizon)) return;
    Freedom given = Freedom::of_fixture(fixture, start.character, origin.y + feet_.max, start.horizon, context);
    const bool teleports = fixture.fixture.kind == Fixture::Kind::kTeleporter;
    if (!given.any() && !teleports) return;
    const Box bounds = fixture.bounds(context.tick, start.horizon).moved(-origin);
    const std::size_t tick = std::max<std::size_t>(first_tick_over(bounds, half, run_.swept()), 1);
    if (!bounds.touches(space) || tick > static_cast<std::size_t>(start.ticks)) return;
    if (teleports) {
      auto known = std::ranges::find(exits_, slot, &Exit::slot);
      if (known == exits_.end()) known = exits_.insert(known, {slot});
      known->ticks = std::max(known->ticks, start.ticks - static_cast<int>(tick));
      return;
    }
    given.from = tick;
    if (given.level_from != Freedom::kNever) given.level_from = tick;
    all.add(given);
    ejection += given.ejection;
  });
  all.ejection = ejection;
  return all;
}

// Sight knows that a camera cannot pass the level's walls, but not that it cannot pass a shut door.
void EyeReach::stop_at_doors(Reach& feet, const Rules& rules) const {
  const float half = rules.width / 2;
  for (const Surroundings::Nearby& solid : surroundings_.nearby()) {
    if (solid.owner == Surroundings::kLevel || !solid.is_certain() || !solid.facets.empty()) continue;
    if (solid.bounds.min.y >= feet_.min + rules.crouched_height - kTouch || solid.bounds.max.y <= altitudes_.highest)
      continue;
    const Box barred = solid.bounds.grown({half, 0, half});
    for (const int axis : {0, 2}) {
      const int across = 2 - axis;
      if (barred.min[across] >= feet.min[across] || barred.max[across] <= feet.max[across]) continue;
      if (barred.min[axis] >= 0) feet.max[axis] = least(feet.max[axis], barred.min[axis]);
      if (barred.max[axis] <= 0) feet.min[axis] = most(feet.min[axis], barred.max[axis]);
    }
  }
}

}  // namespace sightline
