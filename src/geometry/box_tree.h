// Finds the boxes that touch a box. It tests eight at a time, so it is several times as quick at that as a Bvh.
#pragma once

#include <bit>

#include "geometry/bvh.h"

namespace sightline {

class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const Bvh& bvh);

  /// Calls `visit(item)` for each, in no particular order.
  template <typename Visit>
  void each_touching(const Box& box, const Visit& visit) const {
    if (nodes_.empty()) return;
    std::array<std::uint32_t, (Bvh::kMaxDepth + 1) * kLanes> stack;
    stack[0] = 0;
    for (std::size_t depth = 1; depth > 0;) {
      const Node& node = nodes_[stack[--depth]];
      const unsigned touched = node.touching(box);
      for (unsigned bits = touched & ~node.items; bits != 0; bits &= bits - 1)
        stack[depth++] = node.index[std::countr_zero(bits)];
      for (unsigned bits = touched & node.items; bits != 0; bits &= bits - 1) visit(node.index[std::countr_zero(bits)]);
    }
  }

 private:
  static constexpr std::size_t kLanes = 8;

  struct Node {
    /// A bit for each lane.
    unsigned touching(const Box& box) const {
      static constexpr std::array<unsigned, kLanes> kBits{1, 2, 4, 8, 16, 32, 64, 128};
      unsigned bits = 0;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < kLanes; ++i) {
        const auto overlaps = [&](int axis) {
          return static_cast<unsigned>(min[axis][i] <= box.max[axis]) &
                 static_cast<unsigned>(max[axis][i] >= box.min[axis]);
        };
        bits |= kBits[i] & -(overlaps(0) & overlaps(1) & overlaps(2));
      }
      return bits & used;
    }

    alignas(16) std::array<std::array<float, kLanes>, 3> min{};
    std::array<std::array<float, kLanes>, 3> max{};
    /// Of an item, or of another node.
    std::array<std::uint32_t, kLanes> index{};
    unsigned used = 0;
    unsigned items = 0;
  };

  std::uint32_t collapse(const Bvh& bvh, std::uint32_t root);

  std::vector<Node> nodes_;
};

}  // namespace sightline
