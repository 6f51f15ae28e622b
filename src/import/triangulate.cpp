#include "import/triangulate.h"

#include <algorithm>
#include <numeric>

#include "geometry/polygon.h"

namespace sightline {

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec3> corners) {
  std::vector<Point> points;
  for (const Vec3 corner : corners) points.push_back(widened(corner));
  const Point normal = area_vector(points);
  const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
    return dot(cross(points[b] - points[a], points[c] - points[a]), normal);
  };

  std::vector<std::size_t> left(points.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::array<std::size_t, 3>> triangles;
  std::size_t refusals = 0;
  for (std::size_t i = 0; left.size() >= 3;) {
    const std::size_t middle = (i + 1) % left.size();
    const std::size_t a = left[i % left.size()];
    const std::size_t b = left[middle];
    const std::size_t c = left[(i + 2) % left.size()];
    // A face with a hole visits some points twice, and those are not in the way of an ear that they belong to.
    const auto in_the_way = [&](std::size_t p) {
      return points[p] != points[a] && points[p] != points[b] && points[p] != points[c] && turn(a, b, p) >= 0 &&
             turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    };
    const bool is_ear = turn(a, b, c) > 0 && std::none_of(left.begin(), left.end(), in_the_way);
    // A face that crosses itself has no ear, and is cut anyhow.
    if (!is_ear && refusals++ < left.size()) {
      i = middle;
      continue;
    }
    if (is_ear) refusals = 0;
    triangles.push_back({a, b, c});
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(middle));
    i = middle == 0 ? left.size() - 1 : middle - 1;
  }
  return triangles;
}

}  // namespace sightline
