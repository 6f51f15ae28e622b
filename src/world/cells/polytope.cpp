#include "world/cells/polytope.h"

namespace sightline {

Polytope::Polytope(Point min, Point max) : center_((min + max) * 0.5), radius_(length(max - min)) {
  faces_.reserve(6);
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (const bool high : {false, true}) {
      Polygon polygon(4, min);
      polygon[1][u] = polygon[2][u] = max[u];
      polygon[2][v] = polygon[3][v] = max[v];
      for (Point& corner : polygon) corner[axis] = high ? max[axis] : min[axis];
      const Plane plane = Plane::through(polygon[0], unit_axis<double>(axis) * (high ? 1.0 : -1.0));
      faces_.push_back({plane, std::move(polygon)});
    }
  }
}

std::vector<Point> Polytope::corners() const {
  std::vector<Point> all;
  for (const Face& face : faces_) all.insert(all.end(), face.polygon.begin(), face.polygon.end());
  return all;
}

Polygon Polytope::section(const Plane& plane) const {
  Polygon polygon = square_on(plane, center_, radius_);
  for (const Face& face : faces_) keep_behind(polygon, face.plane);
  return polygon;
}

Polytope Polytope::behind(const Plane& plane, const Polygon& section) const {
  Polytope part = *this;
  for (Face& face : part.faces_) keep_behind(face.polygon, plane);
  std::erase_if(part.faces_, [](const Face& face) { return face.polygon.empty(); });
  part.faces_.push_back({plane, section});
  return part;
}

}  // namespace sightline
