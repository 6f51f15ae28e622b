// Proving that a body cannot drop below the floor that it is over.
#pragma once

#include <optional>
#include <span>

#include "movement/rules.h"
#include "world/surroundings.h"

namespace sightline {

/// Tops that differ by no more than this are one floor.
inline constexpr float kSameLevel = 2e-4F;

/// The height of the floor under the feet, if something at that level bears the body wherever in `feet` it can get to.
/// The body then never meets the side of anything that is no higher, such as the next slab of the same floor.
std::optional<float> unbroken_floor(std::span<const Surroundings::Nearby> nearby, const Box& feet, const Rules& rules);

}  // namespace sightline
