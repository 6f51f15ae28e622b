// The proof's search: which cells can a segment within a shaft get to?
#pragma once

#include <span>
#include <vector>

#include "sight/shaft.h"
#include "world/cells/cell_graph.h"

namespace sightline {

/// Scratch memory for one thread.
class Flood {
 public:
  explicit Flood(const CellGraph& graph);

  /// Whether the shaft touches a chain of portals, at times that never decrease, from a cell in `from` to one in `to`.
  /// If not, every segment in it that begins in `from` and ends in `to` is blocked.
  bool connects(const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to);

  /// The same search without SIMD, which the tests hold the kernel to.
  bool connects_plainly(const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to);

  /// Adds to `cells` all that a camera could get to from them without leaving `reach`.
  void spread(const Reach& reach, std::vector<CellId>& cells);

  /// What the kernel works on.
  struct Search {
    static constexpr float kUnreached = 2;
    static constexpr float kGoal = 3;

    const CellGraph& graph;
    /// For each cell, the earliest time at which it has been entered, or one of the marks above.
    std::vector<float> entered;
    /// Every cell entered, in order. A cell comes again when it is entered earlier than before.
    std::vector<CellId> queue;
    std::size_t queued = 0;

    void make_room(std::size_t more) {
      if (queued + more > queue.size()) queue.resize(2 * (queued + more));
    }
  };

 private:
  using Kernel = bool (*)(Search&, const Shaft&);

  bool run(Kernel kernel, const Shaft& shaft, std::span<const CellId> from, std::span<const CellId> to);
  void forget();

  Search search_;
};

}  // namespace sightline
