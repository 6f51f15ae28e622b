#include "sight/region.h"

#include <algorithm>
#include <cstdlib>

namespace sightline {
namespace {

// In metres, beside the box. Roomier tiers last longer, and prove less.
float envf(const char* n, float d) { return getenv(n) ? (float)atof(getenv(n)) : d; } //X
const std::array<float, NestedRegions::kTiers> kMargins{envf("X_M0", 6), envf("X_M1", 2), envf("X_M2", 0.6F)};
const float kVertical = envf("X_V", 0.5F), kLead = envf("X_L", 0.6F);

bool has(const std::vector<CellId>& cells, CellId cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

bool holds(const Region& outer, const Region& inner) {
  return outer.box.contains(inner.box) &&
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

void NestedRegions::set_camera(Vec3 eye, const Box& box, const CellGraph& graph, Flood& flood) {
  if (!graph.space().contains(box) || !box.contains(eye)) return reset();
  const Vec3 motion = box.center() - exact_.box.center();
  exact_.cells.clear();
  add_cells_in({eye, eye}, graph, exact_.cells);
  flood.spread(box, exact_.cells);
  Box reached;
  for (const CellId cell : exact_.cells) reached.add(graph.bounds(cell).clipped(box));
  exact_.box = reached;
  refresh(motion, flood);
}

void NestedRegions::set_target(const Box& box, const CellGraph& graph, Flood& flood) {
  if (box.empty() || !graph.space().contains(box)) return reset();
  const Vec3 motion = box.center() - exact_.box.center();
  exact_.box = box;
  exact_.cells.clear();
  add_cells_in(box, graph, exact_.cells);
  refresh(motion, flood);
}

void NestedRegions::reset() {
  exact_.box = {};
  exact_.cells.clear();
  for (Region& region : roomy_) region.box = {};
  replaced_.fill(true);
}

void NestedRegions::refresh(Vec3 motion, Flood& flood) {
  if (!usable()) return reset();
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    Region& region = roomy_[tier];
    replaced_[tier] = !holds(region, exact_);
    if (!replaced_[tier]) continue;
    // Most of the room goes where the box is heading.
    const float margin = kMargins[tier];
    region.box = exact_.box.grown({margin, margin * kVertical, margin}).moved(normalized(flat(motion)) * (margin * kLead));
    region.cells = exact_.cells;
    flood.spread(region.box, region.cells);
  }
}

}  // namespace sightline
