// Cutting a face, which may be concave, into triangles.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sightline/geometry.h"

namespace sightline {

/// Returns n - 2 triangles for n corners, as indices into `corners`, wound as the face is.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec3> corners);

}  // namespace sightline
