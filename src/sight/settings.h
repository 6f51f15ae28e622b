// Checking SightSettings, and the defaults that depend on other settings.
#pragma once

#include "sightline/sight.h"

namespace sightline {

/// The first setting that is out of range.
std::optional<Error> check(const SightSettings& settings);

inline float stud_of(const RaySettings& rays) { return rays.body_height / 5; }
inline float grid_cell_of(const SightSettings& settings) {
  return settings.grid_cell.value_or(25 * stud_of(settings.rays));
}
inline Seconds hold_of(const SightSettings& settings) {
  return settings.hold.value_or(Milliseconds{settings.method == SightMethod::kRays ? 150 : 0});
}

}  // namespace sightline
