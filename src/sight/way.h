// The flood once more, slowly, keeping the path for a person to look at.
#pragma once

#include "sight/flood.h"

namespace sightline {

/// The portals on a way from one end to the other, or if there is none, on the way that gets furthest.
std::vector<Reach> trace_way(const CellGraph& graph, const End& from, const End& to);

}  // namespace sightline
