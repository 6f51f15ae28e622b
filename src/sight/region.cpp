#include "sight/region.h"

#include <algorithm>
#include <numbers>

namespace sightline {
namespace {

// In metres, beside the box. Roomier tiers last longer, and prove less.
constexpr std::array<float, NestedRegions::kTiers> kMargins{2.4F, 0.8F};
// As shares of the margin: the room above and below, and how far the room is shifted the way the region is heading.
constexpr float kVertical = 0.6F;
constexpr float kLead = 0.6F;
// Far from the origin, a sum of coordinates is only this exact.
constexpr float kRounding = 0.002F;

bool has(const std::vector<CellId>& cells, CellId cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

bool holds(const Region& outer, const Region& inner) {
  return outer.reach.contains(inner.reach) &&
         std::all_of(inner.cells.begin(), inner.cells.end(), [&](CellId cell) { return has(outer.cells, cell); });
}

void add_cells_in(const Box& box, const CellGraph& graph, std::vector<CellId>& cells) {
  graph.each_cell_in(box, [&](CellId cell) {
    if (!has(cells, cell)) cells.push_back(cell);
  });
}

}  // namespace

NestedRegions::NestedRegions() {
  exact_.cells.reserve(64);
  for (Region& region : roomy_) region.cells.reserve(256);
}

void NestedRegions::set_camera(Vec3 eye, const Reach& reach, const CellGraph& graph, Flood& flood) {
  if (!Reach(graph.space()).contains(reach) || !reach.grown(kRounding).contains(eye)) return reset();
  const Vec3 motion = reach.box().center() - exact_.reach.box().center();
  exact_.cells.clear();
  add_cells_in({eye, eye}, graph, exact_.cells);
  flood.spread(reach, exact_.cells);
  Reach reached;
  for (const CellId cell : exact_.cells) reached.add(graph.bounds(cell).clipped(reach));
  exact_.reach = reached;
  refresh(motion, flood);
}

void NestedRegions::set_target(const Box& box, const CellGraph& graph, Flood& flood) {
  if (box.empty() || !graph.space().contains(box)) return reset();
  const Vec3 motion = box.center() - exact_.reach.box().center();
  exact_.reach = box;
  exact_.cells.clear();
  add_cells_in(box, graph, exact_.cells);
  refresh(motion, flood);
}

void NestedRegions::reset() {
  exact_.reach = {};
  exact_.cells.clear();
  for (Region& region : roomy_) region.reach = {};
  replaced_.fill(true);
}

void NestedRegions::refresh(Vec3 motion, Flood& flood) {
  if (!usable()) return reset();
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    Region& region = roomy_[tier];
    replaced_[tier] = !holds(region, exact_);
    if (!replaced_[tier]) continue;
    const float margin = kMargins[tier];
    Reach room = Box{{}, {}}.grown({margin, margin * kVertical, margin});
    room.min[3] = room.min[4] = -(room.max[3] = room.max[4] = margin * std::numbers::sqrt2_v<float>);
    region.reach = exact_.reach.plus(room).moved(normalized(flat(motion)) * (margin * kLead));
    region.cells = exact_.cells;
    flood.spread(region.reach, region.cells);
  }
}

}  // namespace sightline
