// A bounding volume hierarchy over numbered boxes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/segment.h"
#include "sightline/geometry.h"

namespace sightline {

class Bvh {
 public:
  Bvh() = default;
  /// Item i has bounds boxes[i]. Empty boxes are left out.
  explicit Bvh(std::span<const Box> boxes);

  /// Calls `visit(item)` for each item whose bounds pass `wanted(bounds)`, until one call returns false. `wanted` must
  /// also pass every box that holds a box it passes. Returns whether the search ran to its end.
  template <typename Wanted, typename Visit>
  bool search(const Wanted& wanted, const Visit& visit) const {
    if (nodes_.empty() || !wanted(nodes_[0].bounds)) return true;
    std::array<std::uint32_t, kMaxDepth + 2> stack;
    std::size_t depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
      const Node& node = nodes_[stack[--depth]];
      if (node.is_item) {
        if (!visit(node.index)) return false;
        continue;
      }
      if (wanted(nodes_[node.index + 1].bounds)) stack[depth++] = node.index + 1;
      if (wanted(nodes_[node.index].bounds)) stack[depth++] = node.index;
    }
    return true;
  }

  template <typename Visit>
  bool touching(const Box& box, const Visit& visit) const {
    return search([&](const Box& bounds) { return bounds.touches(box); }, visit);
  }

 private:
  friend class BoxTree;

  static constexpr std::size_t kMaxDepth = 64;

  struct Node {
    Box bounds;
    /// The item, or the first of two adjacent children.
    std::uint32_t index = 0;
    bool is_item = false;
  };

  void build(std::uint32_t node, std::span<Node> items, std::size_t depth);

  std::vector<Node> nodes_;
};

}  // namespace sightline
