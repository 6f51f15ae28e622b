#include "world/cells/cell_graph.h"

#include "world/cells/merging.h"
#include "world/cells/portals.h"

namespace sightline {
namespace {

// Room for players who jump above the level or fall off it.
constexpr float kMargin = 64;
// The bake works in doubles, but searches are in floats.
constexpr double kSearchRounding = 0.0005;

}  // namespace

CellGraph CellGraph::bake(const Level& level, const Solids& solids) {
  const OpaqueFaces faces(level);
  CellGraph graph;
  graph.origin_ = faces.origin;
  graph.space_ = faces.bounds.grown(kMargin);
  const double slack = std::max(faces.tolerance, kSearchRounding);
  graph.uncertainty_ = static_cast<float>(slack / 2);

  Partition partition = Partition::build(faces, solids, graph.space_);
  std::vector<Opening> openings = find_openings(partition, faces);
  const Merged merged = merge_leaves(std::move(partition.leaves), openings, faces);
  const std::vector<Opening> portals = gather_portals(std::move(openings), merged, faces);
  graph.root_ = graph.copy_tree(partition, partition.root, merged);
  // The padding gives back what growing the faces took from the edges of openings, with room for rounding.
  graph.link_cells(merged, portals, static_cast<float>(4 * slack));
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
  std::vector<std::vector<Portal>> ways(merged.cells.size());
  for (CellId cell = 0; cell < openings_of.size(); ++cell) {
    std::vector<Curtain> curtained;
    for (const Opening* opening : openings_of[cell]) {
      const CellId to = opening->a == cell ? opening->b : opening->a;
      const Reach bounds = opening->bounds.grown(padding);
      if (opening->curtained) {
        curtained.push_back({bounds.box(), to});
      } else {
        ways[cell].push_back({bounds, to, opening->a == cell ? opening->headings : reversed(opening->headings)});
      }
    }
    add_cell(merged.cells[cell].extent.reach().grown(padding), curtained);
  }
  nodes_ = build_portal_tree(ways);
}

void CellGraph::add_cell(const Reach& bounds, std::span<const Curtain> curtains) {
  curtains_.insert(curtains_.end(), curtains.begin(), curtains.end());
  cell_bounds_.push_back(bounds);
  first_curtain_.push_back(static_cast<std::uint32_t>(curtains_.size()));
}

}  // namespace sightline
