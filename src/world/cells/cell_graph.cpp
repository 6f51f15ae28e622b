#include "world/cells/cell_graph.h"

#include "world/cells/merging.h"
#include "world/cells/portals.h"

namespace sightline {
namespace {

// Room for players who jump above the level or fall off it.
constexpr float kMargin = 64;
// Far enough that nothing touches it, and near enough that arithmetic on it stays finite.
constexpr float kNowhere = 1e12F;

PortalBatch empty_batch() {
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
  for (CellId cell = 0; cell < openings_of.size(); ++cell) {
    std::vector<Portal> ways;
    std::vector<Curtain> curtained;
    for (const Opening* opening : openings_of[cell]) {
      const CellId to = opening->a == cell ? opening->b : opening->a;
      const Reach bounds = opening->bounds.grown(padding);
      if (opening->curtained) {
        curtained.push_back({bounds.box(), to});
      } else {
        ways.push_back({bounds, to});
      }
    }
    add_cell(merged.cells[cell].extent.reach().grown(padding), ways, curtained);
  }
}

void CellGraph::add_cell(const Reach& bounds, std::span<const Portal> portals, std::span<const Curtain> curtains) {
  for (std::size_t i = 0; i < portals.size(); ++i) {
    const std::size_t lane = i % PortalBatch::kLanes;
    if (lane == 0) batches_.push_back(empty_batch());
    batches_.back().to[lane] = portals[i].to;
    for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
      batches_.back().min[axis][lane] = portals[i].bounds.min[axis];
      batches_.back().max[axis][lane] = portals[i].bounds.max[axis];
    }
  }
  curtains_.insert(curtains_.end(), curtains.begin(), curtains.end());
  cell_bounds_.push_back(bounds);
  first_batch_.push_back(static_cast<std::uint32_t>(batches_.size()));
  first_curtain_.push_back(static_cast<std::uint32_t>(curtains_.size()));
}

std::vector<Portal> CellGraph::list_portals(CellId cell) const {
  std::vector<Portal> list;
  for (const PortalBatch& batch : portals(cell)) {
    for (std::size_t lane = 0; lane < PortalBatch::kLanes && batch.min[0][lane] != kNowhere; ++lane) {
      Portal& portal = list.emplace_back(Portal{.to = batch.to[lane]});
      for (std::size_t axis = 0; axis < Reach::kAxes; ++axis) {
        portal.bounds.min[axis] = batch.min[axis][lane];
        portal.bounds.max[axis] = batch.max[axis][lane];
      }
    }
  }
  return list;
}

}  // namespace sightline
