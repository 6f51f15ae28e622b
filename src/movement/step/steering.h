// Choosing the mode, and what a command does to the velocity in it.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// Leaves the velocity unrounded, for travel() to use.
void steer(Character& character, const Command& command, const StepContext& context);

}  // namespace sightline
