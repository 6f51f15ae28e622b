// The opaque triangles of a level, as the stages of the cell bake see them.
#pragma once

#include <array>
#include <vector>

#include "geometry/bvh.h"
#include "geometry/polygon.h"
#include "sightline/level.h"
#include "world/cells/extent.h"

namespace sightline {

struct OpaqueFace {
  std::array<Point, 3> corners;
  Plane plane;
  /// False for a curtain, which a camera can pass through.
  bool solid = true;

  double area_in(const Extent& extent, Polygon& scratch) const;
};

/// Positions are relative to `origin`, so that a level far from the world's origin bakes like any other.
struct OpaqueFaces {
  explicit OpaqueFaces(const Level& level);

  bool block(Vec3 from, Vec3 to) const;

  Vec3 origin;
  Box bounds;
  /// Faces count as this much thicker and wider, which closes the cracks that rounding leaves between them. It is no
  /// more than that needs, since a ray can find any crack that is closed.
  double tolerance = 0;
  std::vector<OpaqueFace> all;
  Bvh tree;
};

}  // namespace sightline
