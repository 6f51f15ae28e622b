#include "world/cells/merging.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sightline {
namespace {

// What a merged cell may ignore: occluders no deeper in it than `depth` metres, and `area` m² of deeper ones.
struct Leniency {
  float depth;
  float area;
};

// Strict merges go first, so that leniency is spent on detail and not on the corners of rooms.
constexpr std::array<Leniency, 3> kRounds{{{0.01F, 0}, {0.08F, 0.02F}, {0.4F, 0.8F}}};

class Merger {
 public:
  Merger(std::vector<Extent> leaves, std::vector<Opening> openings, const Occluders& occluders)
      : extents_(std::move(leaves)), openings_(std::move(openings)), occluders_(occluders), parent_(extents_.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  Merged run() && {
    for (const Leniency& leniency : kRounds) {
      merge_round(leniency);
      combine_openings();
    }
    return number_cells();
  }

 private:
  std::uint32_t root(std::uint32_t leaf) {
    while (parent_[leaf] != leaf) leaf = parent_[leaf] = parent_[parent_[leaf]];
    return leaf;
  }

  void merge_round(const Leniency& leniency) {
    std::stable_sort(openings_.begin(), openings_.end(),
                     [](const Opening& a, const Opening& b) { return a.area > b.area; });
    for (const Opening& opening : openings_) {
      const std::uint32_t a = root(opening.a);
      const std::uint32_t b = root(opening.b);
      if (a == b || opening.curtained) continue;
      const Extent both = extents_[a].united(extents_[b]);
      if (!is_nearly_empty(both, leniency)) continue;
      parent_[b] = a;
      extents_[a] = both;
    }
  }

  bool is_nearly_empty(Extent core, const Leniency& leniency) {
    const Vec3 size = core.box().size();
    const float longest = size[largest_axis(size)];
    if (longest <= 2 * leniency.depth) return true;
    // A thin cell keeps a core, and its share of the area, or it could wind round any number of corners.
    double allowance = std::min(leniency.area, 0.05F * size.x * size.y * size.z / longest);
    for (std::size_t i = 0; i < Extent::kCount; ++i) {
      const float depth = std::min(leniency.depth, 0.4F * (core.max[i] - core.min[i]));
      core.min[i] += depth;
      core.max[i] -= depth;
    }
    return occluders_.tree.touching(core.box(), [&](std::uint32_t index) {
      allowance -= area_inside(occluders_.all[index], core);
      return allowance >= 0;
    });
  }

  double area_inside(const Occluder& occluder, const Extent& extent) {
    clipped_.assign(occluder.corners.begin(), occluder.corners.end());
    for (std::size_t i = 0; i < Extent::kCount && !clipped_.empty(); ++i) {
      keep_behind(clipped_, {Extent::kDirections[i], extent.max[i]});
      keep_behind(clipped_, {-Extent::kDirections[i], -extent.min[i]});
    }
    return area_of(clipped_);
  }

  void combine_openings() {
    for (Opening& opening : openings_) std::tie(opening.a, opening.b) = sorted(root(opening.a), root(opening.b));
    std::erase_if(openings_, [](const Opening& opening) { return opening.a == opening.b; });
    const auto key = [](const Opening& opening) { return std::tuple(opening.a, opening.b, opening.curtained); };
    std::stable_sort(openings_.begin(), openings_.end(),
                     [&](const Opening& a, const Opening& b) { return key(a) < key(b); });
    std::vector<Opening> combined;
    for (const Opening& opening : openings_) {
      if (combined.empty() || key(combined.back()) != key(opening)) {
        combined.push_back(opening);
        continue;
      }
      combined.back().bounds.add(opening.bounds);
      combined.back().area += opening.area;
    }
    openings_ = std::move(combined);
  }

  static std::pair<std::uint32_t, std::uint32_t> sorted(std::uint32_t a, std::uint32_t b) { return std::minmax(a, b); }

  Merged number_cells() {
    Merged merged{.cell_of_leaf = std::vector<std::uint32_t>(extents_.size())};
    for (std::uint32_t leaf = 0; leaf < extents_.size(); ++leaf) {
      if (root(leaf) != leaf) continue;
      merged.cell_of_leaf[leaf] = static_cast<std::uint32_t>(merged.cell_bounds.size());
      merged.cell_bounds.push_back(extents_[leaf].reach());
    }
    for (std::uint32_t leaf = 0; leaf < extents_.size(); ++leaf) {
      merged.cell_of_leaf[leaf] = merged.cell_of_leaf[root(leaf)];
    }
    merged.openings = std::move(openings_);
    for (Opening& opening : merged.openings) {
      opening.a = merged.cell_of_leaf[opening.a];
      opening.b = merged.cell_of_leaf[opening.b];
    }
    return merged;
  }

  std::vector<Extent> extents_;
  std::vector<Opening> openings_;
  const Occluders& occluders_;
  std::vector<std::uint32_t> parent_;
  Polygon clipped_;
};

}  // namespace

Merged merge_leaves(std::vector<Extent> leaves, std::vector<Opening> openings, const Occluders& occluders) {
  return Merger(std::move(leaves), std::move(openings), occluders).run();
}

}  // namespace sightline
