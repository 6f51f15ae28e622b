// Moving a body by its velocity, among solids.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// Also applies gravity, changes the stance and places the eye. `carried` is how far a fixture has already lifted it.
void travel(Character& character, bool crouch, float carried, const StepContext& context);

}  // namespace sightline
