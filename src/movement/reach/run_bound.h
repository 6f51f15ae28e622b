// How far a character can run, in each of eight directions.
#pragma once

#include <span>

#include "movement/rules.h"
#include "world/surroundings.h"

namespace sightline {

/// Holds the feet, relative to where they begin. Its height is left empty. `obstacles` must have every solid whose side
/// the body could meet, and the body must be in the air until the end of tick `first_grounded`.
Reach bound_running(const Character& character, int ticks, int first_grounded,
                    std::span<const Surroundings::Nearby* const> obstacles, const Rules& rules);

}  // namespace sightline
