// How far apart two boxes are.
#pragma once

#include "sightline/geometry.h"

namespace sightline {

/// Between their nearest points. It is zero if they touch.
inline float distance_between(const Box& a, const Box& b) {
  return length(upper(upper(a.min - b.max, b.min - a.max), Vec3{}));
}

}  // namespace sightline
