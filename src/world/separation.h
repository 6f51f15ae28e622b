// Testing a box against one convex solid, by the planes that could separate them.
#pragma once

#include "geometry/polygon.h"
#include "world/surroundings.h"

namespace sightline {

/// Calls `visit(normal, distance)` for each plane that could separate the box from the solid, until one returns false.
/// The top comes first, so that it wins a tie: landing exactly on an edge counts as standing.
template <typename Visit>
bool each_side(const Surroundings::Nearby& solid, const Box& box, const Visit& visit) {
  for (const int axis : {1, 0, 2}) {
    const Vec3 normal = unit_axis<float>(axis);
    if (!visit(normal, box.min[axis] - solid.bounds.max[axis])) return false;
    if (!visit(-normal, solid.bounds.min[axis] - box.max[axis])) return false;
  }
  const Vec3 center = box.center() - solid.center;
  const Vec3 half = box.size() * 0.5F;
  return std::all_of(solid.facets.begin(), solid.facets.end(), [&](const Facet& facet) {
    return visit(facet.normal, dot(facet.normal, center) - dot(magnitudes(facet.normal), half) - facet.offset);
  });
}

struct Side {
  Vec3 normal;
  float distance = -Box::kFar;
};

/// The side that an overlapping box is least far behind.
inline std::optional<Side> shallowest_side(const Surroundings::Nearby& solid, const Box& box) {
  Side best;
  const bool overlaps = each_side(solid, box, [&](Vec3 normal, float distance) {
    if (distance > best.distance) best = {normal, distance};
    return distance <= 0;
  });
  return overlaps ? std::optional(best) : std::nullopt;
}

struct Entry {
  Side side;
  float time = -1;
  /// Whether the box only just misses.
  bool grazes = false;
};

/// Where a moving box first meets the solid, or misses it by less than `near`. One that starts inside meets it only if
/// it is going deeper.
inline std::optional<Entry> entry_into(const Surroundings::Nearby& solid, const Box& box, Vec3 motion, float near = 0) {
  Entry entry;
  float exit = 1;
  const bool may_meet = each_side(solid, box, [&](Vec3 normal, float distance) {
    const float closing = -dot(normal, motion);
    if (distance <= 0) {
      if (closing < 0) exit = std::min(exit, distance / closing);
      return true;
    }
    if (closing < distance) return false;
    if (const float time = distance / closing; time > entry.time) entry = {{normal, distance}, time};
    return true;
  });
  entry.grazes = entry.time > exit;
  if (!may_meet || (entry.grazes && (entry.time - exit) * -dot(entry.side.normal, motion) >= near)) return std::nullopt;
  if (entry.time >= 0) return entry;

  const std::optional<Side> side = shallowest_side(solid, box);
  if (!side || dot(side->normal, motion) > -1e-7F) return std::nullopt;
  return Entry{*side, 0};
}

}  // namespace sightline
