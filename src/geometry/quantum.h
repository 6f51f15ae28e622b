// The precision at which moving things are kept, so that they cross the wire unchanged.
#pragma once

#include "sightline/geometry.h"

namespace sightline {

inline constexpr float kQuantum = 1.0F / 1024;

/// Adding zero leaves no negative zero.
inline float quantized(float value) { return std::round(value / kQuantum) * kQuantum + 0.0F; }
inline Vec3 quantized(Vec3 v) { return {quantized(v.x), quantized(v.y), quantized(v.z)}; }

}  // namespace sightline
