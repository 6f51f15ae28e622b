#include "world/cells/partition.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "world/cells/polytope.h"

namespace sightline {
namespace {

// Portals are stored as boxes, which fit a slanted leaf badly, so slanted cuts are made only in small tiles.
constexpr double kSlantedTileSize = 2;
// A level with a great slanted area, such as terrain, gets larger tiles rather than more than about this many.
constexpr double kSlantedTileBudget = 15000;
// Slanted cuts split each other's surfaces quadratically, so a tile with more than this many is halved first.
constexpr std::size_t kCrowd = 24;
constexpr double kSmallestTile = 0.05;

// The part of a face that lies in the space being cut.
struct Piece {
  Polygon polygon;
  const OpaqueFace* face = nullptr;
};
using Pieces = std::vector<Piece>;

struct AxialCut {
  int axis = 0;
  double position = 0;
};

struct Tile {
  Point min;
  Point max;
  Point size() const { return max - min; }
};

std::optional<int> axis_of(const Plane& plane) {
  const int axis = largest_axis(magnitudes(plane.normal));
  return std::abs(plane.normal[axis]) > 1 - 1e-12 ? std::optional(axis) : std::nullopt;
}

class Partitioner {
 public:
  Partitioner(const OpaqueFaces& faces, const Solids& solids)
      : faces_(faces), solids_(solids), flatness_(faces.tolerance / 4) {
    double slanted_area = 0;
    for (const OpaqueFace& face : faces.all) slanted_area += axis_of(face.plane) ? 0 : area_of(face.corners);
    slanted_tile_ = std::max(kSlantedTileSize, std::sqrt(slanted_area / kSlantedTileBudget));
  }

  Partition run(const Box& space) && {
    Pieces pieces;
    for (const OpaqueFace& face : faces_.all) {
      pieces.push_back({Polygon(face.corners.begin(), face.corners.end()), &face});
    }
    result_.root = cut_tile({widened(space.min), widened(space.max)}, std::move(pieces));
    return std::move(result_);
  }

 private:
  Branch cut_tile(const Tile& tile, Pieces pieces) {
    const Polytope shape(tile.min, tile.max);
    const std::optional<AxialCut> cut = choose_axial_cut(tile, pieces);
    if (!cut) return cut_slanted(shape, std::move(pieces));
    if (is_solid(shape.corners())) return {};

    const Plane plane{unit_axis<double>(cut->axis), cut->position};
    auto [front_pieces, back_pieces] = share_out(std::move(pieces), plane);
    Tile front = tile;
    Tile back = tile;
    front.min[cut->axis] = back.max[cut->axis] = cut->position;
    return add_cut({plane, shape.section(plane), cut_tile(front, std::move(front_pieces)),
                    cut_tile(back, std::move(back_pieces))});
  }

  Branch cut_slanted(const Polytope& shape, Pieces pieces) {
    const std::vector<Point> corners = shape.corners();
    if (is_solid(corners)) return {};
    std::erase_if(pieces, [&](const Piece& piece) {
      const Span span = span_of(corners, piece.face->plane);
      return span.min > -flatness_ || span.max < flatness_;
    });
    if (pieces.empty()) {
      const Point sum = std::accumulate(corners.begin(), corners.end(), Point{});
      result_.leaves.push_back({Extent::of(corners), narrowed(sum / static_cast<double>(corners.size()))});
      return Branch::leaf(result_.leaves.size() - 1);
    }

    const auto smaller = [](const Piece& a, const Piece& b) { return area_of(a.polygon) < area_of(b.polygon); };
    const Plane plane = std::max_element(pieces.begin(), pieces.end(), smaller)->face->plane;
    const Polygon section = shape.section(plane);
    auto [front, back] = share_out(std::move(pieces), plane);
    return add_cut({plane, section, cut_slanted(shape.behind(plane.flipped(), section), std::move(front)),
                    cut_slanted(shape.behind(plane, section), std::move(back))});
  }

  Branch add_cut(Partition::Cut cut) {
    if (cut.front.is_solid() && cut.back.is_solid()) return {};
    result_.cuts.push_back(std::move(cut));
    return Branch::cut(result_.cuts.size() - 1);
  }

  // To the front and the back of the plane. Pieces that lie in it have done their work, and go to neither.
  std::pair<Pieces, Pieces> share_out(Pieces pieces, const Plane& plane) const {
    std::pair<Pieces, Pieces> sides;
    for (Piece& piece : pieces) {
      const Span span = span_of(piece.polygon, plane);
      const bool in_front = span.max > flatness_;
      const bool behind = span.min < -flatness_;
      if (in_front && behind) {
        sides.first.push_back(piece);
        keep_behind(sides.first.back().polygon, plane.flipped());
        keep_behind(piece.polygon, plane);
      }
      if (behind) {
        sides.second.push_back(std::move(piece));
      } else if (in_front) {
        sides.first.push_back(std::move(piece));
      }
    }
    return sides;
  }

