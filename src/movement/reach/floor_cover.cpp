#include "movement/reach/floor_cover.h"

#include <bit>
#include <cstdint>

namespace sightline {
namespace {

// An 8 by 8 grid over where the feet can be, a bit to a square: x along each byte, and z from byte to byte.
using Squares = std::uint64_t;
constexpr Squares kAll = ~Squares{0};
constexpr Squares kFirstColumn = 0x0101010101010101;

Squares with_neighbours(Squares squares) {
  const Squares wide = squares | (squares << 1U & ~kFirstColumn) | (squares & ~kFirstColumn) >> 1U;
  return wide | wide << 8U | wide >> 8U;
}

class Grid {
 public:
  Grid(const Limits& swept, const Rules& rules) : half_{rules.width / 2, rules.crouched_height / 2, rules.width / 2} {
    const Box box = Box{{-swept[1], 0, -swept[3]}, {swept[0], 0, swept[2]}}.grown({1e-3F, 0, 1e-3F});
    corner_ = box.min;
    side_ = box.size() / 8;
    inverse_side_ = {1 / side_.x, 0, 1 / side_.z};
  }

  Squares start() const {
    const auto line = [&](int axis) { return std::min(7, static_cast<int>(-corner_[axis] * inverse_side_[axis])); };
    return Squares{1} << (line(0) + 8 * line(2));
  }

  // Those of `among` in which a body overlaps the solid wherever it is, with its feet at any height in the range.
  Squares blocked_by(const Surroundings::Nearby& solid, float low, float high, Squares among) const {
    if ((solid.doubt != Doubt::kNone) | (solid.bounds.max.y < high) | (solid.bounds.min.y > low + 2 * half_.y))
      return 0;
    const auto [first_column, end_column] = span(solid.bounds, 0);
    const auto [first_row, end_row] = span(solid.bounds, 2);
    if ((first_column >= end_column) | (first_row >= end_row)) return 0;
    const Squares rows = kAll >> (64 - 8 * (end_row - first_row)) << (8 * first_row);
    Squares squares = among & rows & kFirstColumn * ((1U << end_column) - (1U << first_column));

    const Vec3 slack = half_ - Vec3{side_.x, high - low, side_.z} * 0.5F;
    const Vec3 first_center = corner_ + side_ * 0.5F + Vec3{0, (low + high) / 2 + half_.y, 0} - solid.center;
    for (auto facet = solid.facets.begin(); facet != solid.facets.end() && squares != 0; ++facet) {
      const Vec3 normal = facet->normal;
      squares &= at_most_zero(dot(normal, first_center) - dot(magnitudes(normal), slack) - facet->offset,
                              normal.x * side_.x, normal.z * side_.z);
    }
    return squares;
  }

  bool touches(int square, const Limits& swept) const {
    const float x = corner_.x + side_.x * (static_cast<float>(square & 7) + 0.5F);
    const float z = corner_.z + side_.z * (static_cast<float>(square >> 3) + 0.5F);
    int apart = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kDirections; ++i) {
      const float radius =
          (kDirectionX[i] * kDirectionX[i] > 0 ? side_.x : 0) + (kDirectionZ[i] * kDirectionZ[i] > 0 ? side_.z : 0);
      apart |= static_cast<int>(kDirectionX[i] * x + kDirectionZ[i] * z - radius / 2 > swept[i]);
    }
    return apart == 0;
  }

 private:
  // The squares in which a linear function of column and row is at most zero.
  static Squares at_most_zero(float first, float per_column, float per_row) {
    if (first + 7 * (most(per_column, 0) + most(per_row, 0)) <= 0) return kAll;
    const float columns_per_unit = 1 / most(std::abs(per_column), 1e-9F);
    Squares squares = 0;
    for (int row = 0; row < 8; ++row) {
      const float lowest = first + per_row * static_cast<float>(row) + 7 * least(per_column, 0);
      const auto count = static_cast<unsigned>(least(most(1 - lowest * columns_per_unit, 0), 8));
      const Squares columns = (Squares{1} << count) - 1;
      squares |= (per_column < 0 ? columns << (8 - count) : columns) << (8 * row);
    }
    return squares;
  }

  std::pair<int, int> span(const Box& bounds, int axis) const {
    const auto place = [&](float at) { return least(most((at - corner_[axis]) * inverse_side_[axis], 0), 8); };
    return {8 - static_cast<int>(8 - place(bounds.min[axis] - half_[axis])),
            static_cast<int>(place(bounds.max[axis] + half_[axis]))};
  }

  Vec3 half_;
  Vec3 corner_;
  Vec3 side_;
  Vec3 inverse_side_;
};

}  // namespace

std::optional<float> floor_beneath(std::span<const Surroundings::Nearby> nearby, float lowest, const Rules& rules) {
  const float half = rules.width / 2;
  float floor = -Box::kFar;
  for (const Surroundings::Nearby& solid : nearby) {
    const Box& box = solid.bounds;
    const bool beneath = (solid.doubt == Doubt::kNone) & (box.max.y < 0) &
                         (most(most(box.min.x, -box.max.x), most(box.min.z, -box.max.z)) <= half);
    floor = most(floor, beneath ? box.max.y : floor);
  }
  return floor >= lowest - 2 * Surroundings::kRestGap ? std::optional(floor) : std::nullopt;
}

std::size_t first_tick_over_a_hole(std::span<const Surroundings::Nearby> nearby, float floor,
                                   std::span<const Limits> swept, float highest, const Rules& rules) {
  const Grid grid(swept.back(), rules);
  const float level = floor - kSameLevel;
  Squares holes = kAll;
  for (const Surroundings::Nearby& solid : nearby) {
    holes &= ~grid.blocked_by(solid, level, level, holes);
    if (holes == 0) return swept.size();
  }

  // A hole does not count if walls keep the body from it, as they do from the void behind them.
  Squares open = kAll;
  for (const Surroundings::Nearby& solid : nearby) open &= ~grid.blocked_by(solid, level, highest, open);
  Squares reached = 0;
  for (Squares further = grid.start(); further != reached; further |= with_neighbours(further) & open)
    reached = further;

  std::size_t first = swept.size();
  for (holes &= reached; holes != 0 && first > 1; holes &= holes - 1) {
    while (first > 1 && grid.touches(std::countr_zero(holes), swept[first - 1])) --first;
  }
  return first;
}

}  // namespace sightline
