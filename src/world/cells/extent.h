// A convex bound that is tighter than a box, and as quick to unite with another.
#pragma once

#include <array>
#include <span>

#include "geometry/polygon.h"

namespace sightline {

/// The range that a shape covers along each of 13 directions: the axes, and the diagonals of a cube and its faces.
struct Extent {
  static constexpr std::size_t kCount = 13;
  static constexpr double kA = 0.70710678118654752;
  static constexpr double kB = 0.57735026918962576;
  static constexpr std::array<Point, kCount> kDirections{{{1, 0, 0},
                                                          {0, 1, 0},
                                                          {0, 0, 1},
                                                          {kA, 0, kA},
                                                          {kA, 0, -kA},
                                                          {kA, kA, 0},
                                                          {kA, -kA, 0},
                                                          {0, kA, kA},
                                                          {0, kA, -kA},
                                                          {kB, kB, kB},
                                                          {kB, kB, -kB},
                                                          {kB, -kB, kB},
                                                          {kB, -kB, -kB}}};

  std::array<float, kCount> min{};
  std::array<float, kCount> max{};

  static Extent of(std::span<const Point> points) {
    Extent extent;
    for (std::size_t i = 0; i < kCount; ++i) {
      const Span span = span_of(points, {kDirections[i], 0});
      extent.min[i] = static_cast<float>(span.min);
      extent.max[i] = static_cast<float>(span.max);
    }
    return extent;
  }

  Extent united(const Extent& other) const {
    Extent both;
    for (std::size_t i = 0; i < kCount; ++i) {
      both.min[i] = std::min(min[i], other.min[i]);
      both.max[i] = std::max(max[i], other.max[i]);
    }
    return both;
  }

  Box box() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }

  Reach reach() const {
    Reach reach = box();
    for (const std::size_t diagonal : {3, 4}) {
      reach.min[diagonal] = static_cast<float>(min[diagonal] / kA);
      reach.max[diagonal] = static_cast<float>(max[diagonal] / kA);
    }
    return reach;
  }
};

}  // namespace sightline
