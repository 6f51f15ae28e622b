#include "sight/shaft.h"

namespace sightline {

constinit const std::array<Shaft::Sorted, 1U << Shaft::kSides> Shaft::kOrders = [] {
  std::array<Sorted, 1U << kSides> table{};
  for (unsigned outward = 0; outward < table.size(); ++outward) {
    Sorted& sorted = table[outward];
    std::size_t closing = kSides;
    for (std::uint8_t side = 0; side < kSides; ++side) {
      sorted.order[(outward >> side & 1U) != 0 ? sorted.opening++ : --closing] = side;
    }
  }
  return table;
}();

}  // namespace sightline
