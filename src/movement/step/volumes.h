// The fixtures that are not solid, and what they do to a body.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// What a body is in as a step begins.
struct Medium {
  /// Up to where the waist and the eye would be when standing, which a swimmer does.
  bool swimming = false;
  bool submerged = false;
  /// The level direction in which to face a ladder that is touched.
  std::optional<Vec3> ladder;
};

Medium find_medium(const Character& character, const StepContext& context);

/// Uses the jump pads and teleporters that were touched on the way from `from`, and lists the other volumes that were.
void use_volumes(Character& character, Vec3 from, const StepContext& context, std::vector<FixtureId>& watched);

/// Returns false, and changes nothing, if the body does not fit at the far end.
bool pass_through(Character& character, const Fixture& teleporter, const StepContext& context);

}  // namespace sightline
