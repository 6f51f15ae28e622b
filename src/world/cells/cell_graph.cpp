#include "world/cells/cell_graph.h"

#include "world/cells/merging.h"
#include "world/cells/portals.h"

namespace sightline {
namespace {

// Room for players who jump above the level or fall off it.
constexpr float kMargin = 64;

PortalBatch empty_batch() {
  // Far enough that nothing touches it, and near enough that arithmetic on it stays finite.
  constexpr float kNowhere = 1e12F;
  PortalBatch batch{};
  for (PortalBatch::Lanes& lanes : batch.min) lanes.fill(kNowhere);
  for (PortalBatch::Lanes& lanes : batch.max) lanes.fill(-kNowhere);
  return batch;
}

}  // namespace

CellGraph CellGraph::bake(const Level& level, const Solids& solids) {
  const Occluders occluders(level);
  CellGraph graph;
  graph.origin_ = occluders.origin;
  graph.space_ = occluders.bounds.grown(kMargin);
  graph.uncertainty_ = static_cast<float>(occluders.tolerance / 2);

  Partition partition = Partition::build(occluders, solids, graph.space_);
  std::vector<Opening> openings = find_openings(partition, occluders);
  const Merged merged = merge_leaves(std::move(partition.leaves), openings, occluders);
  const std::vector<Opening> portals = gather_portals(std::move(openings), merged, occluders);
  graph.root_ = graph.copy_tree(partition, partition.root, merged);
  // The padding gives back what growing the occluders took from the edges of openings, with room for rounding.
  graph.link_cells(merged, portals, static_cast<float>(4 * occluders.tolerance));
  return graph;
}

// Leaves become cells, and a cut with the same cell on both sides is dropped.
Branch CellGraph::copy_tree(const Partition& partition, Branch branch, const Merged& merged) {
  if (branch.is_solid()) return branch;
  if (!branch.is_cut()) return Branch::leaf(merged.cell_of_leaf[branch.index()]);
  const Partition::Cut& cut = partition.cuts[branch.index()];
  const Branch front = copy_tree(partition, cut.front, merged);
  const Branch back = copy_tree(partition, cut.back, merged);
  if (front == back) return front;
  cuts_.push_back({narrowed(cut.plane.normal), static_cast<float>(cut.plane.offset), front, back});
  return Branch::cut(cuts_.size() - 1);
}

void CellGraph::link_cells(const Merged& merged, std::span<const Opening> portals, float padding) {
  std::vector<std::vector<const Opening*>> openings_of(merged.cells.size());
  for (const Opening& opening : portals) {
    openings_of[opening.a].push_back(&opening);
    openings_of[opening.b].push_back(&opening);
  }
  first_batch_ = first_curtain_ = {0};
  for (CellId cell = 0; cell < openings_of.size(); ++cell) {
    std::size_t portal_count = 0;
    for (const Opening* opening : openings_of[cell]) {
      const CellId to = opening->a == cell ? opening->b : opening->a;
      const Reach bounds = opening->bounds.grown(padding);
      if (opening->curtained) {
        curtains_.push_back({bounds.box(), to});
        continue;
      }
      const std::size_t lane = portal_count++ % PortalBatch::kLanes;
      if (lane == 0) batches_.push_back(empty_batch());
      batches_.back().to[lane] = to;
      for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
        batches_.back().min[axis][lane] = bounds.min[axis];
        batches_.back().max[axis][lane] = bounds.max[axis];
      }
    }
    cell_bounds_.push_back(merged.cells[cell].extent.reach().grown(padding));
    first_batch_.push_back(static_cast<std::uint32_t>(batches_.size()));
    first_curtain_.push_back(static_cast<std::uint32_t>(curtains_.size()));
  }
}

}  // namespace sightline
