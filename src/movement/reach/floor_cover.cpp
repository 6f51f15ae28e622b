#include "movement/reach/floor_cover.h"

#include <bit>
#include <cstdint>

namespace sightline {
namespace {

// An 8 by 8 grid over where the feet can be, a bit to a square: x along each byte, and z from byte to byte.
using Squares = std::uint64_t;
constexpr Squares kFirstColumn = 0x0101010101010101;
// The four that meet at the centre, where the body starts.
constexpr Squares kMiddle = Squares{0x1818} << 24U;

Squares with_neighbours(Squares squares) {
  const Squares wide = squares | (squares << 1U & ~kFirstColumn) | (squares & ~kFirstColumn) >> 1U;
  return wide | wide << 8U | wide >> 8U;
}

class Grid {
 public:
  Grid(const Box& feet, const Rules& rules)
      : corner_(feet.min.x),
        side_(feet.size().x / 8),
        half_{rules.width / 2, rules.crouched_height / 2, rules.width / 2} {}

  // Those of `among` in which a body overlaps the solid wherever it is, with its feet at any height in the range.
  Squares blocked_by(const Surroundings::Nearby& solid, float low, float high, Squares among) const {
    if (solid.bounds.max.y < high || solid.bounds.min.y > low + 2 * half_.y) return 0;
    const auto [first_column, end_column] = span(solid.bounds.min.x, solid.bounds.max.x);
    const auto [first_row, end_row] = span(solid.bounds.min.z, solid.bounds.max.z);
    if (first_column >= end_column || first_row >= end_row) return 0;
    const Squares rows = ~Squares{0} >> (64 - 8 * (end_row - first_row)) << (8 * first_row);
    Squares squares = among & rows & kFirstColumn * ((1U << end_column) - (1U << first_column));

    for (const Facet& facet : solid.facets) {
      const Vec3 slack = half_ - Vec3{side_, high - low, side_} * 0.5F;
      const Vec3 first_center{corner_ + side_ / 2, (low + high) / 2 + half_.y, corner_ + side_ / 2};
      const float first =
          dot(facet.normal, first_center - solid.center) - dot(magnitudes(facet.normal), slack) - facet.offset;
      for (Squares left = squares; left != 0; left &= left - 1) {
        const int square = std::countr_zero(left);
        const Vec3 steps{static_cast<float>(square & 7), 0, static_cast<float>(square >> 3)};
        squares &= ~(Squares{first + dot(facet.normal, steps) * side_ > 0} << square);
      }
    }
    return squares;
  }

 private:
  std::pair<int, int> span(float min, float max) const {
    const auto place = [&](float at) { return std::clamp((at - corner_) / side_, 0.0F, 8.0F); };
    return {8 - static_cast<int>(8 - place(min - half_.x)), static_cast<int>(place(max + half_.x))};
  }

  float corner_;
  float side_;
  Vec3 half_;
};

}  // namespace

std::optional<float> unbroken_floor(std::span<const Surroundings::Nearby> nearby, const Box& feet, const Rules& rules) {
  const Box beneath =
      Box::standing({0, feet.min.y, 0}, rules.width, -feet.min.y).grown({0, 2 * Surroundings::kRestGap, 0});
  std::optional<float> floor;
  for (const Surroundings::Nearby& solid : nearby) {
    const float top = solid.bounds.max.y;
    if (top < 0 && solid.bounds.touches(beneath)) floor = std::max(floor.value_or(top), top);
  }
  if (!floor || !(feet.size().x > 0)) return std::nullopt;

  const Grid grid(feet, rules);
  const float level = *floor - kSameLevel;
  Squares holes = ~Squares{0};
  for (const Surroundings::Nearby& solid : nearby) {
    holes &= ~grid.blocked_by(solid, level, level, holes);
    if (holes == 0) return floor;
  }

  // A hole does not count if walls keep the body from it, as they do from the void behind them.
  Squares open = ~Squares{0};
  for (const Surroundings::Nearby& solid : nearby)
    open &= ~grid.blocked_by(solid, level, feet.max.y + rules.step_height, open);
  for (Squares reached = kMiddle; (reached & holes) == 0;) {
    const Squares further = reached | (with_neighbours(reached) & open);
    if (further == reached) return floor;
    reached = further;
  }
  return std::nullopt;
}

}  // namespace sightline
