// The last few values of a numbered series.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace sightline {

/// A value stays until one whose number is a multiple of kSize away takes its place.
template <typename T, std::size_t kSize>
class Ring {
 public:
  const T* find(std::int64_t number) const {
    const Slot& slot = slots_[index(number)];
    return slot.number == number ? &slot.value : nullptr;
  }
  T* find(std::int64_t number) {
    Slot& slot = slots_[index(number)];
    return slot.number == number ? &slot.value : nullptr;
  }

  /// Takes the place for this number, with whatever value was there, so that its memory is used again.
  T& claim(std::int64_t number) {
    Slot& slot = slots_[index(number)];
    slot.number = number;
    return slot.value;
  }

 private:
  static_assert((kSize & (kSize - 1)) == 0);
  static std::size_t index(std::int64_t number) { return static_cast<std::size_t>(number) & (kSize - 1); }

  struct Slot {
    std::int64_t number = std::numeric_limits<std::int64_t>::min();
    T value{};
  };
  std::vector<Slot> slots_ = std::vector<Slot>(kSize);
};

}  // namespace sightline
