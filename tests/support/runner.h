// One character for tests of movement, and the extremes of what it has done.
#pragma once

#include "sightline/movement.h"
#include "tests/support/levels.h"

namespace sightline {

inline constexpr Command kGoEast{.move_x = 127};
inline constexpr Command kGoWest{.move_x = -127};

struct Runner {
  explicit Runner(Level level, Vec3 at = {}, const MovementSettings& settings = {}, const Abilities& abilities = {})
      : scenery(std::make_shared<Scenery>(baked(std::move(level), false), settings.tick_rate)),
        movement(must(Movement::create(scenery, settings, abilities))),
        body(must(movement.place(at))) {}

  void run(const Command& command, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      const float eye_before = body.eye().y;
      movement.step(body, command, ++tick, bodies);
      scenery->advance_to(tick);
      highest = std::max(highest, body.feet.y);
      largest_eye_rise = std::max(largest_eye_rise, body.eye().y - eye_before);
      largest_eye_dip = std::max(largest_eye_dip, eye_before - body.eye().y);
      ticks_in_air += body.grounded ? 0 : 1;
    }
  }

  FixtureId add(const Fixture& fixture) const { return must(scenery->add(fixture, tick + 1)); }

  std::shared_ptr<Scenery> scenery;
  Movement movement;
  Character body;
  std::vector<Box> bodies;
  Tick tick;
  float highest = 0;
  float largest_eye_rise = 0;
  float largest_eye_dip = 0;
  int ticks_in_air = 0;
};

}  // namespace sightline
