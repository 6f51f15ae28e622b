// The fixtures that are not solid, and what they do to a body.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// What a body is in as a step begins.
struct Medium {
  /// Up to the waist, and then up to the eye.
  bool swimming = false;
  bool submerged = false;
  /// The level direction in which to face a ladder that is touched.
  std::optional<Vec3> ladder;
};

Medium find_medium(const Character& character, const StepContext& context);

/// Uses the jump pads and teleporters that were touched on the way from `from`.
void use_volumes(Character& character, Vec3 from, const StepContext& context);

/// Returns false, and changes nothing, if the body does not fit at the far end.
bool pass_through(Character& character, const Fixture& teleporter, const StepContext& context);

/// Adds the kill volumes and triggers that were touched on the way from `from`, in order of slot.
void list_watched_volumes(const Character& character, Vec3 from, const StepContext& context,
                          std::vector<FixtureId>& ids);

}  // namespace sightline
