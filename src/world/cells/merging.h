// The third stage of the cell bake: leaves are merged into few, large cells.
//
// Any merge is safe, since it only lets sight through. It costs tightness when an occluder reaches into the merged
// cell, so two cells merge only if none reaches far.
#pragma once

#include <cstdint>
#include <vector>

#include "world/cells/openings.h"

namespace sightline {

struct Merged {
  std::vector<std::uint32_t> cell_of_leaf;
  std::vector<Reach> cell_bounds;
  /// Between cells: at most one clear and one curtained for each pair.
  std::vector<Opening> openings;
};

Merged merge_leaves(std::vector<Extent> leaves, std::vector<Opening> openings, const Occluders& occluders);

}  // namespace sightline
