// What solid fixtures do to a body as they move or appear: carry it, push it, or crush it.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// The furthest that a fixture can move a body in one tick, besides rounding.
struct Shove {
  /// An overlap no deeper than this may come of rounding, so it may be left by any side.
  static constexpr float kGraze = 0.01F;

  /// While the fixture moves. It allows for sliding along whatever the body is pushed against.
  static Shove of_moving(const Installed& fixture);
  /// On the tick when it appears.
  static Shove of_appearing(const Rules& rules) { return {rules.width, rules.width}; }
  /// On this tick.
  static Shove of(const Installed& fixture, const StepContext& context);

  float level = 0;
  float vertical = 0;
};

/// The velocity of the point of a fixture that is at `feet`, during this tick. `platform` is as Character's.
Vec3 platform_velocity(std::uint16_t platform, Vec3 feet, const StepContext& context);

void ride(Character& character, const StepContext& context);

}  // namespace sightline
