#include "geometry/polygon.h"

#include <algorithm>
#include <limits>

namespace sightline {

Span span_of(std::span<const Point> points, const Plane& plane) {
  Span span{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const Point& point : points) {
    const double distance = plane.distance(point);
    span = {std::min(span.min, distance), std::max(span.max, distance)};
  }
  return span;
}

Point area_vector(std::span<const Point> polygon) {
  Point sum;
  for (std::size_t i = 2; i < polygon.size(); ++i) sum += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return sum * 0.5;
}

Box bounds_of(std::span<const Point> points) {
  Box box;
  for (const Point& point : points) box.add(narrowed(point));
  return box;
}

Reach reach_of(std::span<const Point> points) {
  Reach reach;
  for (const Point& point : points) reach.add(Box{narrowed(point), narrowed(point)});
  return reach;
}

Polygon square_on(const Plane& plane, Point center, double radius) {
  const Point middle = center - plane.normal * plane.distance(center);
  const Point helper = unit_axis<double>((largest_axis(magnitudes(plane.normal)) + 1) % 3);
  const Point u = normalized(cross(helper, plane.normal)) * radius;
  const Point v = cross(plane.normal, u);
  return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

void keep_behind(Polygon& polygon, const Plane& plane) {
  const Span span = span_of(polygon, plane);
  if (span.max <= 0) return;
  if (span.min >= 0) return polygon.clear();

  // The result is built after the old corners, which are then dropped.
  const std::size_t count = polygon.size();
  Point previous = polygon.back();
  double before = plane.distance(previous);
  for (std::size_t i = 0; i < count; ++i) {
    const Point corner = polygon[i];
    const double here = plane.distance(corner);
    if ((before < 0 && here > 0) || (before > 0 && here < 0)) {
      polygon.push_back(lerp(previous, corner, before / (before - here)));
    }
    if (here <= 0) polygon.push_back(corner);
    previous = corner;
    before = here;
  }
  polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
  if (polygon.size() < 3) polygon.clear();
}

}  // namespace sightline
