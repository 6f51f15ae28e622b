#include "world/cells/openings.h"

#include <algorithm>

namespace sightline {
namespace {

// Only rounding error in doubles. Anything coarser could lose a thin part of a real opening.
constexpr double kExact = 1e-9;
// In square metres.
constexpr float kLooseness = 4;

// The occluder, grown by the tolerance in every direction, as the planes that it lies behind.
std::array<Plane, 8> thickened(const Occluder& occluder, double tolerance) {
  std::array<Plane, 8> planes{occluder.plane, occluder.plane.flipped()};
  for (int i = 0; i < 3; ++i) {
    const Point corner = occluder.corners[i];
    const Point ahead = normalized(occluder.corners[(i + 1) % 3] - corner);
    const Point behind = normalized(occluder.corners[(i + 2) % 3] - corner);
    planes[2 + i] = Plane::through(corner, cross(ahead, occluder.plane.normal));
    // Without this plane, the pushed edges of a sharp corner would meet far beyond it.
    planes[5 + i] = Plane::through(corner, -normalized(ahead + behind));
  }
  for (Plane& plane : planes) plane = plane.pushed(tolerance);
  return planes;
}

class OpeningFinder {
 public:
  OpeningFinder(const Partition& partition, const Occluders& occluders)
      : partition_(partition), occluders_(occluders) {}

  std::vector<Opening> run() && {
    for (const Partition::Cut& cut : partition_.cuts) {
      if (cut.section.empty() || cut.front.is_solid() || cut.back.is_solid()) continue;
      each_leaf(cut.front, cut.section, cut.plane.normal, [&](std::uint32_t front, const Polygon& part) {
        each_leaf(cut.back, part, -cut.plane.normal,
                  [&](std::uint32_t back, const Polygon& shared) { examine(front, back, shared, cut.plane); });
      });
    }
    return std::move(openings_);
  }

 private:
  // Shares a polygon on the border of `branch` among the leaves that it touches. `inward` points into the branch.
  template <typename Visit>
  void each_leaf(Branch branch, const Polygon& polygon, Point inward, const Visit& visit) const {
    while (branch.is_cut()) {
      const Partition::Cut& cut = partition_.cuts[branch.index()];
      const Span span = span_of(polygon, cut.plane);
      const bool in_front = span.max > kExact;
      const bool behind = span.min < -kExact;
      if (in_front && behind) {
        for (const bool front : {true, false}) {
          Polygon part = polygon;
          keep_behind(part, front ? cut.plane.flipped() : cut.plane);
          if (!part.empty()) each_leaf(front ? cut.front : cut.back, part, inward, visit);
        }
        return;
      }
      branch = in_front || (!behind && dot(inward, cut.plane.normal) > 0) ? cut.front : cut.back;
    }
    if (!branch.is_solid()) visit(branch.index(), polygon);
  }

  void examine(std::uint32_t a, std::uint32_t b, const Polygon& shared, const Plane& plane) {
    open_.assign(1, shared);
    curtains_.clear();
    beside_wall_ = false;
    occluders_.tree.touching(bounds_of(shared).grown(static_cast<float>(occluders_.tolerance)), [&](std::uint32_t i) {
      const Occluder& occluder = occluders_.all[i];
      if (std::abs(dot(occluder.plane.normal, plane.normal)) < 0.9) return true;
      if (outside(shared, occluder.plane.pushed(occluders_.tolerance))) return true;
      if (outside(shared, occluder.plane.flipped().pushed(occluders_.tolerance))) return true;
      if (occluder.solid) {
        subtract(occluder);
      } else {
        curtains_.push_back(&occluder);
      }
      return !open_.empty();
    });
    if (!curtains_.empty()) record({a, b, true});
    for (const Occluder* curtain : curtains_) subtract(*curtain);
    record({a, b, false});
  }

  static bool outside(const Polygon& polygon, const Plane& plane) { return span_of(polygon, plane).min >= 0; }

  void subtract(const Occluder& occluder) {
    const std::array<Plane, 8> planes = thickened(occluder, occluders_.tolerance);
    left_.clear();
    beside_wall_ = true;
    for (Polygon& polygon : open_) {
      if (std::any_of(planes.begin(), planes.end(), [&](const Plane& plane) { return outside(polygon, plane); })) {
        left_.push_back(std::move(polygon));
        continue;
      }
      for (const Plane& plane : planes) {
        if (span_of(polygon, plane).max <= kExact) continue;
        left_.push_back(polygon);
        keep_behind(left_.back(), plane.flipped());
        keep_behind(polygon, plane);
      }
    }
    std::erase_if(left_, [](const Polygon& polygon) { return polygon.empty(); });
    open_.swap(left_);
  }

  void record(const Opening& link) {
    for (const Polygon& polygon : open_) record(link, polygon);
  }

  // Only an opening's bounds are kept. Those of a large one with a slanted edge would cover the wall beside it.
  void record(Opening opening, const Polygon& polygon) {
    opening.bounds = reach_of(polygon);
    opening.area = static_cast<float>(area_of(polygon));
    const Vec3 size = opening.bounds.box().size();
    if (!beside_wall_ || largest_section(size) - opening.area < kLooseness) return openings_.push_back(opening);

    const Plane middle = Plane::through(widened(opening.bounds.box().center()), unit_axis<double>(largest_axis(size)));
    for (const Plane& plane : {middle, middle.flipped()}) {
      Polygon half = polygon;
      keep_behind(half, plane);
      if (!half.empty()) record(opening, half);
    }
  }

  const Partition& partition_;
  const Occluders& occluders_;
  std::vector<Opening> openings_;
  std::vector<Polygon> open_;
  std::vector<Polygon> left_;
  bool beside_wall_ = false;
  std::vector<const Occluder*> curtains_;
};

}  // namespace

std::vector<Opening> find_openings(const Partition& partition, const Occluders& occluders) {
  return OpeningFinder(partition, occluders).run();
}

}  // namespace sightline
