#include "world/surroundings.h"

#include <algorithm>

#include "geometry/polygon.h"

namespace sightline {
namespace {

// Calls `visit(normal, distance)` for each plane that could separate the box from the solid, until one returns false.
// The top comes first, so that it wins a tie: landing exactly on an edge counts as standing.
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

// The side that an overlapping box is least far behind.
std::optional<Side> shallowest_side(const Surroundings::Nearby& solid, const Box& box) {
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
};

std::optional<Entry> entry_into(const Surroundings::Nearby& solid, const Box& box, Vec3 motion) {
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
  if (!may_meet || entry.time > exit) return std::nullopt;
  if (entry.time >= 0) return entry;

  const std::optional<Side> side = shallowest_side(solid, box);
  if (!side || dot(side->normal, motion) > -1e-7F) return std::nullopt;
  return Entry{*side, 0};
}

}  // namespace

void Surroundings::gather(const Solids& solids, Vec3 origin, const Box& range, Order order) {
  found_.clear();
  solids.boxes().each_touching(range.grown(2 * kRestGap).moved(origin),
                               [&](std::uint32_t index) { found_.push_back(index); });
  // The tree's shape depends on the standard library. Ties between solids must not.
  if (order == Order::kFixed) std::sort(found_.begin(), found_.end());
  nearby_.clear();
  for (const std::uint32_t index : found_) {
    const Solid& solid = solids[index];
    nearby_.push_back({solid.bounds.moved(-origin), solid.bounds.center() - origin, solids.facets(solid),
                       solid.lowest_ground - origin.y, index});
  }
}

std::optional<Surroundings::Contact> Surroundings::sweep(const Box& body, Vec3 motion) const {
  const Box box = body.grown(kContactGap);
  Box path = box;
  path.add(box.moved(motion));

  std::optional<Entry> first;
  for (const Nearby& solid : nearby_) {
    if (!solid.bounds.touches(path)) continue;
    const std::optional<Entry> entry = entry_into(solid, box, motion);
    if (entry && (!first || entry->time < first->time)) first = entry;
  }
  if (!first) return std::nullopt;

  const Vec3 normal = first->side.normal;
  const float spare = first->side.distance - (kRestGap - kContactGap) * dot(magnitudes(normal), Vec3{1, 1, 1});
  return Contact{spare > 0 ? spare / -dot(normal, motion) : 0, normal};
}

std::optional<Vec3> Surroundings::escape(const Box& body, float gap) const {
  const Box box = body.grown(gap);
  std::optional<Side> deepest;
  for (const Nearby& solid : nearby_) {
    if (!solid.bounds.touches(box)) continue;
    const std::optional<Side> side = shallowest_side(solid, box);
    if (side && (!deepest || side->distance < deepest->distance)) deepest = side;
  }
  return deepest ? std::optional(deepest->normal * -deepest->distance) : std::nullopt;
}

}  // namespace sightline
