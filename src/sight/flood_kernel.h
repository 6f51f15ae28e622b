// The flood's inner loop, compiled for every SIMD target and chosen at run time.
#pragma once

#include "sight/flood.h"

namespace sightline {

/// Works through the queue until it reaches a goal, which it reports, or runs dry.
bool flood_with_simd(Flood::Search& search, const Shaft& shaft);

}  // namespace sightline
