// The second stage of the cell bake: where two leaves touch and no face lies between them.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "world/cells/partition.h"
#include "world/cells/portal_tree.h"

namespace sightline {

/// The area of the largest level or upright rectangle that fits in a box of this size.
inline float largest_section(Vec3 size) { return std::max(size.x * size.z, size.y * length(flat(size))); }

struct Opening {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  /// Sight cannot pass, but a camera can.
  bool curtained = false;
  /// From a to b.
  Headings headings = 0;
  float area = 0;
  Reach bounds;

  void relink(std::uint32_t one, std::uint32_t other) {
    if (one > other) headings = reversed(headings);
    std::tie(a, b) = std::minmax(one, other);
  }
  /// The same for all openings of one kind between the same two places, once they have been relinked.
  auto link() const { return std::tuple(a, b, curtained); }
};

std::vector<Opening> find_openings(const Partition& partition, const OpaqueFaces& faces);

}  // namespace sightline