  // Every corner must be inside, not just the middle: a thin leaf can reach far out of a solid.
  bool is_solid(const std::vector<Point>& corners) const {
    const Box box = bounds_of(corners).moved(faces_.origin);
    const auto holds_box = [&](const Box& bounds) { return bounds.grown(static_cast<float>(flatness_)).contains(box); };
    return !solids_.tree().search(holds_box, [&](std::uint32_t index) {
      const Solid& solid = solids_[index];
      const Point center = widened(solid.bounds.center()) - widened(faces_.origin);
      const auto sticks_out = [&](const Facet& facet) {
        return span_of(corners, Plane::through(center, widened(facet.normal)).pushed(facet.offset)).max > flatness_;
      };
      const std::span<const Facet> facets = solids_.facets(solid);
      return !solid.opaque_inside || std::any_of(facets.begin(), facets.end(), sticks_out);
    });
  }

  std::optional<AxialCut> choose_axial_cut(const Tile& tile, const Pieces& pieces) const {
    if (pieces.empty()) return std::nullopt;
    const Point size = tile.size();
    const int longest = largest_axis(size);
    const auto slanted = static_cast<std::size_t>(
        std::count_if(pieces.begin(), pieces.end(), [](const Piece& piece) { return !axis_of(piece.face->plane); }));
    const bool needs_shrinking = size[longest] > (slanted > kCrowd ? kSmallestTile : slanted_tile_) && slanted > 0;

    // Along a wall is better than through open space, unless that would only shave the tile.
    const auto [wall, score] = best_wall(tile, pieces);
    if (!needs_shrinking || score > kOpenSpaceScore / 4) return wall;
    if (const std::optional<AxialCut> trim = trim_empty_space(tile, pieces)) return trim;
    return AxialCut{longest, (tile.min[longest] + tile.max[longest]) / 2};
  }

  static constexpr double kOpenSpaceScore = 0.05;

  // Scores each plane that holds axial pieces by how much of it they cover, and how evenly it divides the tile.
  std::pair<std::optional<AxialCut>, double> best_wall(const Tile& tile, const Pieces& pieces) const {
    struct Wall {
      AxialCut cut;
      double area = 0;
    };
    std::vector<Wall> walls;
    for (const Piece& piece : pieces) {
      if (const std::optional<int> axis = axis_of(piece.face->plane)) {
        walls.push_back({{*axis, piece.polygon[0][*axis]}, area_of(piece.polygon)});
      }
    }
    std::stable_sort(walls.begin(), walls.end(), [](const Wall& a, const Wall& b) {
      return std::pair(a.cut.axis, a.cut.position) < std::pair(b.cut.axis, b.cut.position);
    });

    const Point size = tile.size();
    std::pair<std::optional<AxialCut>, double> best{std::nullopt, 0};
    for (std::size_t i = 0; i < walls.size();) {
      const auto [axis, position] = walls[i].cut;
      double area = 0;
      for (; i < walls.size() && walls[i].cut.axis == axis && walls[i].cut.position <= position + flatness_; ++i) {
        area += walls[i].area;
      }
      const double thinner = std::min(position - tile.min[axis], tile.max[axis] - position);
      if (thinner <= flatness_) continue;
      const double coverage = std::min(1.0, area / (size[(axis + 1) % 3] * size[(axis + 2) % 3]));
      const double evenness = thinner / size[largest_axis(size)];
      const double score = coverage * coverage * coverage + (coverage + kOpenSpaceScore) * evenness;
      if (score > best.second) best = {AxialCut{axis, position}, score};
    }
    return best;
  }

  // Cuts off the largest slab that holds no piece, if it is a good part of the tile.
  static std::optional<AxialCut> trim_empty_space(const Tile& tile, const Pieces& pieces) {
    Tile used{tile.max, tile.min};
    for (const Piece& piece : pieces) {
      for (const Point& corner : piece.polygon) used = {lower(used.min, corner), upper(used.max, corner)};
    }
    const Point below = used.min - tile.min;
    const Point above = tile.max - used.max;
    const Point empty = upper(below, above);
    const int axis = largest_axis(empty);
    if (empty[axis] < tile.size()[largest_axis(tile.size())] / 4) return std::nullopt;
    const double position = below[axis] > above[axis] ? used.min[axis] : used.max[axis];
    if (std::min(position - tile.min[axis], tile.max[axis] - position) < kSmallestTile / 8) return std::nullopt;
    return AxialCut{axis, position};
  }

  const OpaqueFaces& faces_;
  const Solids& solids_;
  // A piece within this of a plane lies in it.
  double flatness_;
  double slanted_tile_ = 0;
  Partition result_;
};

}  // namespace

Partition Partition::build(const OpaqueFaces& faces, const Solids& solids, const Box& space) {
  return Partitioner(faces, solids).run(space);
}

}  // namespace sightline
