#include "world/cells/merging.h"

#include <algorithm>
#include <numeric>

namespace sightline {
namespace {

// What a merged cell may ignore: faces no deeper in it than `depth` metres, and `area` m² of deeper ones.
struct Leniency {
  float depth;
  float area;
};

// Strict merges go first, so that leniency is spent on detail and not on the corners of rooms.
constexpr std::array<Leniency, 3> kRounds{{{0.01F, 0}, {0.08F, 0.02F}, {Merged::kSkin, 0.8F}}};
// Rough ground leaves so many cells that a flood along it costs more than rays do. One more round saves a third of
// that, for about 3% more leak.
constexpr std::size_t kCrowded = 5000;
constexpr Leniency kCrowdedRound{2 * Merged::kSkin, 0.8F};

class Merger {
 public:
  Merger(std::vector<Leaf> leaves, std::vector<Opening> openings, const OpaqueFaces& faces)
      : leaves_(std::move(leaves)),
        cells_(leaves_),
        openings_(std::move(openings)),
        faces_(faces),
        parent_(leaves_.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
    next_member_ = parent_;
  }

  Merged run() && {
    for (const Leniency& leniency : kRounds) {
      combine_openings();
      merge_round(leniency);
    }
    if (count_cells() > kCrowded) {
      combine_openings();
      merge_round(kCrowdedRound);
    }
    return number_cells();
  }

 private:
  std::uint32_t root(std::uint32_t leaf) {
    while (parent_[leaf] != leaf) leaf = parent_[leaf] = parent_[parent_[leaf]];
    return leaf;
  }

  std::size_t count_cells() const {
    std::size_t count = 0;
    for (std::uint32_t leaf = 0; leaf < parent_.size(); ++leaf) count += parent_[leaf] == leaf ? 1 : 0;
    return count;
  }

  void merge_round(const Leniency& leniency) {
    std::stable_sort(openings_.begin(), openings_.end(),
                     [](const Opening& a, const Opening& b) { return a.area > b.area; });
    for (const Opening& opening : openings_) {
      std::uint32_t large = root(opening.a);
      std::uint32_t small = root(opening.b);
      if (large == small) continue;
      if (volume(large) < volume(small)) std::swap(large, small);
      const Extent both = cells_[large].extent.united(cells_[small].extent);
      if (!can_merge(both, small, leniency)) continue;
      parent_[small] = large;
      cells_[large].extent = both;
      std::swap(next_member_[large], next_member_[small]);
    }
  }

  float volume(std::uint32_t cell) const {
    const Vec3 size = cells_[cell].extent.box().size();
    return size.x * size.y * size.z;
  }

  bool can_merge(Extent core, std::uint32_t newcomer, const Leniency& leniency) {
    const Vec3 size = core.box().size();
    if (size[largest_axis(size)] <= 2 * leniency.depth) return true;
    // A thin cell keeps a core, and its share of the area, or it could wind round any number of corners.
    double allowance = std::min(leniency.area, 0.05F * size.x * size.y * size.z / size[largest_axis(size)]);
    for (std::size_t i = 0; i < Extent::kCount; ++i) {
      const float depth = std::min(leniency.depth, 0.4F * (core.max[i] - core.min[i]));
      core.min[i] += depth;
      core.max[i] -= depth;
    }
    const bool nearly_empty = faces_.tree.touching(core.box(), [&](std::uint32_t index) {
      allowance -= faces_.all[index].area_in(core, scratch_);
      return allowance >= 0;
    });
    return nearly_empty && looks_into(newcomer, core, leniency.area);
  }

  // A thin wall can run just inside a cell's skin. The space beyond it must not join, or the wall would be lost.
  bool looks_into(std::uint32_t cell, const Extent& core, float allowance) const {
    std::uint32_t member = cell;
    do {
      const Leaf& leaf = leaves_[member];
      const Vec3 inward = core.pulled_in(leaf.anchor);
      if (inward != leaf.anchor && faces_.block(leaf.anchor, inward)) {
        allowance -= largest_section(leaf.extent.box().size());
      }
      member = next_member_[member];
    } while (member != cell && allowance >= 0);
    return allowance >= 0;
  }

  // Leaves one opening for each two cells that touch, with the area of all between them.
  void combine_openings() {
    for (Opening& opening : openings_) opening.relink(root(opening.a), root(opening.b));
    std::erase_if(openings_, [](const Opening& opening) { return opening.a == opening.b || opening.curtained; });
    std::stable_sort(openings_.begin(), openings_.end(),
                     [](const Opening& a, const Opening& b) { return a.link() < b.link(); });
    std::vector<Opening> combined;
    for (const Opening& opening : openings_) {
      if (!combined.empty() && combined.back().link() == opening.link()) {
        combined.back().area += opening.area;
      } else {
        combined.push_back(opening);
      }
    }
    openings_ = std::move(combined);
  }

  Merged number_cells() {
    Merged merged{.cell_of_leaf = std::vector<std::uint32_t>(cells_.size())};
    for (std::uint32_t leaf = 0; leaf < cells_.size(); ++leaf) {
      if (root(leaf) != leaf) continue;
      merged.cell_of_leaf[leaf] = static_cast<std::uint32_t>(merged.cells.size());
      merged.cells.push_back(cells_[leaf]);
    }
    for (std::uint32_t leaf = 0; leaf < cells_.size(); ++leaf) {
      merged.cell_of_leaf[leaf] = merged.cell_of_leaf[root(leaf)];
    }
    return merged;
  }

  std::vector<Leaf> leaves_;
  // By leaf. The entry of a root stands for its whole cell.
  std::vector<Leaf> cells_;
  std::vector<Opening> openings_;
  const OpaqueFaces& faces_;
  std::vector<std::uint32_t> parent_;
  // Links each cell's leaves in a ring.
  std::vector<std::uint32_t> next_member_;
  Polygon scratch_;
};

}  // namespace

Merged merge_leaves(std::vector<Leaf> leaves, std::vector<Opening> openings, const OpaqueFaces& faces) {
  return Merger(std::move(leaves), std::move(openings), faces).run();
}

}  // namespace sightline
