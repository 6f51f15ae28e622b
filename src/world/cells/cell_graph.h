// A level as sight sees it: cells of open space, and the portals between them.
//
// The promise that sight rests on: a segment that no opaque triangle blocks passes from cell to cell only through the
// portals that join them, in order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sightline/types.h"
#include "world/cells/partition.h"

namespace sightline {

struct Merged;
struct Opening;

using CellId = std::uint32_t;

struct Portal {
  Reach bounds;
  CellId to = 0;
};

/// The bounds of some of a cell's portals, laid out for SIMD. Spare lanes hold a portal that nothing touches.
struct PortalBatch {
  static constexpr std::size_t kLanes = 8;
  using Lanes = std::array<float, kLanes>;

  alignas(32) std::array<Lanes, Reach::kAxes> min;
  alignas(32) std::array<Lanes, Reach::kAxes> max;
  std::array<CellId, kLanes> to;
};

/// A way into another cell for a camera, though not for sight.
struct Curtain {
  Box bounds;
  CellId to = 0;
};

/// Every position here is relative to origin().
class CellGraph {
 public:
  static CellGraph bake(const Level& level, const Solids& solids);

  std::vector<std::uint8_t> encode() const;
  /// Whether the bytes are from this revision of the bake. No others can be decoded.
  static bool is_current(Bytes bytes);
  /// Takes untrusted bytes. What it returns is safe to search, though only a checksum can show that it is right.
  static std::optional<CellGraph> decode(Bytes bytes);

  Vec3 origin() const { return origin_; }
  /// What the cells fill: the level, and a wide margin. Nothing can be proved of a place outside it.
  const Box& space() const { return space_; }
  std::size_t cell_count() const { return cell_bounds_.size(); }
  const Reach& bounds(CellId cell) const { return cell_bounds_[cell]; }

  std::span<const PortalBatch> portals(CellId cell) const {
    return {batches_.data() + first_batch_[cell], batches_.data() + first_batch_[cell + 1]};
  }
  /// The same portals, one by one. It allocates.
  std::vector<Portal> list_portals(CellId cell) const;
  std::span<const Curtain> curtains(CellId cell) const {
    return {curtains_.data() + first_curtain_[cell], curtains_.data() + first_curtain_[cell + 1]};
  }

  /// Calls `visit(cell)`, perhaps more than once, for every cell that the box touches.
  template <typename Visit>
  void each_cell_in(const Box& box, const Visit& visit) const {
    descend(root_, box.center(), box.grown(uncertainty_).size() * 0.5F, visit);
  }

 private:
  /// Of a decoded tree, which is searched by recursion.
  static constexpr int kMaxDepth = 4096;

  struct Cut {
    Vec3 normal;
    float offset = 0;
    Branch front;
    Branch back;
  };

  template <typename Visit>
  void descend(Branch branch, Vec3 center, Vec3 half, const Visit& visit) const {
    while (branch.is_cut()) {
      const Cut& cut = cuts_[branch.index()];
      const float distance = dot(cut.normal, center) - cut.offset;
      if (std::abs(distance) <= dot(magnitudes(cut.normal), half)) {
        descend(distance > 0 ? cut.back : cut.front, center, half, visit);
      }
      branch = distance > 0 ? cut.front : cut.back;
    }
    if (!branch.is_solid()) visit(branch.index());
  }

  Branch copy_tree(const Partition& partition, Branch branch, const Merged& merged);
  void link_cells(const Merged& merged, std::span<const Opening> portals, float padding);
  void add_cell(const Reach& bounds, std::span<const Portal> portals, std::span<const Curtain> curtains);

  Vec3 origin_;
  Box space_;
  /// How far a cut can be from the surface that it stands for.
  float uncertainty_ = 0;
  Branch root_;
  std::vector<Cut> cuts_;
  std::vector<Reach> cell_bounds_;
  std::vector<std::uint32_t> first_batch_{0};
  std::vector<PortalBatch> batches_;
  std::vector<std::uint32_t> first_curtain_{0};
  std::vector<Curtain> curtains_;
};

}  // namespace sightline
