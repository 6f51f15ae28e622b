// A convex piece of space that can be cut in two.
#pragma once

#include <vector>

#include "geometry/polygon.h"

namespace sightline {

class Polytope {
 public:
  Polytope(Point min, Point max);

  /// With repeats.
  std::vector<Point> corners() const;

  /// The part of the plane that is inside.
  Polygon section(const Plane& plane) const;

  /// The part behind the plane, given the section() that closes it.
  Polytope behind(const Plane& plane, const Polygon& section) const;

 private:
  struct Face {
    Plane plane;
    Polygon polygon;
  };

  std::vector<Face> faces_;
  Point center_;
  double radius_ = 0;
};

}  // namespace sightline
